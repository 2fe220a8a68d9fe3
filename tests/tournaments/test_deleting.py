"""Deleting a tournament, and what happens to a request whose row is deleted under it."""

import threading
from contextlib import suppress
from functools import partial

import pytest
from django.test import Client
from django.urls import reverse

from scoring.history.models import Listing, Placing
from scoring.laws import RefusedError
from scoring.matches import access
from scoring.matches.models import Grant, Match
from scoring.players import merges
from scoring.players.models import Identity, Player
from scoring.ratings import real_boards
from scoring.ratings.models import Standing
from scoring.tournaments import setup
from scoring.tournaments.changes import changing
from scoring.tournaments.entries import roster
from scoring.tournaments.hall import tables
from scoring.tournaments.models import Tournament
from scoring.tournaments.stages import results
from simulator.online.fixtures import matches
from tests.services.process import wait_until
from tests.services.races import a_rival_waits, at_once
from tests.tournaments.cast import BY, Event, plan, won_by
from tests.tournaments.test_cards import Phone, running


def rated(club):
    real_boards.recompute(club.pk)
    return set(Standing.objects.values_list("player__name", flat=True))


@pytest.mark.django_db
def test_a_trial_goes_with_its_cards_its_history_and_its_ratings(client):
    trial = running()
    card = Phone(trial).scan().sign(25, 3).match
    trial.finish()
    real = Event(0, plan("knockout"), club=(trial.club, trial.user))
    real.add("Asha", "Ben")
    real.finish()
    assert rated(trial.club) == {"P1", "P2", "P3", "P4", "Asha", "Ben"}

    client.force_login(trial.user)
    url = f"/api/v1/tournaments/{trial.tournament.slug}/?confirmed"
    assert client.delete(url).status_code == 204
    assert rated(trial.club) == {"Asha", "Ben"}
    for model in (Listing, Placing):
        assert set(model.objects.values_list("tournament", flat=True)) == {real.pk}
    assert client.get(card.get_absolute_url()).status_code == 404
    assert (Match.objects.count(), trial.club.players.count()) == (0, 6)


@pytest.mark.django_db
@pytest.mark.parametrize("query", ["", "?confirmed=false", "?confirmed=False", "?confirmed=0"])
def test_results_stay_unless_their_deletion_is_confirmed(client, query):
    event = Event(2, plan("knockout")).finish()
    client.force_login(event.user)
    assert client.delete(f"/api/v1/tournaments/{event.tournament.slug}/{query}").status_code == 400
    assert event.ranking == [(1, "P1"), (2, "P2")]


@pytest.mark.django_db
def test_a_match_that_is_being_played_online_goes_too(client):
    trial = running(players=2)
    matches.send_online(trial.tournament, BY, [trial.to_play[0].pk], "10+0")
    game = reverse("online:game", args=[Match.objects.get().slug])
    assert client.get(game).status_code == 200
    assert "1 score card or online match is deleted" in setup.lost_with(trial.tournament)[1]
    setup.delete(trial.tournament, with_results=True)
    assert client.get(game).status_code == 404


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("module", "function", "method", "path"),
    [
        (setup, "delete", "delete", "/api/v1/tournaments/{}/"),
        (setup, "delete", "post", "/tournaments/{}/desk/setup/delete/"),
        (tables, "changing", "delete", "/api/v1/tournaments/{}/clock/"),
    ],
)
def test_a_tournament_that_goes_before_it_is_locked_is_not_found(
    client, monkeypatch, caplog, module, function, method, path
):
    event, change = Event(2, plan("swiss")), getattr(module, function)

    def overtaken(*arguments):
        Tournament.objects.all().delete()
        return change(*arguments)

    monkeypatch.setattr(module, function, overtaken)
    client.force_login(event.user)
    assert getattr(client, method)(path.format(event.tournament.slug)).status_code == 404
    assert not Tournament.objects.exists()
    assert "Gone while answering" in caplog.text


def twins(event):
    return [Player.objects.create(name=name, club=event.club) for name in ("Asha", "Aasha")]


@pytest.mark.django_db
def test_a_record_that_was_merged_after_it_was_chosen_is_not_entered():
    event = Event(0, plan("swiss"))
    keep, drop = twins(event)
    merges.merge(keep, Player.objects.get(pk=drop.pk))
    with pytest.raises(RefusedError, match=r"Aasha: .* just merged"):
        roster.enter(event.tournament, BY, [[drop]])


@pytest.mark.usefixtures("on_postgresql")
def test_requests_that_cross_a_merge_or_a_deletion_wait_or_are_refused():
    event = Event(0, plan("swiss"))

    def enter(player):
        with suppress(RefusedError):
            roster.enter(event.tournament, BY, [[player]])

    for _ in range(4):
        keep, drop = twins(event)
        at_once(partial(merges.merge, keep, drop), partial(enter, drop))
        assert not event.tournament.entries.filter(player=drop.pk).exists()

        final = Event(2, plan("knockout"), club=(event.club, event.user))
        final.publish()
        keep, drop = twins(final)[0], final.entry("P1").player
        score = {final.to_play[0].pk: won_by(0)}
        at_once(
            partial(merges.merge, keep, drop), partial(results.enter, final.tournament, BY, score)
        )
        assert Placing.objects.get(tournament=final.pk, rank=1).player == keep

        desks, url = [Client(), Client()], f"/api/v1/tournaments/{final.tournament.slug}/?confirmed"
        for desk in desks:
            desk.force_login(event.user)
        answers = at_once(*(partial(desk.delete, url) for desk in desks))
        assert sorted(answer.status_code for answer in answers) == [204, 404]


@pytest.mark.usefixtures("on_postgresql")
def test_a_deletion_waits_for_an_umpire_who_is_sitting_down():
    event, held = running(players=2), threading.Event()
    match, tournament = Phone(event).scan().match, event.tournament

    def sit_down():
        with changing(tournament, BY):
            held.set()
            wait_until(a_rival_waits)
            access.let_in(match, Identity.objects.create(), "Lin", Grant.CODE)

    def delete():
        wait_until(held.is_set)
        setup.delete(tournament, with_results=True)

    at_once(sit_down, delete)
    assert not Match.objects.exists()
