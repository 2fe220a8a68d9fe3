import pytest

from scoring.laws import Forfeit, rule
from tests.laws.table import BLACK, ROSETTE, WHITE, at, pair, reads, won

OURS = ["A forfeit also gives"]


@pytest.mark.parametrize("turn", [WHITE, BLACK])
@pytest.mark.parametrize(
    ("queen", "at_21", "marked"),
    [("board", 8, []), ("pending", 8, OURS), ("black", 8, OURS), ("white", 5, [])],
)
def test_a_forfeit_gives_the_offenders_men_and_any_queen_not_theirs(turn, queen, at_21, marked):
    early = rule(at(5, 4, queen, turn=turn, score=(24, 21)), Forfeit(WHITE))
    late = rule(at(5, 4, queen, turn=turn, score=(0, 22)), Forfeit(WHITE))
    assert (won(early), won(late)) == ((BLACK, at_21, 0), (BLACK, 5, 0))
    assert "54" not in early.laws
    assert ("54" in late.laws) is (at_21 != 5)
    assert reads(early, *marked)


@pytest.mark.parametrize(
    ("what", "laws"),
    [
        ("out_of_turn", ("51",)),
        ("left_seat", ("91",)),
        ("during_appeal", ("121b",)),
        ("scattered", ("126b",)),
        (None, ("51", "91", "121b", "126b")),
    ],
)
def test_a_forfeit_cites_the_law_that_was_broken(what, laws):
    assert rule(at(), Forfeit(BLACK, what)).laws == laws


def test_a_forfeit_before_the_break_is_worth_twelve():
    assert won(rule(ROSETTE, Forfeit(BLACK))) == (WHITE, 12, 0)


def test_men_owed_add_nothing_to_a_forfeit():
    ruling = rule(at(9, 4, owed=(2, 0)), Forfeit(WHITE))
    assert (won(ruling), pair(ruling.after.owed)) == ((BLACK, 12, 0), (0, 0))
