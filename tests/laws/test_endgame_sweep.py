"""Every stroke in every small endgame, against a second copy of the table of finishes."""

from itertools import product

import pytest

from scoring.laws import ByColour, Stroke, rule
from tests.laws.table import BLACK, WHITE, at, won

ANY, PROPER, FAULTY = (False, True), (False,), (True,)
UNCOVERED = ("in now", "pending")

# White is the mover. Gone (white, black), queen, stroke, winner, points; the first fit decides.
TABLE = [
    ((True, False), ("board",), ANY, BLACK, "A"),
    ((True, False), (*UNCOVERED, "white", "black"), FAULTY, None, ""),
    ((True, False), (*UNCOVERED, "white"), PROPER, WHITE, "men + Q"),
    ((True, False), ("black",), PROPER, WHITE, "men"),
    ((False, True), ("board", *UNCOVERED, "black"), ANY, BLACK, "men + Q"),
    ((False, True), ("white",), ANY, BLACK, "men"),
    ((True, True), ("board",), ANY, BLACK, "A"),
    ((True, True), (*UNCOVERED, "white"), PROPER, WHITE, "A"),
    ((True, True), (*UNCOVERED, "black"), FAULTY, BLACK, "A"),
    ((True, True), ("white",), FAULTY, BLACK, "1"),
    ((True, True), ("black",), PROPER, WHITE, "1"),
]


def by_the_table(before, stroke, queen):
    left = ByColour(before.men.white - stroke.white, before.men.black - stroke.black)
    gone = tuple(left[colour] == before.owed[colour] == 0 for colour in (WHITE, BLACK))
    faults = stroke.striker + stroke.improper
    fitting = (
        row[3:] for row in TABLE if gone == row[0] and queen in row[1] and (faults > 0) in row[2]
    )
    winner, formula = next(fitting, (None, ""))
    if winner is None:
        return None
    late = before.score[winner] >= 22
    terms = {"men": left[winner.other], "Q": 0 if late else 3, "A": 1 if late else 3, "1": 1}
    return winner, max(sum(terms[term] for term in formula.split(" + ")), 1), faults


@pytest.mark.parametrize("score", [(21, 22), (22, 21)])
@pytest.mark.parametrize("queen", ["board", "in now", "pending", "white", "black"])
def test_every_small_endgame_is_ruled_as_the_table_says(queen, score):
    her = "board" if queen == "in now" else queen
    for white, black, owed in product((1, 2, 3), (1, 2, 3), product((0, 1), repeat=2)):
        before = at(white, black, her, owed=owed, score=score)
        for own, theirs, striker, improper in product(range(white + 1), range(black + 1), ANY, ANY):
            stroke = Stroke(own, theirs, queen == "in now", striker, improper)
            ruling = rule(before, stroke)
            expected = by_the_table(before, stroke, queen)
            assert (ruling.result and won(ruling)) == expected, (before, stroke)
            if expected is None:
                ruling.after.check()
