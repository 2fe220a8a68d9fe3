import pytest

from scoring.laws import Decline, ImpossibleEventError, Stroke, Violation, Waive, rule
from tests.laws.table import BLACK, WHITE, at, pair, reads


def waived(before, *events):
    for event in events:
        before = rule(before, event).after
    return rule(before, Waive(BLACK))


def test_a_waived_due_stays_in_the_pocket_and_the_turn_is_still_lost():
    ruling = waived(at(5, 4), Stroke(striker=True))
    assert (pair(ruling.after.men), ruling.after.turn) == ((5, 4), BLACK)
    assert ruling.laws == ("87a",)
    assert reads(ruling)


def test_placed_and_owed_men_are_waived_together():
    after = waived(at(8, 4), Stroke(striker=True, improper=True)).after
    assert (after.men.white, after.owed.white) == (8, 0)


def test_a_due_and_a_later_penalty_are_waived_together():
    assert waived(at(5, 4), Stroke(striker=True), Violation(WHITE)).after.men.white == 5


def test_an_old_debt_can_be_waived_at_any_time():
    assert waived(at(9, 4), Stroke(striker=True), Stroke(), Stroke()).after.owed.white == 0


@pytest.mark.parametrize("white", [5, 9])
def test_men_that_fell_in_the_offending_stroke_come_back_regardless(white):
    ruling = waived(at(white, 4), Stroke(white=2, striker=True))
    assert (ruling.after.men.white, ruling.after.owed.white) == (white, 0)
    assert ruling.after.turn is WHITE
    assert reads(ruling, "come back even when")


def test_waiving_leaves_the_placers_own_debt():
    assert pair(waived(at(9, 9, owed=(1, 2))).after.owed) == (0, 2)


@pytest.mark.parametrize("since", [Stroke(), Decline(), Waive(BLACK)])
def test_a_placed_due_cannot_be_waived_once_play_has_moved_on_nor_twice(since):
    with pytest.raises(ImpossibleEventError, match="no due or penalty"):
        waived(at(5, 4), Stroke(striker=True), since)


def test_a_side_cannot_waive_its_own_due():
    with pytest.raises(ImpossibleEventError, match="no due or penalty"):
        rule(rule(at(), Stroke(striker=True)).after, Waive(WHITE))


def test_waiving_cannot_finish_the_board_for_the_offender():
    with pytest.raises(ImpossibleEventError, match="no man on the board"):
        waived(at(1, 4, "white", owed=(1, 0)), Stroke(white=1))
