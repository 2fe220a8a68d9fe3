from dataclasses import replace

import pytest

from scoring.laws import Options, Stroke, describe, rule
from scoring.laws.options import LastMan
from tests.laws.table import BLACK, WHITE, at, won

LOSES = Options(queen_with_last_man=LastMan.LOSES)
TOGETHER = Stroke(white=1, queen=True)


def test_by_the_laws_the_last_man_covers_her_and_wins():
    assert won(rule(at(1, 4), TOGETHER)) == (WHITE, 7, 0)
    assert won(rule(at(1, 1), replace(TOGETHER, black=1))) == (WHITE, 3, 0)


@pytest.mark.parametrize(("score", "award"), [(21, 3), (22, 1)])
@pytest.mark.parametrize("black", [0, 1])
@pytest.mark.parametrize("striker", [False, True])
@pytest.mark.parametrize("improper", [False, True])
def test_the_house_rule_treats_her_as_left_on_the_board(score, award, black, striker, improper):
    before = at(1, 1, score=(0, score))
    stroke = Stroke(1, black, True, striker, improper)
    ruling = rule(before, stroke, LOSES)
    assert won(ruling) == (BLACK, award, striker + improper)
    assert ruling.laws == rule(before, replace(stroke, queen=False)).laws
    assert describe(before, stroke, ruling).why.startswith("House rule")


@pytest.mark.parametrize(
    ("before", "stroke"),
    [
        (at(1, 4, "pending"), Stroke(white=1)),
        (at(2, 4), TOGETHER),
        (at(5, 1), Stroke(black=1, queen=True)),
        (at(1, 4, owed=(1, 0)), TOGETHER),
    ],
)
def test_the_house_rule_changes_no_other_stroke(before, stroke):
    assert rule(before, stroke, LOSES) == rule(before, stroke)
