"""Strikes whose outcome can be worked out on paper. The figures are the model's, written out."""

import math

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from scoring.laws import Piece, Stroke
from simulator.physics import Coin, Strike, simulate
from simulator.physics.engine.sliding import heading
from tests.physics.boards import follow, white

A = 686.7
LINE = -252.6
TOUCHING = 20.65 + 15.5
#: The shares of the closing speed that a struck coin takes and that the striker keeps.
TAKEN = 1.9 * 15 / 20.5
KEPT = 1 - 1.9 * 5.5 / 20.5


def after(speed, distance):
    return math.sqrt(speed**2 - 2 * A * distance)


def segments(shot, path=0):
    return shot.motion["paths"][path]["segments"]


def resting_striker(shot):
    return follow(shot.motion["paths"][0], np.array([shot.motion["duration"]]))[0][0]


def at_the_pocket(speed):
    """From the middle of the line, straight at the centre of the top right pocket."""
    return Strike(0, math.degrees(math.atan2(347.75 - LINE, 347.75)), speed)


def test_a_disc_stops_after_its_speed_squared_over_twice_the_deceleration():
    shot = simulate((), Strike(10, 90, 700))
    assert resting_striker(shot) == approx([10, LINE + 700**2 / (2 * A)])
    assert shot.motion["duration"] == approx(700 / A)
    assert shot.stroke == Stroke(touched=False)


def test_a_rebound_keeps_seven_tenths_across_the_frame_and_all_along_it():
    shot = simulate((), Strike(0, 30, 1000))
    cos, sin = math.sqrt(3) / 2, 0.5
    run = 349.35 / cos
    speed = after(1000, run)
    time = (1000 - speed) / A
    assert segments(shot)[1] == approx(
        [time, 349.35, LINE + run * sin, -0.7 * speed * cos, speed * sin]
    )
    assert shot.motion["impacts"][0] == [approx(time), "frame", approx(speed * cos)]


def test_a_striker_at_top_speed_runs_the_board_four_times():
    shot = simulate((), Strike(0, 90, 4000))
    speed = after(4000, 349.35 - LINE)
    for _ in range(3):
        speed = after(0.7 * speed, 2 * 349.35)
    assert [kind for _, kind, _ in shot.motion["impacts"]] == ["frame"] * 4
    assert resting_striker(shot) == approx([0, -349.35 + (0.7 * speed) ** 2 / (2 * A)])


def test_a_full_hit_shares_the_speed_by_mass_and_restitution():
    shot = simulate((white(0, 0),), Strike(0, 90, 700))
    speed = after(700, -LINE - TOUCHING)
    assert shot.coins[0].y == approx((TAKEN * speed) ** 2 / (2 * A))
    assert resting_striker(shot) == approx([0, -TOUCHING + (KEPT * speed) ** 2 / (2 * A)])
    assert shot.stroke == Stroke()


@pytest.mark.parametrize("cut", [10, 30, 60, 89])
def test_a_cut_sends_the_coin_along_the_line_of_centres(cut):
    sin, cos = math.sin(math.radians(cut)), math.cos(math.radians(cut))
    shot = simulate((white(TOUCHING * sin, 0),), Strike(0, 90, 700))
    speed = after(700, -LINE - TOUCHING * cos)
    taken, lost = TAKEN * speed * cos, (1 - KEPT) * speed * cos
    assert segments(shot, 1)[0][3:] == approx([taken * sin, taken * cos])
    assert segments(shot)[1][3:] == approx([-lost * sin, speed - lost * cos])


@pytest.mark.parametrize(("aside", "touched"), [(TOUCHING - 1e-6, True), (TOUCHING + 1e-6, False)])
def test_a_nanometre_decides_between_a_graze_and_a_miss(aside, touched):
    assert simulate((white(aside, 0),), Strike(0, 90, 700)).touched is touched


def test_a_coin_passes_on_nineteen_twentieths_of_its_speed_to_another():
    shot = simulate((white(0, -200), white(0, 0)), Strike(0, 90, 500))
    speed = after(TAKEN * after(500, -200 - LINE - TOUCHING), 200 - 31)
    assert segments(shot, 2)[0][3:] == approx([0, 0.95 * speed])
    assert segments(shot, 1)[1][3:] == approx([0, 0.05 * speed])


def test_a_coin_back_from_the_frame_meets_the_striker_that_follows_it():
    shot = simulate((white(0, 200),), Strike(0, 90, 1500))
    hit = after(1500, 200 - TOUCHING - LINE)
    at_frame = after(TAKEN * hit, 154.5)
    away = (TAKEN * hit - at_frame) / A
    gap = 154.5 - (KEPT * hit * away - A * away**2 / 2)
    closing = 0.7 * at_frame + KEPT * hit - A * away
    # Both are slowing, so the gap closes at twice the deceleration.
    meeting = math.sqrt(closing**2 - 4 * A * gap)
    time = (1500 - hit) / A + away + (closing - meeting) / (2 * A)
    assert shot.motion["impacts"][2] == [approx(time, abs=1e-9), "disc", approx(meeting)]


@pytest.mark.parametrize(("extra", "pocketed"), [(0.001, ("striker",)), (-0.001, ())])
def test_a_disc_drops_once_its_centre_is_over_the_hole(extra, pocketed):
    run = math.hypot(347.75, 347.75 - LINE) - 22.25 + extra
    assert simulate((), at_the_pocket(math.sqrt(2 * A * run))).pocketed == pocketed


def test_no_speed_carries_a_disc_across_a_pocket():
    shot = simulate((), at_the_pocket(4000))
    assert shot.motion["paths"][0]["pocket"] == [shot.motion["duration"], 347.75, 347.75]


def test_the_stroke_counts_what_fell_and_the_rest_keep_their_order():
    queen = Coin(Piece.QUEEN, 347.75 / 2, (347.75 + LINE) / 2)
    others = (white(-100, 0), Coin(Piece.BLACK, -200, 0))
    shot = simulate((others[0], queen, others[1]), at_the_pocket(3000))
    assert shot.pocketed == ("queen", "striker")
    assert shot.stroke == Stroke(queen=True, striker=True)
    assert shot.coins == others
    assert [path["coin"] for path in shot.motion["paths"]] == [None, 1]


def test_a_striker_that_touches_a_coin_hits_it_at_once_or_leaves_it_be():
    coins = (white(0, LINE + TOUCHING),)
    assert simulate(coins, Strike(0, 90, 100)).motion["impacts"][0][0] == approx(0, abs=1e-12)
    assert not simulate(coins, Strike(0, 270, 100)).touched


def test_headings_are_as_good_as_the_library_s_and_exact_at_right_angles():
    for angle in np.linspace(-720, 720, 1001).tolist():
        radians = math.radians(angle)
        assert heading.py_func(angle) == approx((math.cos(radians), math.sin(radians)), abs=3e-15)
    assert [heading.py_func(angle) for angle in (0, 90, 180, -90)] == [
        (1, 0),
        (0, 1),
        (-1, 0),
        (0, -1),
    ]
