import sys
from datetime import timedelta

import pytest
from django.utils import timezone

from scoring.matches.models import Kind, Match
from simulator.arena import runner, tasks
from simulator.arena.models import Series
from simulator.games import tasks as peoples_tasks
from simulator.games.models import Game
from simulator.physics import Strike
from tests.arena.ring import Ring

ONE_BOARD = {"rules": "casual", "boards": 1}


def test_the_levels_change_seats_and_the_totals_follow_the_level(queue):
    ring = Ring(first="champion", second="hard", matches=3, **ONE_BOARD)
    seen = []
    for black in (3, 5, 9):
        ring.near_the_end(black)
        seen.append((ring.game.levels, ring.game.match.lineup.sides, ring.results["percent"]))
        queue.work(1)
    odd, even = ("champion", "hard"), ("hard", "champion")
    assert seen == [
        (odd, ("Champion", "Hard"), 0),
        (even, ("Hard", "Champion"), 33),
        (odd, ("Champion", "Hard"), 66),
    ]
    results = ring.results
    assert [(r["first_break"], r["winner"], r["boards"], r["points"]) for r in results["rows"]] == [
        (0, 0, [1, 0], [12, 6]),
        (1, 1, [0, 1], [4, 12]),
        (0, 0, [1, 0], [12, 0]),
    ]
    assert [(t["name"], t["matches"], t["boards"], t["points"]) for t in results["totals"]] == [
        ("Champion", 2, 2, 28),
        ("Hard", 1, 1, 18),
    ]
    assert (results["status"], results["played"], results["percent"]) == ("finished", 3, 100)
    assert not queue


def test_a_casual_match_goes_on_to_its_next_board_and_can_be_drawn(queue):
    ring = Ring(first="hard", second="hard", rules="casual", boards=2, live=False)
    ring.near_the_end()
    queue.work(2)
    assert (ring.watch()["scene"]["board"], ring.results["percent"]) == (2, 50)
    ring.near_the_end()
    queue.work()
    results = ring.results
    assert [total["name"] for total in results["totals"]] == ["Hard A", "Hard B"]
    assert (results["drawn"], results["rows"][0]["points"]) == (1, [18, 18])
    assert [total["matches"] for total in results["totals"]] == [0, 0]


def test_a_whole_match_under_the_laws_is_stored_as_computer_play(queue):
    ring = Ring(rules="icf", live=False)
    queue.work()
    match = Match.objects.get()
    assert (match.kind, match.status, match.winner) == (Kind.ARENA, "decided", 0)
    assert match.events.filter(type="strike").count() == ring.game.strikes
    assert not match.participants.exclude(player=None)
    assert ring.results["rows"][0]["points"] == match.games[0]


def test_series_take_turns_and_owe_the_peoples_queue_nothing(queue, monkeypatch):
    rings = [Ring(first="easy", matches=2) for _ in range(3)]
    queue.work(6)
    assert [ring.game.match.seq for ring in rings] == [2, 2, 2]
    monkeypatch.setattr(peoples_tasks, "PATIENCE", timedelta(0))
    monkeypatch.setattr(peoples_tasks, "enqueue", lambda *task: pytest.fail("It was swept up"))
    peoples_tasks.sweep()


def test_a_task_delivered_twice_makes_one_move_and_one_next_task(queue):
    ring = Ring(matches=2)
    queue.append(queue[0])
    queue.work(2)
    assert (ring.game.match.seq, len(queue)) == (1, 1)


@pytest.mark.parametrize("meanwhile", ["overtaken", "cancelled"])
def test_a_move_that_is_no_longer_wanted_once_thought_out_is_dropped(queue, monkeypatch, meanwhile):
    ring, decide = Ring(matches=2), peoples_tasks.decide
    task = queue.pop()

    def slowly(game):
        monkeypatch.setattr(runner, "decide", decide)
        tasks.advance(*task) if meanwhile == "overtaken" else runner.cancel(ring.series)
        return decide(game)

    monkeypatch.setattr(runner, "decide", slowly)
    tasks.advance(*task)
    assert ring.game.strikes == len(queue) == (meanwhile == "overtaken")


@pytest.mark.parametrize("age", [tasks.PATIENCE, timedelta(hours=-1)], ids=["late", "set back"])
def test_a_worker_that_dies_between_two_matches_leaves_the_last_strike_owed(
    queue, monkeypatch, age
):
    ring = Ring(matches=2, **ONE_BOARD)
    ring.near_the_end()
    with monkeypatch.context() as crash:
        crash.setattr(runner, "_set_up", lambda series, number: sys.exit())
        with pytest.raises(SystemExit):
            queue.work(1)
    tasks.sweep()
    assert (ring.game.match.seq, len(queue)) == (0, 0)
    Series.objects.update(due_at=timezone.now() - age)
    tasks.sweep()
    queue.work(1)
    assert [row["state"] for row in ring.results["rows"]] == ["finished", "playing"]


def test_a_match_that_goes_on_too_long_is_stopped_and_the_series_goes_on(queue, monkeypatch):
    monkeypatch.setattr(runner, "MOST_MOVES", 3)
    ring = Ring(first="easy", second="easy", matches=2)
    queue.work()
    results = ring.results
    assert [row["state"] for row in results["rows"]] == ["stopped", "stopped"]
    assert (results["status"], results["drawn"]) == ("finished", 0)
    assert (ring.watch()["stopped"], ring.game.strikes) == (True, 3)
    assert set(Match.objects.values_list("status", flat=True)) == {"aborted"}


def test_an_illegal_move_stops_its_match_rather_than_being_tried_for_ever(
    queue, monkeypatch, caplog
):
    monkeypatch.setattr(runner, "decide", lambda game: Strike(x=0, angle=270, speed=500))
    ring = Ring(live=False)
    queue.work()
    assert (ring.results["status"], ring.watch()["stopped"]) == ("finished", True)
    assert "was refused" in caplog.text


def test_a_live_match_waits_until_each_move_has_been_shown(queue, monkeypatch):
    later = []
    monkeypatch.setattr(tasks.advance, "apply_async", lambda args, eta: later.append((args, eta)))
    ring = Ring()
    queue.work()
    [(task, eta)] = later
    assert (ring.game.match.seq, eta) == (0, ring.series.due_at)

    Series.objects.update(due_at=timezone.now())
    queue.append(task)
    queue.work()
    [move] = ring.watch(since=0)["moves"]
    wait = later[-1][1] - ring.game.match.updated_at
    assert wait.total_seconds() > 1.1 + move["motion"]["duration"]

    assert ring.client.post(f"{ring.url}hurry/").json()["live"] is False
    queue.appendleft(later[-1][0])
    queue.work(4)
    assert (ring.game.match.seq, len(queue), len(later)) == (4, 1, 2)
    assert ring.watch(since=0)["moves"] == []
    assert Game.objects.get().due_at is None
