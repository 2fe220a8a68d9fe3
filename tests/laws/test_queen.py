import pytest

from scoring.laws import Piece, Stroke, rule
from tests.laws.table import BLACK, WHITE, at, reads

OWING = at(9, owed=(1, 0))
ALL_BACK = at(9, opened=(True, True))
FAULTS = {"striker": True, "improper": True}

# Before, the stroke; then the queen, turn, white men, white's debt, deciding Law, our reading.
POCKETED = [
    (at(5), {"improper": True}, "board", BLACK, 6, 0, "64b", None),
    (at(5), {"white": 1, "improper": True}, "board", BLACK, 6, 0, "64b", None),
    (at(5), {"white": 1, **FAULTS}, "board", BLACK, 7, 0, "98b", None),
    (at(5), FAULTS, "board", BLACK, 7, 0, "99b", None),
    (OWING, {"white": 1, "improper": True}, "board", BLACK, 9, 2, "64b", None),
    (OWING, {}, "board", BLACK, 9, 1, "95b", None),
    (OWING, {"striker": True}, "board", BLACK, 9, 2, "95b", None),
    (OWING, {"white": 3}, "board", BLACK, 7, 0, "95b", "A debt bars"),
    (OWING, {"white": 1, "striker": True}, "board", BLACK, 9, 2, "95b", "A debt bars"),
    (at(5), {"white": 1, "striker": True}, "board", WHITE, 6, 0, "98a", None),
    (at(9), {"white": 1, "striker": True}, "board", WHITE, 9, 1, "98a", "all nine"),
    (at(9), {"striker": True}, "board", BLACK, 9, 1, "95d", None),
    (ALL_BACK, {"striker": True}, "board", BLACK, 9, 1, "95d", None),
    (at(8), {"striker": True}, "board", WHITE, 9, 0, "99a", None),
    (at(5), {"black": 1, "striker": True}, "board", WHITE, 6, 0, "99a", None),
    (at(9), {}, "board", BLACK, 9, 0, "95a", None),
    (at(9), {"black": 1}, "board", BLACK, 9, 0, "95a", None),
    (at(8), {}, "pending", WHITE, 8, 0, "92", None),
    (at(8), {"black": 1}, "pending", WHITE, 8, 0, "92", None),
    (ALL_BACK, {}, "pending", WHITE, 9, 0, "92", None),
    (at(9), {"white": 1}, "pending", WHITE, 8, 0, "97b", None),
    (ALL_BACK, {"white": 1}, "pending", WHITE, 8, 0, "97b", None),
    (at(9), {"white": 2}, "white", WHITE, 7, 0, "97a", None),
    (at(8), {"white": 1}, "white", WHITE, 7, 0, "97a", None),
    (at(5, 9, owed=(0, 1)), {"white": 1}, "white", WHITE, 4, 0, "97a", None),
]

# From five white men: the stroke; then the queen, turn, white men, deciding Law.
AWAITING = [
    (Stroke(improper=True), "board", BLACK, 6, "64"),
    (Stroke(white=1, improper=True), "board", BLACK, 6, "64"),
    (Stroke(**FAULTS), "board", BLACK, 7, "100b"),
    (Stroke(white=1, **FAULTS), "board", BLACK, 7, "101b"),
    (Stroke(white=1, striker=True), "pending", WHITE, 6, "101a"),
    (Stroke(striker=True), "board", BLACK, 6, "100a"),
    (Stroke(black=1, striker=True), "board", BLACK, 6, "100a"),
    (Stroke(white=1), "white", WHITE, 4, "96"),
    (Stroke(white=2, black=1), "white", WHITE, 3, "96"),
    (Stroke(), "board", BLACK, 5, "96"),
    (Stroke(black=1), "board", BLACK, 5, "96"),
]


def assert_she_goes_to_the_centre_only_if_back(ruling):
    back = ruling.after.queen == "board"
    assert ruling.centre == ((Piece.QUEEN,) if back else ())
    assert ({"93", "94"} <= set(ruling.laws)) is back


@pytest.mark.parametrize(
    ("before", "stroke", "queen", "turn", "men", "owed", "law", "reading"), POCKETED
)
def test_she_is_pocketed_in_this_stroke(before, stroke, queen, turn, men, owed, law, reading):
    ruling = rule(before, Stroke(queen=True, **stroke))
    after = ruling.after
    assert (after.queen, after.turn, after.men.white, after.owed.white) == (queen, turn, men, owed)
    assert ruling.laws[0] == law
    assert reads(ruling, *filter(None, [reading]))
    assert_she_goes_to_the_centre_only_if_back(ruling)


@pytest.mark.parametrize(("stroke", "queen", "turn", "men", "law"), AWAITING)
def test_she_awaits_cover(stroke, queen, turn, men, law):
    ruling = rule(at(5, 4, "pending", struck=True), stroke)
    assert (ruling.after.queen, ruling.after.turn, ruling.after.men.white) == (queen, turn, men)
    assert ruling.laws[0] == law
    assert reads(ruling)
    assert_she_goes_to_the_centre_only_if_back(ruling)


def test_an_own_man_pocketed_by_the_opponent_earns_the_right_to_her():
    position = rule(at(9, 9, turn=BLACK), Stroke(white=1)).after
    assert rule(position, Stroke(queen=True)).after.queen == "pending"


def test_a_man_that_goes_straight_to_pay_a_debt_still_covers_her():
    after = rule(at(9, 4, "pending", owed=(1, 0), opened=(True, True)), Stroke(white=1)).after
    assert (after.queen, after.men.white, after.owed.white) == ("white", 9, 0)
