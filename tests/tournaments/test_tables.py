from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from scoring.laws import RefusedError
from scoring.tournaments.hall import calls, tables
from scoring.tournaments.stages import draws, results
from tests.tournaments.cast import BY, Event, plan, won_by

pytestmark = pytest.mark.django_db


def hall(event):
    return {f.table: f"{f.a}-{f.b}" for f in event.programme.fixtures if f.at_table}


@pytest.fixture
def event():
    event = Event(8, plan("knockout"), tables=2)
    event.publish()
    return event


def test_a_table_goes_to_the_next_ready_match(event):
    assert hall(event) == {1: "P1-P8", 2: "P4-P5"}
    event.enter("P4", "P5", won_by(0))
    assert hall(event) == {1: "P1-P8", 2: "P2-P7"}
    assert event.fixture("P4", "P5").table == 2


def test_the_desk_can_put_off_call_and_move(event):
    first, second = event.fixture("P1", "P8").pk, event.fixture("P4", "P5").pk
    calls.put_off(event.tournament, BY, first)
    assert hall(event) == {1: "P2-P7", 2: "P4-P5"}
    calls.call(event.tournament, BY, second, table=1)
    assert hall(event) == {1: "P4-P5", 2: "P2-P7"}
    calls.call(event.tournament, BY, first, table=2)
    assert hall(event) == {1: "P4-P5", 2: "P1-P8"}
    with pytest.raises(RefusedError, match="no such table"):
        calls.call(event.tournament, BY, first, table=3)


def test_tables_can_come_and_go(event):
    tables.set_tables(event.tournament, BY, 1)
    assert hall(event) == {1: "P1-P8"}
    tables.set_tables(event.tournament, BY, 6)
    assert sorted(hall(event)) == [1, 2, 3, 4]


def test_the_leader_does_not_sit_at_one_table_all_day():
    event = Event(8, plan("swiss", rounds=4), tables=4).finish()
    leader = event.entry("P1").pk
    assert Counter(f.table for f in event.programme.fixtures if leader in f.sides) == {
        1: 1,
        2: 1,
        3: 1,
        4: 1,
    }


def test_the_clock_runs_pauses_and_stops_at_nought(event, monkeypatch):
    start = timezone.now()

    def at(minutes):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(minutes=minutes))
        return event.tournament

    tables.start_clock(at(0), BY, 30)
    tables.run_clock(at(10), BY, running=False)
    assert at(15).seconds_left == 20 * 60
    tables.run_clock(at(15), BY, running=True)
    assert (at(25).seconds_left, at(99).seconds_left) == (10 * 60, 0)
    tables.clear_clock(event.tournament, BY)
    assert event.tournament.seconds_left is None


def test_a_restored_round_is_back_at_the_same_tables():
    event = Event(8, plan("swiss"), tables=4)
    event.publish()
    draw = event.play().publish()
    results.enter(event.tournament, BY, {event.to_play[0].pk: won_by(0)})
    before = hall(event)
    draws.withdraw(event.tournament, BY, draw.pk, confirmed=True)
    assert hall(event) == {}
    draws.restore(event.tournament, BY, draw.pk)
    assert hall(event) == before


def test_a_new_round_does_not_inherit_the_last_ones_clock():
    event = Event(4, plan("swiss"))
    event.publish()
    tables.start_clock(event.tournament, BY, 30)
    event.play().publish()
    assert event.tournament.seconds_left is None
