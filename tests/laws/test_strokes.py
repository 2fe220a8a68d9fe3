import pytest

from scoring.laws import Stroke, rule
from tests.laws.table import BLACK, WHITE, at, pair, reads

# From five white and four black: the stroke, men after, white men placed, turn, deciding Law.
ROWS = [
    (Stroke(white=1), (4, 4), 0, WHITE, "48"),
    (Stroke(white=3, black=2), (2, 2), 0, WHITE, "48"),
    (Stroke(), (5, 4), 0, BLACK, "48"),
    (Stroke(black=2), (5, 2), 0, BLACK, "48"),
    (Stroke(striker=True), (6, 4), 1, BLACK, "72a"),
    (Stroke(black=1, striker=True), (6, 3), 1, BLACK, "74"),
    (Stroke(white=2, striker=True), (6, 4), 3, WHITE, "73"),
    (Stroke(white=1, black=2, striker=True), (6, 2), 2, WHITE, "75"),
    (Stroke(improper=True), (6, 4), 1, BLACK, "64"),
    (Stroke(black=1, improper=True), (6, 3), 1, BLACK, "76"),
    (Stroke(white=2, improper=True), (6, 4), 3, BLACK, "77a"),
    (Stroke(white=1, black=1, improper=True), (6, 3), 2, BLACK, "77a"),
    (Stroke(striker=True, improper=True), (7, 4), 2, BLACK, "72b"),
    (Stroke(black=1, striker=True, improper=True), (7, 3), 2, BLACK, "72b"),
    (Stroke(white=2, striker=True, improper=True), (7, 4), 4, BLACK, "77b"),
]


@pytest.mark.parametrize("queen", ["board", "white", "black"])
@pytest.mark.parametrize(("stroke", "men", "placed", "turn", "law"), ROWS)
def test_a_stroke_that_does_not_end_the_board(stroke, men, placed, turn, law, queen):
    ruling = rule(at(5, 4, queen), stroke)
    after = ruling.after
    assert (pair(after.men), pair(ruling.place), after.turn) == (men, (placed, 0), turn)
    assert (after.queen, pair(after.owed), ruling.centre) == (queen, (0, 0), ())
    assert ruling.result is None
    assert ruling.laws[0] == law
    assert reads(ruling)


def test_only_the_opponents_men_also_cites_the_law_on_continuing_a_turn():
    assert rule(at(), Stroke(black=1)).laws == ("48", "125")


def test_a_turn_that_goes_on_has_been_struck_in_and_a_new_one_has_not():
    assert rule(at(), Stroke(white=1)).after.struck
    assert not rule(at(struck=True), Stroke()).after.struck


def test_a_colour_is_opened_whoever_pockets_it_and_even_if_the_man_comes_back():
    assert pair(rule(at(9, 9), Stroke(black=1)).after.opened) == (False, True)
    assert pair(rule(at(9, 9), Stroke(white=1, striker=True)).after.opened) == (True, False)
