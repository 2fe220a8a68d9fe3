import pytest

from scoring.laws import ImpossiblePositionError, Options, Stroke, describe, rule
from tests.laws.table import BLACK, WHITE, at, won

NO_COVER = Options(queen_needs_cover=False)
QUEEN = Stroke(queen=True)


@pytest.mark.parametrize(
    ("before", "stroke"), [(at(), QUEEN), (at(9, 9), Stroke(white=1, queen=True))]
)
def test_the_queen_is_at_once_the_movers(before, stroke):
    ruling = rule(before, stroke, NO_COVER)
    assert (ruling.after.queen, ruling.after.turn) == ("white", WHITE)
    assert describe(before, stroke, ruling).do == "White has the queen and plays on."
    assert rule(before, stroke).after.queen == "pending"


def test_she_stays_in_after_a_miss_and_scores():
    after = rule(rule(at(1, 4), QUEEN, NO_COVER).after, Stroke(), NO_COVER).after
    assert (after.queen, after.turn) == ("white", BLACK)
    assert won(rule(after.passed(), Stroke(white=1), NO_COVER)) == (WHITE, 7, 0)


@pytest.mark.parametrize(
    ("before", "stroke"),
    [
        (at(9, 4), QUEEN),
        (at(9, 4, owed=(1, 0), opened=(True, True)), QUEEN),
        (at(), Stroke(queen=True, striker=True)),
        (at(), Stroke(queen=True, improper=True)),
    ],
)
def test_she_still_has_to_be_pocketed_lawfully(before, stroke):
    ruling = rule(before, stroke, NO_COVER)
    assert (ruling, ruling.after.queen) == (rule(before, stroke), "board")


def test_she_never_awaits_cover():
    with pytest.raises(ImpossiblePositionError, match="needs no cover"):
        rule(at(queen="pending"), Stroke(), NO_COVER)
