import pytest

from scoring.laws import NoRoom, Stroke, rule
from tests.laws.table import BLACK, WHITE, at, pair, reads


@pytest.mark.parametrize(
    ("white", "stroke", "placed", "owed"),
    [
        (9, Stroke(striker=True), 0, 1),
        (9, Stroke(striker=True, improper=True), 0, 2),
        (8, Stroke(striker=True, improper=True), 1, 1),
        (9, Stroke(white=2, striker=True), 2, 1),
    ],
)
def test_what_cannot_be_paid_stays_owed(white, stroke, placed, owed):
    ruling = rule(at(white), stroke)
    assert (ruling.after.men.white, ruling.place.white) == (9, placed)
    assert pair(ruling.after.owed) == (owed, 0)
    assert "72c" in ruling.laws


@pytest.mark.parametrize(
    ("owed", "pocketed", "men", "placed", "left"),
    [(1, 1, 9, 1, 0), (2, 1, 9, 1, 1), (1, 3, 7, 1, 0), (2, 2, 9, 2, 0)],
)
def test_men_that_go_straight_to_pay_a_debt_keep_the_turn(owed, pocketed, men, placed, left):
    ruling = rule(at(9, owed=(owed, 0)), Stroke(white=pocketed))
    after = ruling.after
    assert (after.men.white, ruling.place.white, after.owed.white) == (men, placed, left)
    assert after.turn is WHITE
    assert ruling.laws == ("48", "78", "83")


def test_a_debt_is_collected_when_the_other_side_pockets_that_colour():
    ruling = rule(at(5, 9, owed=(0, 2)), Stroke(black=1))
    assert (pair(ruling.place), pair(ruling.after.owed)) == ((0, 1), (0, 1))
    assert ruling.after.turn is BLACK


def test_a_debt_waits_while_nothing_of_its_colour_falls():
    ruling = rule(at(9, owed=(1, 0)), Stroke(black=1))
    assert (pair(ruling.place), pair(ruling.after.owed)) == ((0, 0), (1, 0))
    assert "78" not in ruling.laws


def test_men_that_come_back_for_a_fault_pay_no_debt():
    ruling = rule(at(9, owed=(1, 0)), Stroke(white=1, striker=True))
    assert (ruling.place.white, ruling.after.owed.white) == (1, 2)


def test_one_sides_debt_never_cancels_the_others():
    assert pair(rule(at(9, 9, owed=(0, 1)), Stroke(striker=True)).after.owed) == (1, 1)


def test_one_stroke_can_make_both_sides_place():
    ruling = rule(at(5, 9, owed=(0, 1)), Stroke(black=1, striker=True))
    assert (pair(ruling.place), pair(ruling.after.men)) == ((1, 1), (6, 9))


def test_with_no_room_a_man_waits_until_the_next_stroke_is_over():
    placing = rule(at(5, 4), Stroke(striker=True)).after
    waiting = rule(placing, NoRoom(WHITE))
    assert (waiting.after.men.white, waiting.after.owed.white) == (5, 1)
    assert waiting.laws == ("79", "81")
    assert reads(waiting, "waits for room")

    ruling = rule(waiting.after, Stroke())
    assert (ruling.place.white, ruling.after.men.white, ruling.after.owed.white) == (1, 6, 0)


def test_there_may_be_no_room_for_any_of_the_men_that_come_back():
    position = rule(at(5, 4), Stroke(white=2, striker=True)).after
    for _ in range(3):
        position = rule(position, NoRoom(WHITE)).after
    assert (position.men.white, position.owed.white) == (3, 3)


def test_debts_die_with_the_board():
    ruling = rule(at(1, 9, "white", owed=(0, 2)), Stroke(white=1))
    assert (pair(ruling.after.owed), ruling.result.points.white) == ((0, 0), 12)
    assert "55" in ruling.laws
