import pytest

from simulator.physics import Coin, geometry, striker_spots
from tests.browser.board.gestures import (
    Finger,
    Mouse,
    drag,
    flick,
    holding,
    shifted,
    to_client,
    touch_flick,
)
from tests.browser.board.harness import coin

LINE = geometry.STRIKER_Y
END = geometry.STRIKER_MAX_X


def striker(board):
    return to_client(board.page, board.read("striker"))


def on_line(board, x):
    return to_client(board.page, {"x": x, "y": LINE})


@pytest.mark.parametrize("tilted", [False, True])
@pytest.mark.parametrize(("top", "facing"), [(False, False), (True, True), (True, False)])
def test_a_mouse_makes_the_strike_that_it_means_from_any_seat_and_view(board, tilted, top, facing):
    board.call("configure", {"tilted": tilted})
    board.call("face", facing)
    board.aim(top=top)
    strike = {"x": -140, "angle": 52, "speed": 2100}
    flick(board.page, strike)
    assert board.told("strikes") == [pytest.approx(strike, rel=1e-3)]


def test_a_finger_makes_the_strike_that_it_means_and_never_scrolls(phone_board):
    phone_board.page.evaluate("scrollTo(0, 15)")
    phone_board.aim()
    strike = {"x": 90, "angle": 110, "speed": 3000}
    touch_flick(phone_board.page, strike)
    assert phone_board.told("strikes") == [pytest.approx(strike, rel=1e-2)]
    assert phone_board.page.evaluate("scrollY") == 15


def test_the_striker_flies_away_from_a_slingshot_pull(board):
    board.aim()
    start = striker(board)
    drag(Mouse(board.page), shifted(start, 5), shifted(start, -20, 20), shifted(start, -80, 80))
    [strike] = board.told("strikes")
    assert (strike["x"], strike["angle"]) == pytest.approx((0, 45), abs=0.01)


@pytest.mark.parametrize("x", [0, END])
def test_full_power_is_within_a_phones_screen(phone_board, x):
    phone_board.aim()
    phone_board.call("slide", x)
    start = striker(phone_board)
    drag(Finger(phone_board.page), start, shifted(start, y=30), {"x": 352, "y": start["y"] + 60})
    assert phone_board.told("strikes")[0]["speed"] == geometry.MAX_SPEED


def test_a_short_pull_is_a_touch_that_moves_the_striker_less_than_its_width(phone_board):
    phone_board.aim()
    start = striker(phone_board)
    drag(Finger(phone_board.page), start, shifted(start, y=24))
    speed = phone_board.told("strikes")[0]["speed"]
    assert 0 < speed**2 / (2 * geometry.DECELERATION) < 2 * geometry.STRIKER_RADIUS


@pytest.mark.parametrize(
    "pull", [[10], [90, 4], [90, -90]], ids=["tiny", "slid back", "slid back and beyond"]
)
def test_a_slack_pull_does_not_strike(board, pull):
    board.aim()
    start = striker(board)
    drag(Mouse(board.page), start, *(shifted(start, y=y) for y in pull))
    assert (board.state, board.told("strikes")) == ("aiming", [])


def test_escape_cancels_a_pull(board):
    board.aim()
    start, mouse = striker(board), Mouse(board.page)
    with holding(mouse, start, shifted(start, y=90)):
        board.page.keyboard.press("Escape")
        mouse.move(shifted(start, y=100))
    assert (board.state, board.told("strikes")) == ("aiming", [])


def test_a_touch_that_the_system_takes_away_does_not_strike(phone_board):
    phone_board.aim()
    start, finger = striker(phone_board), Finger(phone_board.page)
    finger.press(start)
    finger.move(shifted(start, y=90))
    finger.send("touchCancel")
    assert phone_board.told("strikes") == []
    drag(finger, start, shifted(start, y=90))
    assert len(phone_board.told("strikes")) == 1


@pytest.mark.parametrize(("backward", "angle"), [(False, geometry.MIN_ANGLE), (True, 345)])
def test_the_aim_stops_short_of_sideways_unless_backward_is_allowed(board, backward, angle):
    board.aim(backward=backward)
    flick(board.page, {"x": 0, "angle": -15, "speed": 900})
    assert board.told("strikes")[0]["angle"] == pytest.approx(angle, abs=0.01)


def test_a_striker_on_a_coin_is_ringed_in_red_and_will_not_shoot(board):
    board.call("show", [coin("white", 100, LINE)])
    board.aim(spots=striker_spots((Coin("white", 100, LINE),), "classic"))
    flick(board.page, {"x": 100, "angle": 90, "speed": 900})
    assert (board.told("strikes"), board.told("blocked")) == ([], 1)
    assert board.told("aims")[-1]["legal"] is False
    red, green, _, _ = board.colour_at(100, LINE + geometry.STRIKER_RADIUS + 5)
    assert red > 180 > 80 > green


def test_the_striker_starts_on_a_legal_spot(board):
    board.aim(spots=[[-END, -60], [40, END]])
    assert board.read("striker") == {"x": 40, "y": LINE}


def test_the_striker_snaps_wholly_on_or_off_a_base_circle(board):
    spots = striker_spots((), "icf")
    board.aim(spots=spots)
    drag(Mouse(board.page), striker(board), on_line(board, 210))
    assert board.read("striker")["x"] == spots[2][0]
    board.call("slide", 190)
    assert board.read("striker")["x"] == spots[1][1]


def test_a_tap_on_the_line_brings_the_striker(phone_board):
    phone_board.aim()
    drag(Finger(phone_board.page), on_line(phone_board, -150))
    assert phone_board.read("striker")["x"] == pytest.approx(-150, abs=2)


def test_a_board_at_rest_takes_no_input(board):
    board.aim()
    start = striker(board)
    with holding(Mouse(board.page), start, shifted(start, y=90)):
        board.call("rest")
    drag(Mouse(board.page), start, shifted(start, y=90))
    board.page.keyboard.press("Space")
    assert (board.state, board.told("strikes")) == ("idle", [])
