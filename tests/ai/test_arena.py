import json
from dataclasses import replace

import msgspec
import pytest
from django.core.management import CommandError, call_command

from scoring.laws import RULE_SETS, Colour, Piece
from simulator import physics
from simulator.ai import Level
from simulator.games import computer, moves
from simulator.physics import placing
from tests.transfer.cast import between_computers

BEGINNERS = Level.EASY, Level.EASY


@pytest.mark.parametrize("rules", RULE_SETS)
def test_beginners_finish_a_board_with_the_coins_and_the_laws_in_step(rules):
    for step in computer.board_steps(BEGINNERS, moves.opening(rules), seed=1):
        if not (step.table.finished or step.state.play.ended):
            men = [*(coin.kind for coin in step.table.coins), *step.table.to_place]
            for colour in Colour:
                assert men.count(colour) == step.state.play.position.men[colour]
    assert step.state.game.played == 1


@pytest.mark.django_db
def test_a_measured_board_is_the_one_that_the_site_plays():
    start = replace(moves.opening("icf", boards=1), first_break=1)
    steps = list(computer.board_steps((Level.MEDIUM, Level.MEDIUM), start, seed=1))
    match = between_computers("icf", len(steps), seed=1, boards=1)
    assert "place" in {step.type for step in steps}
    logged = [
        msgspec.convert(e.data["table"], moves.BoardState) for e in match.events.order_by("seq")
    ]
    assert logged == [step.table for step in steps]
    assert match.state == steps[-1].state


@pytest.mark.parametrize(
    ("rules", "breaker"), [("classic", "black"), ("casual", "white"), ("icf", "white")]
)
def test_the_top_seat_breaks_with_the_colour_that_the_rules_give_it(rules, breaker):
    state = replace(moves.opening(rules), first_break=1)
    assert moves.side_to_act(state, moves.BoardState()) == 1
    assert state.play.position.turn == breaker


@pytest.mark.parametrize("colour", Colour)
def test_a_due_placed_from_either_seat_is_legal_on_the_board(colour):
    state, before = (
        moves.opening("icf"),
        moves.BoardState(physics.rosette()[:8], to_place=(colour,)),
    )
    for seed in range(10):
        move = computer.choose_move(Level.EASY, state, before, seed)
        due = moves.make(move, state, before).table.coins[-1]
        assert due.kind is Piece(colour)
        placing.check_due(before.coins, due.x, due.y)


def test_a_stalled_board_goes_to_the_side_with_fewer_men_or_else_against_the_breaker():
    assert [computer.play_board(BEGINNERS, "classic", 1, n, most=1) for n in (0, 1)] == [1, 0]
    assert computer.play_board((Level.CHAMPION, Level.EASY), "classic", 1, number=0, most=2) == 0


def test_threads_do_not_change_who_wins():
    alone, together = (list(computer.play_series(BEGINNERS, "casual", 5, 4, n)) for n in (1, 3))
    assert alone == together


def test_the_arena_shows_progress_and_ends_with_json(capsys):
    call_command("arena", "easy", "hard", "--boards=3", "--seed=1", "--rules=icf", "--json")
    out, err = capsys.readouterr()
    assert json.loads(out.splitlines()[-1]) == {"wins": [0, 3]}
    assert "Hard won 3 of 3" in out
    assert "3/3" in err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("hard expert", "invalid choice: 'expert'"),
        ("hard", "required: second"),
        ("hard easy --boards 0", "--boards: expected a whole number from 1 to 100000"),
        ("hard easy --boards many", "--boards: expected a whole number"),
        ("hard easy --threads 65", "--threads: expected a whole number from 1 to 64"),
        ("hard easy --rules pool", "invalid choice: 'pool'"),
        ("hard easy --seed x", "--seed: invalid int"),
    ],
)
def test_the_arena_names_a_bad_argument(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("arena", *arguments.split())
