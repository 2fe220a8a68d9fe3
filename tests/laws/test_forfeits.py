import pytest

from scoring.laws import Forfeit, rule
from tests.laws.table import BLACK, ROSETTE, WHITE, at, pair, reads, won

OURS = ["by scattering also scores"]


@pytest.mark.parametrize("turn", [WHITE, BLACK])
@pytest.mark.parametrize(
    ("what", "queen", "at_21", "marked"),
    [
        *(
            (what, queen, 8 if queen == "board" else 5, [])
            for what in (None, "out_of_turn", "left_seat", "during_appeal")
            for queen in ("board", "pending", "black", "white")
        ),
        ("scattered", "board", 8, []),
        ("scattered", "pending", 5, []),
        ("scattered", "black", 8, OURS),
        ("scattered", "white", 5, []),
    ],
)
def test_a_forfeit_gives_the_offenders_men_and_a_queen_on_the_board(
    turn, what, queen, at_21, marked
):
    early = rule(at(5, 4, queen, turn=turn, score=(24, 21)), Forfeit(WHITE, what))
    late = rule(at(5, 4, queen, turn=turn, score=(0, 22)), Forfeit(WHITE, what))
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
        (None, ("51", "91", "121b")),
    ],
)
def test_a_forfeit_cites_the_law_that_was_broken(what, laws):
    assert rule(at(), Forfeit(BLACK, what)).laws == laws


def test_a_forfeit_before_the_break_is_worth_twelve():
    assert won(rule(ROSETTE, Forfeit(BLACK))) == (WHITE, 12, 0)


def test_men_owed_add_nothing_to_a_forfeit():
    ruling = rule(at(9, 4, owed=(2, 0)), Forfeit(WHITE))
    assert (won(ruling), pair(ruling.after.owed)) == ((BLACK, 12, 0), (0, 0))
