from dataclasses import replace
from random import Random

import pytest

from scoring.draws import queue
from scoring.draws.queue import Cause, Queued, Room


def room(tables, **more):
    return Room(frozenset(range(1, tables + 1)), **more)


def match(pk, *players, event=1, **more):
    return Queued(pk, event, players, **more)


def test_a_match_waits_for_a_player_who_is_in_another_event():
    veterans = match(1, 10, 11, event=2, table=3, at_table=True)
    calls = queue.call([veterans, match(2, 10, 12), match(3, 13, 14)], room(3), 0)
    assert calls.tables == {3: 1}
    assert calls.waits == {2: queue.Wait(Cause.PLAYING, 10, veterans)}


def test_the_match_with_most_depending_on_it_goes_first_unless_the_organiser_says():
    final, opening = match(1, 1, 2, depending=30), match(2, 3, 4, event=2, depending=200)
    assert queue.call([final, opening], room(1), 0).tables == {2: 1}
    assert queue.call([replace(final, turn=5), opening], room(1), 0).tables == {1: 1}


def test_of_equals_the_one_whose_player_has_more_to_play_elsewhere_goes_first():
    matches = [match(1, 1, 2, depending=90), match(2, 3, 4, depending=90)]
    doubles = match(3, 4, 5, 6, 7, event=2, depending=60)
    assert queue.call(matches, room(1), 0).tables == {1: 1}
    assert queue.call([*matches, doubles], room(1), 0).tables == {2: 1}
    assert queue.call(matches, room(1, ahead=(doubles,)), 0).tables == {2: 1}


def test_a_rest_and_a_not_before_say_when_to_look_again():
    hall = room(2, rest=600, left_at={1: 100, 2: 200})
    matches = [match(1, 1, 2), match(2, 3, 4, not_before=900)]
    calls = queue.call(matches, hall, 750)
    assert calls.waits[1] == queue.Wait(Cause.RESTING, 2, until=800)
    assert (calls.waits[2].cause, calls.tables, calls.next_at) == (Cause.NOT_BEFORE, {}, 800)
    assert queue.call(matches, hall, 800).tables == {1: 1}


def test_a_kept_table_takes_only_a_streamed_match_which_takes_no_other():
    hall = room(2, kept=frozenset({1}))
    calls = queue.call([match(1, 1, 2), match(2, 3, 4)], hall, 0)
    assert (calls.tables, calls.waits[2].cause) == ({1: 2}, Cause.NO_TABLE)
    streamed = [match(pk, pk, pk + 10, streamed=True) for pk in (1, 2)]
    calls = queue.call(streamed, hall, 0)
    assert (calls.tables, calls.waits[2].cause) == ({1: 1}, Cause.STREAM)
    assert queue.call(streamed, room(2), 0).tables == {1: 1, 2: 2}


def test_a_forecast_follows_tables_rests_and_winners():
    on_now = match(1, 1, 2, length=100, table=1, at_table=True, called_at=-40)
    matches = [on_now, match(2, 3, 4, length=50), match(3, 9, after=(1, 2)), match(4, 1, 5)]
    assert queue.forecast(matches, room(1, rest=70), 0) == {2: 60, 3: 110, 4: 130}
    assert queue.forecast([replace(on_now, called_at=-999), matches[1]], room(1), 0) == {2: 10}
    assert queue.forecast(matches, room(1, paused=True), 0) == {}


@pytest.mark.parametrize("seed", range(40))
def test_any_day_ends_with_no_clash_and_no_idle_table(seed):
    dice = Random(seed)
    tables = dice.randint(1, 8)
    kept = frozenset({tables} if tables > 1 and dice.random() < 0.4 else ())
    hall = room(tables, kept=kept, rest=dice.choice([0, 10]), left_at={})
    left = {
        pk: match(
            pk,
            *dice.sample(range(1, 20), dice.choice([2, 4])),
            event=dice.randrange(3),
            depending=dice.randrange(200),
            turn=dice.choice([None] * 5 + [pk]),
            not_before=dice.choice([0] * 5 + [dice.randrange(300)]),
            streamed=dice.random() < 0.1,
        )
        for pk in range(1, 41)
    }
    now, ends = 0, {}
    while left:
        calls = queue.call(list(left.values()), hall, now)
        for pk, table in calls.tables.items():
            one = left[pk] = replace(left[pk], table=table, at_table=True)
            ends[pk] = now + dice.randint(5, 60)
            assert (table in kept) == (one.streamed and bool(kept))
            assert now >= max(
                one.not_before, *(hall.left_at.get(p, -99) + hall.rest for p in one.players)
            )
        seated = [one for one in left.values() if one.at_table]
        playing = [player for one in seated for player in one.players]
        free = hall.tables - {one.table for one in seated}
        assert len(playing) == len(set(playing))
        assert len(seated) + len(free) == tables
        assert calls.waits.keys() == left.keys() - ends.keys()
        for one in (left[pk] for pk in calls.waits):
            rested = all(hall.left_at.get(p, -99) + hall.rest <= now for p in one.players)
            could = rested and one.not_before <= now and set(playing).isdisjoint(one.players)
            assert not (could and (free & kept if one.streamed and kept else free - kept))
        now = min([*ends.values(), *filter(None, [calls.next_at])])
        for pk in [pk for pk, end in ends.items() if end == now]:
            del ends[pk]
            hall.left_at.update(dict.fromkeys(left.pop(pk).players, now))
