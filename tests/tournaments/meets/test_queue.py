from datetime import time, timedelta

import pytest

from scoring.laws import RefusedError
from scoring.players import merges
from scoring.tournaments import setup
from scoring.tournaments.changes import ConsequencesError
from scoring.tournaments.entries import attendance, roster
from scoring.tournaments.hall import calls, meets, tables
from scoring.tournaments.models import Meet
from scoring.tournaments.neighbours import halls_of_the_day
from scoring.tournaments.stages import draws, results
from tests.tournaments.cast import BY, DAY, Championship, Event, plan, won_by
from tests.tournaments.test_grants import at_table, may_record

pytestmark = pytest.mark.django_db


def test_a_result_in_one_event_calls_the_match_that_waited_in_another(hall):
    assert hall.tables == {1: "A-V", 2: "B-C"}
    assert hall.waiting == {"A-D": "A is at table 1, Veterans"}
    seq = hall.men.tournament.seq
    hall.score("A-V", won_by(0))
    assert hall.tables == {2: "B-C", 3: "A-D"}
    assert hall.men.tournament.seq > seq


def test_a_rest_holds_a_match_until_the_sweep_finds_it_over(hall, clock):
    calls.set_rest(hall.meet, BY, 10)
    clock(30)
    hall.score("A-V", won_by(0))
    clock(39)
    assert hall.waiting == {"A-D": "A rests until 10:40"}
    called = clock(40)
    assert hall.match("A-D").due_at == called + timedelta(minutes=15)
    assert hall.meet.next_call_at is None


def test_a_held_round_gives_up_its_tables_until_its_time(hall, clock):
    noon, part = clock(120), hall.match("B-C").round_id
    clock(1)
    with pytest.raises(ConsequencesError, match="B – C has been called to table 2, and leaves it"):
        calls.hold_round(hall.men.tournament, BY, part, noon, confirmed=False)
    calls.hold_round(hall.men.tournament, BY, part, noon)
    assert hall.waiting == {"A-D": "Not before 12:00", "B-C": "Not before 12:00"}
    assert hall.men.trail[0].text.startswith("Semi-finals is not called before 2026-03-14, 12:00.")
    clock(120)
    assert hall.tables == {1: "A-V", 2: "B-C"}


def test_an_event_of_a_later_day_waits_for_its_morning(clock):
    clock(0)
    hall = Championship(2, days=2, day_starts=time(9))
    hall.event("Juniors", "A B", day=DAY + timedelta(1)).publish()
    assert hall.waiting == {"A-B": "Not before Sun 15 Mar, 09:00"}
    clock(23 * 60)
    assert hall.tables == {1: "A-B"}


def test_the_longer_event_goes_first_unless_the_organiser_has_an_order():
    hall = Championship(1)
    calls.pause(hall.meet, BY, True)
    hall.event("Final", "A B").publish()
    hall.event("Long", "C D E F").publish()
    assert hall.waiting == dict.fromkeys(["C-F", "D-E", "A-B"], "No matches are being called")
    calls.pause(hall.meet, BY, False)
    assert (hall.tables, list(hall.waiting)) == ({1: "C-F"}, ["D-E", "A-B"])
    calls.play_next(hall.match("A-B").tournament, BY, hall.match("A-B").pk)
    assert list(hall.waiting) == ["A-B", "D-E"]
    calls.set_order(hall.meet, BY, [hall.match("D-E").pk, hall.match("A-B").pk])
    hall.score("C-F", won_by(0))
    assert hall.tables == {1: "D-E"}


@pytest.mark.parametrize("other", [plan("knockout"), plan("swiss", rounds=2)])
def test_a_player_with_a_bye_in_another_event_is_got_on_with(other):
    hall = Championship(1)
    calls.pause(hall.meet, BY, True)
    hall.event("Men", "A B C D").publish()
    hall.event("Veterans", "B X Y" if other.is_bracket else "X Y B", other).publish()
    assert [sides for sides in hall.waiting if sides != "X-Y"] == ["B-C", "A-D"]


def test_the_stream_has_its_table_and_its_match(hall):
    men, waiting = hall.men.tournament, hall.match("A-D").pk
    with pytest.raises(RefusedError, match="Keep a table"):
        calls.stream(men, BY, waiting)
    tables.keep_for_stream(hall.meet, BY, 2, True)
    calls.stream(men, BY, waiting)
    hall.score("A-V", won_by(0))
    assert hall.waiting == {"A-D": "Waiting for the stream’s table"}
    hall.score("B-C", won_by(0))
    assert hall.tables == {2: "A-D"}


def test_the_organiser_overrules_a_clash_after_being_told_of_it(hall):
    ask = hall.men.tournament, BY, hall.match("A-D").pk, 3
    with pytest.raises(RefusedError, match="playing at table 1"):
        calls.call(*ask)
    with pytest.raises(ConsequencesError) as told:
        calls.call(*ask, confirmed=False, overrule=True)
    assert told.value.consequences == [
        "A is at table 1, and cannot play both matches at once.",
        "Final: A – V has been called to table 1, and leaves it.",
    ]
    calls.call(*ask, overrule=True)
    assert hall.tables == {2: "B-C", 3: "A-D"}
    assert hall.waiting == {"A-V": "A is at table 3, Men"}
    assert hall.veterans.trail[0].text.startswith("Final: A – V made way at table 1.")


def test_fewer_tables_and_a_deleted_event_reach_every_event(hall):
    with pytest.raises(ConsequencesError, match="B – C has been called to table 2, and leaves it"):
        tables.set_tables(hall.veterans.tournament, BY, 1, confirmed=False)
    tables.set_tables(hall.veterans.tournament, BY, 1)
    assert hall.tables == {1: "A-V"}
    assert hall.men.trail[0].text.startswith("Tables: 1.")
    setup.delete(hall.veterans.tournament)
    assert hall.tables == {1: "A-D"}


