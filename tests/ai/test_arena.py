import json
from dataclasses import replace
from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command

from scoring.laws import RULE_SETS, Colour, Piece
from simulator.ai import Level, duel
from simulator.physics import placing

BEGINNERS = Level.EASY, Level.EASY


@pytest.mark.parametrize("rules", RULE_SETS)
def test_beginners_finish_a_board_with_the_coins_and_the_laws_in_step(rules):
    results, struck = [], duel.Board.struck

    def checked(board, strike):
        for colour in Colour:
            assert sum(coin.kind == colour for coin in board.coins) == board.position.men[colour]
        board, ruling = struck(board, strike)
        results.append(ruling.result)
        return board, ruling

    with patch.object(duel.Board, "struck", checked):
        duel.play_board(BEGINNERS, rules, seed=1, number=1)
    assert results[-1]


@pytest.mark.parametrize(
    ("rules", "breaker"), [("classic", "black"), ("casual", "white"), ("icf", "white")]
)
def test_the_top_seat_breaks_with_the_colour_that_the_rules_give_it(rules, breaker):
    board = duel.Board.set_up(rules, top_breaks=True)
    assert board.top_to_play
    assert board.position.turn == breaker


@pytest.mark.parametrize("colour", Colour)
def test_a_due_placed_from_either_seat_is_legal_on_the_board(colour):
    board = duel.Board.set_up("icf")
    board = replace(board, coins=board.coins[:8])
    for seed in range(10):
        due = board.with_due(colour, Level.EASY, seed).coins[-1]
        assert due.kind is Piece(colour)
        placing.check_due(board.coins, due.x, due.y)


def test_a_stalled_board_goes_to_the_side_with_fewer_men_or_else_against_the_breaker():
    assert [duel.play_board(BEGINNERS, "classic", 1, number, most=0) for number in (0, 1)] == [1, 0]
    assert duel.play_board((Level.CHAMPION, Level.EASY), "classic", 1, number=0, most=2) == 0


def test_threads_do_not_change_who_wins():
    alone, together = (list(duel.play_series(BEGINNERS, "casual", 5, 4, n)) for n in (1, 3))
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
