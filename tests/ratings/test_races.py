"""On SQLite only one transaction writes at a time, so PostgreSQL is where these can fail."""

from functools import partial
from itertools import permutations

import pytest

from scoring.players.accounts.personas import persona
from scoring.players.models import Identity
from scoring.ratings import online, real_boards
from tests.ratings.cast import assert_as_if_from_scratch, ended, member
from tests.services.races import at_once
from tests.tournaments.cast import Event, plan, won_by

pytestmark = pytest.mark.usefixtures("on_postgresql")


def test_many_tabs_make_one_persona():
    for _round in range(3):
        assert len(set(at_once(*[partial(persona, Identity.objects.create())] * 6))) == 1


def test_games_that_end_at_once_are_each_counted_once_and_in_turn():
    players = [member(name) for name in ("asha", "ben", "chitra")]
    matches = [ended(one, other) for one, other in permutations(players, 2)]
    at_once(*(partial(online.count, match) for match in matches * 2))
    for player in players:
        changes = list(player.rating_changes.order_by("games"))
        assert [change.games for change in changes] == [1, 2, 3, 4]
        values = [1500, *(change.value for change in changes)]
        assert [*(change.value_before for change in changes), player.standing.value] == values


def test_workers_recompute_while_the_desk_corrects(monkeypatch):
    monkeypatch.setattr(real_boards, "BATCH", 4)
    event = Event(4, plan("round_robin"), tables=2).finish()
    worker = partial(real_boards.recompute, event.club.pk)

    def desk(winner):
        event.enter("P1", "P2", won_by(winner))
        worker()

    for turn in range(1, 4):
        at_once(partial(desk, turn % 2), *[worker] * 3)
        assert not event.club.ratings_owed.exists()
        event.enter("P1", "P2", won_by(turn % 2, loser_has=3))
    assert_as_if_from_scratch(event.club)