def test_one_check_in_serves_every_event():
    hall = Championship(2)
    men, pairs = (
        hall.event(n, who, checked_in=False) for n, who in [("M", "A B"), ("D", "A&C B&E")]
    )

    def ticked():
        events = hall.meet.events.order_by("pk")
        return [e.name for event in events for e in event.entries.filter(checked_in=True)]

    roster.check_in(men.tournament, BY, [men.entry("A").pk], True)
    assert ticked() == ["A"]
    attendance.check_in(hall.meet, BY, [hall.person("C").pk], True)
    roster.check_in(pairs.tournament, BY, [pairs.entry("B").pk], True)
    hall.event("Late", "E Z", checked_in=False)
    assert ticked() == ["A", "B", "A & C", "B & E", "E"]
    attendance.check_in(hall.meet, BY, [hall.person("B").pk], False)
    assert ticked() == ["A", "A & C", "E"]
    with pytest.raises(RefusedError, match="no entry"):
        attendance.check_in(hall.meet, BY, [hall.person("Stranger").pk], True)


def notes(event):
    draft = event.preview(again=True)
    return [note for note in draws.notes_on(event.programme, draft) if "hall" in note]


def test_two_tournaments_of_a_day_warn_at_the_draw_and_can_share_a_hall():
    first = Event(2, plan("knockout"), tables=1)
    first.publish()
    second = Event(2, plan("knockout"), tables=3, club=(first.club, first.user))
    assert notes(second) == []
    roster.enter(second.tournament, BY, [[first.entry("P1").player]], checked_in=True)
    [note] = notes(second)
    assert note.startswith("1 player is also in Club night on this day")

    code = first.tournament.tables.get().code_url
    meets.join(second.tournament, BY, first.tournament.meet)
    meet = Meet.objects.get()
    assert (meet.implicit, meet.tables.count(), meet.tables.first().code_url) == (False, 3, code)
    assert notes(second) == []
    second.publish()
    assert not any(fixture.at_table for fixture in second.programme.fixtures)

    meets.leave(second.tournament, BY)
    assert second.tournament.meet.implicit
    assert [fixture.table for fixture in second.to_play] == [1]


def test_joining_in_the_middle_of_play_leaves_no_table_with_two_matches():
    first = Event(2, plan("knockout"), tables=1)
    second = Event(4, plan("knockout"), tables=2, club=(first.club, first.user))
    first.publish()
    second.publish()
    umpire = at_table(second, 2)
    with pytest.raises(ConsequencesError, match=r"table codes.*called to table 1, and leaves it"):
        meets.join(second.tournament, BY, first.tournament.meet, confirmed=False)
    assert Meet.objects.count() == 2
    meets.join(second.tournament, BY, first.tournament.meet)
    assert [fixture.table for fixture in first.to_play + second.to_play] == [1, None, 2]
    assert may_record(umpire) == [True]
    tables.revoke_code(first.tournament, BY, 2)
    assert may_record(umpire) == [False]


def test_a_tournament_on_its_own_takes_its_meet_along():
    event = Event(2, plan("knockout"))
    setup.change_details(event.tournament, BY, setup.Details("Renamed", DAY))
    assert (Meet.objects.get().name, Meet.objects.get().slug) == ("Renamed", event.tournament.slug)
    setup.delete(event.tournament)
    assert not Meet.objects.exists()


def test_sitting_one_event_out_outlasts_an_entry_in_another(hall):
    roster.check_in(hall.men.tournament, BY, [hall.men.entry("A").pk], False)
    hall.event("Doubles", "A&B C&D")
    assert (hall.men.entry("A").checked_in, hall.veterans.entry("A").checked_in) == (False, True)


def test_a_meet_that_is_moved_takes_its_events_along():
    hall = Championship(1, days=2)
    juniors = hall.event("Juniors", "A B", day=DAY + timedelta(1))
    meets.change_details(hall.meet, BY, meets.MeetDetails("Open", DAY + timedelta(7), days=2))
    assert juniors.tournament.date == DAY + timedelta(8)
    meets.change_details(hall.meet, BY, meets.MeetDetails("Open", DAY + timedelta(6), days=3))
    assert juniors.tournament.date == DAY + timedelta(8)


def test_two_records_at_two_tables_that_are_merged_keep_one(
    hall, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        merges.merge(hall.person("V"), hall.person("B"))
    assert hall.tables == {1: "A-V"}
    assert hall.waiting["V-C"] == "V is at table 1, Veterans"


def test_a_card_typed_by_its_table_is_questioned_if_the_table_has_just_had_one(hall, clock):
    tables.set_tables(hall.meet, BY, 1)
    hall.score("A-V", won_by(0))
    typed = hall.men.tournament, BY, {hall.match("A-D").pk: won_by(0)}
    with pytest.raises(ConsequencesError, match="card of the match before it, Final: A – V"):
        results.enter_by_table(*typed, confirmed=False)
    clock(6)
    results.enter_by_table(*typed, confirmed=False)
    assert hall.tables == {1: "B-C"}


def test_a_third_tournament_is_brought_into_a_shared_hall(hall):
    third = Event(2, plan("knockout"), tables=5, club=(hall.club, hall.user))
    assert halls_of_the_day(hall.men.tournament) == [third.tournament.meet]
    meets.share(hall.men.tournament, BY, third.tournament.meet)
    assert (hall.meet.events.count(), hall.meet.tables.count()) == (3, 5)
