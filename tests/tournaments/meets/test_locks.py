"""Whoever waits for a hall while their event leaves it ends up holding the hall that it joins."""

import threading

import psycopg
import pytest
from django.db import transaction

from scoring.tournaments import locks
from scoring.tournaments.hall import meets
from tests.services.process import wait_until
from tests.services.races import a_rival_waits, at_once
from tests.tournaments.cast import BY, Championship
from tests.tournaments.test_cards import Phone, running


@pytest.mark.parametrize("first_tap", [True, False])
@pytest.mark.parametrize("on_its_own", [True, False])
def test_the_lock_follows_an_event_that_moves(on_postgresql, first_tap, on_its_own):
    event, moved = running(players=2), threading.Event()
    card = Phone(event).scan().match
    old, new = (Championship(2, club=(event.club, event.user)).meet for _ in range(2))
    if not on_its_own:
        meets.join(event.tournament, BY, old)
    tournament = event.tournament

    def move():
        with transaction.atomic():
            meets.join(event.tournament, BY, new)
            moved.set()
            wait_until(a_rival_waits)

    def hold():
        wait_until(moved.is_set)
        with transaction.atomic(), psycopg.connect(on_postgresql) as another:
            locks.hold_meet_of(card) if first_tap else locks.hold(tournament)
            free = "SELECT id FROM tournaments_meet WHERE id = %s FOR NO KEY UPDATE SKIP LOCKED"
            return another.execute(free, [new.pk]).fetchall()

    assert at_once(move, hold) == [None, []]
