import pytest

from scoring.laws import ByColour, Stroke, rule
from tests.laws.table import BLACK, WHITE, at, pair, reads, won

DEMAND = "Points on demand apply"


def finishing(gone, queen, faults, score=(0, 0)):
    """White's stroke. A side that does not finish keeps five white men, or four black."""
    white, black = gone in ("mover's", "both"), gone in ("opponent's", "both")
    before = at(
        1 if white else 5, 1 if black else 4, "board" if queen == "in now" else queen, score=score
    )
    stroke = Stroke(int(white), int(black), queen == "in now", "s" in faults, "i" in faults)
    return rule(before, stroke)


# Gone, queen, faults (striker, improper); winner, points at 21, at 22, deciding Law, readings.
ROWS = [
    ("mover's", "board", "", BLACK, 3, 1, "107", []),
    ("mover's", "board", "i", BLACK, 3, 1, "107", []),
    ("mover's", "board", "s", BLACK, 3, 1, "108", []),
    ("mover's", "board", "si", BLACK, 3, 1, "108", []),
    ("mover's", "in now", "", WHITE, 7, 4, "97a", []),
    ("mover's", "pending", "", WHITE, 7, 4, "52", []),
    ("mover's", "white", "", WHITE, 7, 4, "52", []),
    ("mover's", "black", "", WHITE, 4, 4, "52", []),
    ("opponent's", "board", "", BLACK, 8, 5, "106", []),
    ("opponent's", "board", "i", BLACK, 8, 5, "106", []),
    ("opponent's", "board", "s", BLACK, 8, 5, "111", []),
    ("opponent's", "board", "si", BLACK, 8, 5, "111", []),
    ("opponent's", "pending", "", BLACK, 8, 5, "103", []),
    ("opponent's", "pending", "i", BLACK, 8, 5, "103", []),
    ("opponent's", "pending", "s", BLACK, 8, 5, "103", [DEMAND]),
    ("opponent's", "in now", "", BLACK, 8, 5, "103", ["not yet covered"]),
    ("opponent's", "in now", "i", BLACK, 8, 5, "103", ["not yet covered"]),
    ("opponent's", "in now", "si", BLACK, 8, 5, "103", ["not yet covered", DEMAND]),
    ("opponent's", "black", "", BLACK, 8, 5, "52", []),
    ("opponent's", "black", "i", BLACK, 8, 5, "52", [DEMAND]),
    ("opponent's", "black", "s", BLACK, 8, 5, "52", [DEMAND]),
    ("opponent's", "white", "", BLACK, 5, 5, "52", []),
    ("opponent's", "white", "si", BLACK, 5, 5, "52", [DEMAND]),
    ("both", "board", "", BLACK, 3, 1, "105", []),
    ("both", "board", "i", BLACK, 3, 1, "105", []),
    ("both", "board", "s", BLACK, 3, 1, "105", ["striker falls too"]),
    ("both", "in now", "", WHITE, 3, 1, "104a", []),
    ("both", "pending", "", WHITE, 3, 1, "102a", []),
    ("both", "in now", "i", BLACK, 3, 1, "104b", []),
    ("both", "pending", "i", BLACK, 3, 1, "102b", []),
    ("both", "in now", "s", BLACK, 3, 1, "109", []),
    ("both", "in now", "si", BLACK, 3, 1, "109", []),
    ("both", "pending", "s", BLACK, 3, 1, "109", ["awaits cover"]),
    ("both", "white", "s", BLACK, 1, 1, "110", []),
    ("both", "white", "si", BLACK, 1, 1, "110", []),
    ("both", "white", "i", BLACK, 1, 1, "110", ["like a pocketed striker"]),
    ("both", "black", "s", BLACK, 3, 1, "112", []),
    ("both", "black", "i", BLACK, 3, 1, "112", ["like a pocketed striker"]),
    ("both", "white", "", WHITE, 3, 1, "52", ["after covering"]),
    ("both", "black", "", WHITE, 1, 1, "52", ["by one point"]),
]


@pytest.mark.parametrize(
    ("gone", "queen", "faults", "winner", "at_21", "at_22", "law", "marked"), ROWS
)
def test_a_stroke_that_ends_the_board(gone, queen, faults, winner, at_21, at_22, law, marked):
    # The loser's own 24 must change nothing.
    early = finishing(gone, queen, faults, pair(ByColour.of(winner, 21, 24)))
    late = finishing(gone, queen, faults, pair(ByColour.of(winner, 22, 0)))

    assert won(early) == (winner, at_21, len(faults))
    assert won(late) == (winner, at_22, len(faults))
    assert early.laws[0] == late.laws[0] == law
    assert "54" not in early.laws
    assert ("54" in late.laws) is (at_21 != at_22)
    assert reads(early, *marked)
    assert reads(late, *marked)


@pytest.mark.parametrize(
    ("queen", "faults", "her_after", "turn", "law"),
    [
        ("in now", "s", "board", WHITE, "98a"),
        ("in now", "i", "board", BLACK, "77a"),
        ("in now", "si", "board", BLACK, "98b"),
        ("pending", "s", "pending", WHITE, "101a"),
        ("pending", "i", "board", BLACK, "77a"),
        ("pending", "si", "board", BLACK, "101b"),
        ("white", "s", "white", WHITE, "73"),
        ("white", "i", "white", BLACK, "77a"),
        ("black", "s", "black", WHITE, "73"),
        ("black", "si", "black", BLACK, "77b"),
    ],
)
def test_a_last_man_that_falls_in_a_faulty_stroke_comes_back(queen, faults, her_after, turn, law):
    ruling = finishing("mover's", queen, faults)
    after = ruling.after
    assert ruling.result is None
    assert (after.men.white, after.queen, after.turn) == (1 + len(faults), her_after, turn)
    assert law in ruling.laws
    assert reads(ruling)


def test_the_men_that_count_are_those_left_when_the_stroke_comes_to_rest():
    assert won(rule(at(2, 6, "black"), Stroke(white=2, black=2))) == (WHITE, 4, 0)
    proper = rule(at(5, 1), Stroke(white=2, black=1))
    assert won(proper) == (BLACK, 6, 0)
    assert reads(proper)


def test_men_that_fell_in_an_offending_stroke_are_not_counted_back():
    ruling = rule(at(5, 1), Stroke(white=2, black=1, improper=True))
    assert won(ruling) == (BLACK, 6, 1)
    assert reads(ruling, "not counted back")


@pytest.mark.parametrize(
    ("before", "stroke"),
    [
        (at(1, 4, "white", owed=(1, 0)), Stroke(white=1)),
        (at(1, 4, owed=(1, 0)), Stroke(white=1)),
        (at(9, 4, owed=(1, 0)), Stroke(white=9)),
        (at(5, 1, owed=(0, 1)), Stroke(black=1)),
    ],
)
def test_a_side_that_owed_a_man_has_not_finished(before, stroke):
    ruling = rule(before, stroke)
    assert ruling.result is None
    assert (min(pair(ruling.after.men)), pair(ruling.after.owed)) == (1, (0, 0))
    assert reads(ruling, "owed a man")


def test_a_board_won_with_no_man_to_count_is_worth_one_point():
    ruling = rule(at(1, 1, "black", owed=(0, 1)), Stroke(white=1, black=1))
    assert won(ruling) == (WHITE, 1, 0)
    assert reads(ruling, "owed a man", "at least one point")
