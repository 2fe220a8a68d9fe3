import subprocess
import sys
from random import Random

import pytest

from scoring.laws import ICF, RULE_SETS, Colour, Position, Queen, RefusedError
from simulator import ai, physics
from simulator.ai import Level
from simulator.physics.geometry import STRIKER_Y
from tests.ai.boards import SITTER, board, play

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)
every_level = pytest.mark.parametrize("level", Level)


@every_level
@every_rule_set
def test_a_strike_is_legal_with_coins_on_and_behind_the_line(level, rules):
    for seed in range(4):
        dice = Random(seed)
        spots = [(x, STRIKER_Y + dice.uniform(-95, 30)) for x in range(-300, 301, 100)]
        coins, position = board(spots[::2], spots[1::2], queen=(0, 0))
        strike = ai.choose_strike(level, coins, position, rules, ICF, seed)
        physics.check_strike(coins, strike, rules)


@every_level
def test_the_seed_decides_the_strike(level):
    coins, position = board([(50, 60), (-200, 10)], queen=(0, 0))
    first, again, other = (
        ai.choose_strike(level, coins, position, "classic", ICF, seed) for seed in (7, 7, -7)
    )
    assert first == again != other


@pytest.mark.parametrize(
    ("level", "at_least"), [("easy", 2), ("medium", 7), ("hard", 10), ("champion", 10)]
)
def test_a_sitter_is_pocketed(level, at_least):
    coins, position = board([SITTER])
    wins = sum(bool(play(Level(level), coins, position, seed=seed)[1].result) for seed in range(10))
    assert wins >= at_least


def test_black_plays_for_the_black_men():
    coins, position = board([(-320, 320), (0, 0)], [SITTER], turn=Colour.BLACK)
    assert play(Level.HARD, coins, position)[1].result.winner is Colour.BLACK


@every_rule_set
def test_the_queen_is_covered(rules):
    coins, position = board([(200, 200), (-150, 0), (0, 100)], fate=Queen.PENDING)
    assert play(Level.CHAMPION, coins, position, rules)[1].after.queen is Queen.WHITE


@every_rule_set
@pytest.mark.parametrize("level", [Level.HARD, Level.CHAMPION])
def test_the_last_man_is_not_pocketed_before_the_queen(level, rules):
    coins, position = board([SITTER], queen=(-200, 150))
    for seed in range(3):
        shot, _ = play(level, coins, position, rules, seed)
        assert shot.stroke.queen


@every_rule_set
def test_the_opponents_last_man_over_a_pocket_does_not_cost_the_turn(rules):
    coins, position = board([(280, 280), (0, 100)], [SITTER])
    for seed in range(3):
        _, ruling = play(Level.CHAMPION, coins, position, rules, seed)
        assert (ruling.result.winner if ruling.result else ruling.after.turn) is Colour.WHITE


@pytest.mark.parametrize("rules", ["classic", "icf"])
def test_champion_pockets_a_man_that_is_screened_from_the_whole_line(rules):
    screen = [(x, 60) for x in range(-160, 161, 40)]
    coins, position = board([(0, 150)], screen)
    shots = [play(Level.CHAMPION, coins, position, rules, seed)[0] for seed in range(6)]
    assert sum(shot.stroke.white for shot in shots) >= 3


def test_a_backward_stroke_is_played_under_icf_alone():
    coins, position = board([(-300, -310)])
    angles = {
        rules: [
            ai.choose_strike(Level.HARD, coins, position, rules, ICF, n).angle for n in range(5)
        ]
        for rules in ("icf", "classic")
    }
    assert max(angles["classic"]) < 180 < max(angles["icf"])


@every_level
def test_the_one_gap_in_a_blocked_line_is_found(level):
    coins, position = board([SITTER], [(x, STRIKER_Y) for x in (-190, -120, -50, 23, 93, 163, 233)])
    strike = ai.choose_strike(level, coins, position, "classic", ICF, 0)
    physics.check_strike(coins, strike, "classic")
    assert strike.x == pytest.approx(-13.5, abs=0.4)


def test_a_line_with_no_room_is_refused():
    coins, position = board([SITTER], [(x, STRIKER_Y) for x in range(-210, 211, 70)])
    with pytest.raises(RefusedError, match="no room for the striker"):
        ai.choose_strike(Level.EASY, coins, position, "classic", ICF, 0)


@pytest.mark.parametrize(
    ("top", "colour"), [(False, Colour.WHITE), (True, Colour.WHITE), (True, Colour.BLACK)]
)
def test_champion_keeps_the_turn_at_the_break(top, colour):
    coins = physics.turned(physics.rosette()) if top else physics.rosette()
    position = Position(turn=colour, broken=False)
    rulings = [play(Level.CHAMPION, coins, position, seed=seed)[1] for seed in range(10)]
    assert sum(ruling.after.turn is colour for ruling in rulings) >= 9


def test_a_hint_pockets_a_coin_of_any_colour_even_if_played_a_little_off():
    coins, _ = board([], [(150, 100)], queen=(-200, -100))
    hint = ai.best_strike(coins, seed=3)
    physics.check_strike(coins, hint, "classic")
    for error in (-0.3, 0, 0.3):
        shot = physics.simulate(coins, physics.Strike(hint.x, hint.angle + error, hint.speed))
        assert len(shot.coins) < len(coins)


def test_an_empty_board_has_no_hint():
    with pytest.raises(RefusedError, match="no coin left"):
        ai.best_strike((), seed=0)


def test_importing_the_computer_imports_neither_numba_nor_django():
    modules = "sys, simulator.games.computer, simulator.games.solo"
    check = f"import {modules}; sys.exit('numba' in sys.modules or 'django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
