from itertools import pairwise

import pytest

from simulator.physics import geometry
from tests.browser.board.gestures import flick
from tests.browser.board.harness import ROSETTE, coin

TOUCHING = geometry.STRIKER_RADIUS + geometry.COIN_RADIUS
BREAK = {"x": 40, "angle": 98, "speed": 3600}
TAP = {"x": 0, "angle": 90, "speed": 400}
NEAR = coin("white", 0, -180)

FOLLOW = """async (motion) => {
  const trail = [];
  const played = board.play(motion);
  for (; board.striker; await new Promise(requestAnimationFrame)) trail.push(board.striker.y);
  await played;
  return trail;
}"""

COUNT_CLICKS = """() => {
  window.gains = [];
  window.GainNode = class extends GainNode {
    constructor(audio, options) { super(audio, options); gains.push(options.gain); }
  };
}"""


def test_a_played_break_leaves_the_coins_where_the_server_says(board):
    board.call("show", [*ROSETTE[1:], coin("queen", 300, 300)])
    shot = board.simulate(BREAK)
    board.call("play", shot)
    assert board.read("coins") == [pytest.approx(left, abs=1e-3) for left in shot["coins"]]
    assert (board.state, board.read("striker")) == ("idle", None)


def test_a_pocketed_coin_leaves_the_board(board):
    board.call("show", [coin("white", -300, -312), coin("black", 0, 0)])
    shot = board.simulate({"x": -219.1, "angle": 216.3, "speed": 500})
    assert shot["pocketed"] == ["white"]
    board.call("play", shot)
    assert board.read("coins") == [coin("black", 0, 0)]


def test_a_launched_striker_waits_at_its_first_contact_and_goes_on_from_there(board):
    board.call("show", [NEAR])
    board.aim()
    flick(board.page, TAP)
    contact = NEAR["y"] - TOUCHING
    board.page.wait_for_function("(y) => Math.abs(board.striker.y - y) < 1e-3", arg=contact)
    board.page.keyboard.press("Space")
    [strike] = board.told("strikes")
    assert board.state == "launched"
    trail = board.page.evaluate(FOLLOW, board.simulate(strike))
    assert trail[0] == pytest.approx(contact, abs=1e-3)
    assert trail == sorted(trail)
    assert trail[-1] > contact + 10


def test_a_refused_striker_comes_back_to_be_struck_again(board):
    board.aim()
    flick(board.page, BREAK)
    board.call("recall")
    assert board.read("striker") == pytest.approx({"x": 40, "y": geometry.STRIKER_Y}, abs=0.1)
    board.page.keyboard.press("Space")
    first, second = board.told("strikes")
    assert first == second


def test_promises_settle_in_a_tab_that_gets_no_frames(lively_board):
    board = lively_board
    board.page.evaluate("() => { window.requestAnimationFrame = () => 0; }")
    board.call("show", [NEAR])
    board.call("face", True)
    board.call("perform", {"top": False, "strike": TAP})
    shot = board.simulate(TAP)
    board.call("play", shot)
    assert board.read("coins") == [pytest.approx(shot["coins"][0])]


def test_the_computer_is_seen_to_slide_to_its_spot(lively_board):
    trail = lively_board.page.evaluate(
        """async (strike) => {
          const trail = [];
          let done = false;
          board.perform({ top: true, strike }).then(() => (done = true));
          for (; !done; await new Promise(requestAnimationFrame)) trail.push(board.striker.x);
          return trail;
        }""",
        BREAK,
    )
    assert trail[0] == 0
    assert all(before >= after for before, after in pairwise(trail))
    assert lively_board.read("striker") == {"x": -40, "y": -geometry.STRIKER_Y}
    assert lively_board.told("aims") == []


def test_space_plays_a_hint_exactly(board):
    board.call("show", ROSETTE)
    board.aim()
    board.call("hint", {"strike": BREAK, "motion": board.simulate(BREAK)})
    board.page.keyboard.press("Space")
    assert board.told("strikes") == [BREAK]


@pytest.mark.parametrize("sound", [True, False])
def test_a_harder_strike_clicks_louder_unless_sound_is_off(board, sound):
    board.page.evaluate(COUNT_CLICKS)
    board.call("configure", {"sound": sound})
    for speed in (300, 600, 3000):
        board.aim()
        flick(board.page, {**TAP, "speed": speed})
    gains = board.page.evaluate("gains")
    assert gains[-1] > 2 * gains[-2] if sound else gains == []
