import sys
import time
from datetime import timedelta

import pytest
from django.utils import timezone

from scoring.matches import log
from simulator.games import computer, gameplay, tasks
from simulator.games.models import Game
from tests.games.seat import BREAK, NUDGE, POT_THE_STRIKER, Seat

pytestmark = pytest.mark.django_db


@pytest.fixture
def sent(monkeypatch):
    """The games whose turn has been queued."""
    games = []
    monkeypatch.setattr(tasks, "enqueue", lambda task, game_id: games.append(game_id))
    return games


def age(seconds):
    Game.objects.update(due_at=Game.objects.get().due_at - timedelta(seconds=seconds))


def test_the_computer_plays_until_it_loses_the_turn_or_wins_the_board(sent):
    seat = Seat(level="hard")
    seat.strike(NUDGE)
    assert seat.scene["turn"]["computer"]
    while sent:
        tasks.take_turn(sent.pop())
    moves = seat.get(since=1)["moves"]
    assert moves
    assert {move["side"] for move in moves} == {1}
    turn = seat.scene["turn"]
    assert turn["side"] == 0 if turn else seat.scene["board_to"] == 1
    assert seat.game.due_at is None


def test_a_task_that_is_not_owed_does_nothing(sent):
    seat = Seat()
    tasks.take_turn(seat.game.pk)
    assert (seat.scene["seq"], sent) == (0, [])


@pytest.mark.parametrize("seconds", [3, -3600], ids=["time passes", "the clock is set back"])
def test_a_turn_that_died_with_its_worker_is_swept_up_and_made_once(sent, monkeypatch, seconds):
    seat = Seat()
    seat.strike(NUDGE)
    intended = tasks.decide(seat.game)
    with monkeypatch.context() as crash:
        crash.setattr(tasks, "decide", lambda game: sys.exit())
        with pytest.raises(SystemExit):
            tasks.take_turn(sent.pop())

    tasks.sweep()
    tasks.take_turn(seat.game.pk)
    assert (sent, seat.scene["seq"]) == ([], 1), "the lease still holds"
    age(seconds)
    tasks.sweep()
    tasks.take_turn(sent.pop())
    assert seat.scene["seq"] == 2
    assert seat.get(since=1)["moves"][0]["strike"]["angle"] == intended.angle


@pytest.mark.parametrize("strike", [NUDGE, POT_THE_STRIKER])
def test_neither_a_fault_in_the_search_nor_a_full_log_leaves_a_person_waiting(
    sent, monkeypatch, caplog, strike
):
    seat = Seat(rules="icf").arranged()
    seat.strike(strike | {"x": 0})
    monkeypatch.setattr(computer, "choose_move", lambda *_: 1 / 0)
    monkeypatch.setattr(log, "MOST_EVENTS", 1)
    tasks.take_turn(sent.pop())
    assert seat.scene["seq"] == 2
    assert "found no move" in caplog.text


def test_a_slow_worker_that_was_overtaken_changes_nothing(sent, monkeypatch):
    seat, decide = Seat(), tasks.decide
    seat.strike(NUDGE)

    def overtaken(game):
        monkeypatch.setattr(tasks, "decide", decide)
        Game.objects.update(due_at=timezone.now())
        tasks.take_turn(game.pk)
        assert seat.scene["seq"] == 1, "its own process starts no second search"
        tasks._in_hand.clear()  # as in another
        tasks.take_turn(game.pk)
        return decide(game)

    monkeypatch.setattr(tasks, "decide", overtaken)
    tasks.take_turn(sent.pop())
    assert seat.scene["seq"] == 2


def test_a_move_that_outlasts_its_lease_is_searched_once_and_holds_up_no_later_one(
    sent, monkeypatch
):
    seat, decide, play, searched = Seat(level="hard"), tasks.decide, gameplay.play, []
    seat.strike(NUDGE)

    def slowly(game, *move, **by):
        monkeypatch.setattr(gameplay, "play", play)
        Game.objects.update(due_at=timezone.now())
        tasks.take_turn(game.pk)  # from the sweep
        played = play(game, *move, **by)
        if not played.computer_to_act:
            seat.strike(NUDGE | {"x": seat.scene["turn"]["spots"][0][0]})
        tasks.take_turn(game.pk)  # for the next move, before this task has ended
        return played

    monkeypatch.setattr(gameplay, "play", slowly)
    monkeypatch.setattr(tasks, "decide", lambda g: searched.append(g.match.seq) or decide(g))
    tasks.take_turn(sent.pop())
    assert len(searched) == len(set(searched)) == 2


def test_a_copy_that_read_an_earlier_move_takes_no_lease_on_the_next(sent, monkeypatch):
    seat, next_is_due = Seat(), timezone.now() - timedelta(minutes=1)
    seat.strike(NUDGE)

    class MovesOnAfterTheReading(set):
        def __contains__(self, turn):
            Game.objects.update(due_at=next_is_due)
            return False

    monkeypatch.setattr(tasks, "_in_hand", MovesOnAfterTheReading())
    tasks.take_turn(sent.pop())
    assert (seat.scene["seq"], seat.game.due_at) == (1, next_is_due)


def test_a_sweep_that_has_queued_does_not_send_again_what_is_behind_it(sent):
    seat = Seat()
    seat.strike(NUDGE)
    sent.clear()
    age(60)
    tasks.sweep.apply(headers={"sent_at": time.time() - 120})
    assert sent == []
    tasks.sweep.apply(headers={"sent_at": time.time() - 30})
    assert sent == [seat.game.pk]


def test_the_computer_places_the_persons_due(sent):
    seat = Seat(level="champion", rules="icf").arranged()
    seat.strike(POT_THE_STRIKER)
    tasks.take_turn(sent.pop())
    [move] = seat.get(since=1)["moves"]
    assert (move["type"], move["scene"]["coins"][-1]["kind"]) == ("place", "white")


def test_wins_and_losses_are_kept_by_level(sent):
    seat = Seat(level="champion")
    while not seat.scene["over"]:
        if not (turn := seat.scene["turn"]):
            seat.move(next_board=True)
        elif turn["computer"]:
            tasks.take_turn(sent.pop())
        else:
            seat.strike(BREAK | {"x": turn["spots"][0][0], "speed": 50})
    levels = seat.record()["levels"]
    assert levels["champion"] == {
        "won": 0,
        "lost": 1,
        "boards_won": 0,
        "boards_lost": seat.scene["board"],
    }
    assert not any(levels["easy"].values())
    assert seat.send(strike=NUDGE).json() == {"type": ["The match is over."]}
