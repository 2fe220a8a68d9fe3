import pytest

from simulator.physics import striker_spots


def press(board, *keys):
    for key in keys:
        board.page.keyboard.press(key)
    return board.told("aims")[-1]


def test_keys_slide_aim_and_set_the_power_and_a_tap_on_space_strikes(board):
    board.aim()
    aim = press(board, "ArrowRight", "ArrowRight", "ArrowLeft", "q", "a", "a", "e", "w", "w", "s")
    assert aim == pytest.approx({"x": 8, "angle": 94, "power": 0.55, "legal": True})
    aim = press(board, "Shift+ArrowLeft", "Shift+D", "Shift+S")
    assert aim == pytest.approx({"x": 7, "angle": 93.9, "power": 0.54, "legal": True})
    press(board, "Space")
    [strike] = board.told("strikes")
    assert (strike["x"], strike["angle"]) == pytest.approx((7, 93.9))
    assert board.page.evaluate("scrollY") == 0


def test_holding_space_swings_the_power_up_and_down_until_it_is_released(board):
    board.aim()
    board.page.keyboard.down("Space")
    board.page.wait_for_function(
        "() => told.aims.some(({power}) => power > 0.7) && told.aims.at(-1).power < 0.7"
    )
    assert board.told("strikes") == []
    board.page.keyboard.up("Space")
    assert len(board.told("strikes")) == 1


def test_escape_cancels_a_held_space(board):
    board.aim()
    board.page.keyboard.down("Space")
    board.page.wait_for_function("() => told.aims.at(-1).power !== told.aims[0].power")
    press(board, "Escape")
    board.page.keyboard.up("Space")
    assert board.told("strikes") == []
    assert board.told("aims")[-1]["power"] == pytest.approx(0.5)


def test_arrows_follow_the_screen_when_the_striker_is_at_the_far_side(board):
    board.aim(top=True)
    press(board, "ArrowRight")
    assert board.read("striker")["x"] == 8


def test_fine_steps_cross_the_gap_to_a_base_circle_and_back(board):
    spots = striker_spots((), "icf")
    board.aim(spots=spots)
    board.call("slide", spots[1][1])
    assert press(board, "Shift+ArrowRight")["x"] == spots[2][0]
    assert press(board, "Shift+ArrowLeft")["x"] == spots[1][1]


def test_a_text_field_keeps_its_keys(board):
    board.aim()
    field = board.page.get_by_label("Name")
    field.press_sequentially("wade q")
    assert field.input_value() == "wade q"
    assert (len(board.told("aims")), board.told("strikes")) == (1, [])


@pytest.mark.parametrize(("control", "key"), [("button", "Space"), ("[type=range]", "ArrowLeft")])
def test_a_control_keeps_only_the_keys_that_it_uses(board, control, key):
    board.aim()
    board.page.locator(control).focus()
    aim = press(board, key, "q")
    assert (aim["x"], aim["angle"], board.told("strikes")) == (0, 92, [])


def test_keys_do_nothing_behind_a_dialog(board):
    board.aim()
    board.page.locator("dialog").evaluate("dialog => dialog.showModal()")
    assert press(board, "q", "Space")["angle"] == 90
    assert board.told("strikes") == []
