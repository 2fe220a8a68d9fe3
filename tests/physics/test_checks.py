import math
import random

import pytest

from scoring.laws import RefusedError
from simulator.physics import Strike, check_coins, check_strike, rosette, striker_spots, turned
from tests.physics.boards import scattered, white


def refusal(coins, strike, rules, top=False):
    try:
        check_strike(coins, strike, rules, top)
    except RefusedError as error:
        return error.field
    return None


@pytest.mark.parametrize(
    ("coins", "message"),
    [
        ((*rosette(), white(200, 0)), "19 coins at most"),
        ((white(0, 0), white(99, 0), white(0, 30.99)), "Coins 1 and 3 overlap"),
        ((white(0, -354.6),), "Coin 1 is not inside the frame"),
        ((white(-340, 340),), "Coin 1 is over a pocket"),
        ((white(0, math.nan),), "not a finite number"),
    ],
)
def test_coins_that_cannot_lie_like_that_are_refused_with_the_cause(coins, message):
    with pytest.raises(RefusedError, match=message):
        check_coins(coins)


@pytest.mark.parametrize(
    ("strike", "classic", "icf"),
    [
        (Strike(0, 2, 4000), None, None),
        (Strike(0, 178, 1), None, None),
        (Strike(0, 1.9, 500), "angle", None),
        (Strike(0, 270, 500), "angle", None),
        (Strike(0, math.inf, 500), "angle", "angle"),
        (Strike(0, 90, 0), "speed", "speed"),
        (Strike(0, 90, -1), "speed", "speed"),
        (Strike(0, 90, 4001), "speed", "speed"),
        (Strike(math.nan, 90, 500), "x", "x"),
        (Strike(182.55, 90, 500), None, None),
        (Strike(182.6, 90, 500), None, "x"),
        (Strike(-214.3, 90, 500), None, "x"),
        (Strike(-214.35, 90, 500), None, None),
        (Strike(219.1, 90, 500), None, None),
        (Strike(219.2, 90, 500), "x", "x"),
    ],
)
def test_icf_frees_the_direction_and_guards_the_base_circles(strike, classic, icf):
    assert (refusal((), strike, "classic"), refusal((), strike, "icf")) == (classic, icf)


def test_a_coin_on_the_line_blocks_only_the_seat_that_it_lies_at():
    coins = (white(100, 252.6),)
    assert refusal(coins, Strike(-100, 90, 500), "classic") is None
    assert refusal(coins, Strike(-100, 90, 500), "classic", top=True) == "x"
    assert striker_spots(coins, "classic", top=True) == [
        (-219.1, pytest.approx(-136.15)),
        (pytest.approx(-63.85), 219.1),
    ]


def test_a_row_of_coins_can_leave_the_striker_no_room():
    assert striker_spots(tuple(white(x, -252.6) for x in range(-210, 211, 70)), "classic") == []


@pytest.mark.parametrize("rules", ["classic", "icf"])
def test_the_striker_s_spots_are_exactly_where_a_strike_is_allowed(rules):
    dice = random.Random(1)
    for _ in range(30):
        coins = turned(scattered(dice, 5, ys=(-300, -200)))
        spans = striker_spots(coins, rules, top=True)
        ends = [end + nudge for span in spans for end in span for nudge in (-0.05, 0, 0.05)]
        for x in [*ends, *range(-225, 226, 5)]:
            allowed = refusal(coins, Strike(x, 90, 500), rules, top=True) is None
            assert allowed == any(lo <= x <= hi for lo, hi in spans)
