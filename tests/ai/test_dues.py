from math import cos, sin, tau

import pytest

from scoring.laws import Colour, RefusedError
from simulator import ai
from simulator.ai import Level
from simulator.physics import placing
from tests.ai.boards import board


@pytest.mark.parametrize("level", Level)
def test_a_due_is_placed_legally_and_by_the_seed(level):
    coins, position = board([(50, 0), (-40, 30)], [(0, -55), (10, 60)], queen=(0, 0))
    for seed in range(10):
        spot = ai.place_due(level, coins, Colour.BLACK, position, seed)
        placing.check_due(coins, *spot)
        assert spot == ai.place_due(level, coins, Colour.BLACK, position, seed)


def test_champion_hides_a_due_on_the_side_away_from_its_owner():
    coins, position = board([(300, 300)], queen=(0, 0))
    _, y = ai.place_due(Level.CHAMPION, coins, Colour.BLACK, position, seed=0)
    assert y < 0


def test_a_full_outer_circle_is_refused():
    ring = [(52 * cos(tau * step / 9), 52 * sin(tau * step / 9)) for step in range(9)]
    coins, position = board(ring)
    with pytest.raises(RefusedError, match="no room"):
        ai.place_due(Level.HARD, coins, Colour.BLACK, position, seed=0)
