import pytest

from scoring.laws import Stroke, rule
from tests.laws.table import BLACK, at, reads, won

BOTH_FAULTS = Stroke(black=1, striker=True, improper=True)


@pytest.mark.parametrize(
    ("striker", "improper", "more"),
    [(False, False, 0), (True, False, 1), (False, True, 1), (True, True, 2)],
)
def test_each_fault_in_a_losing_stroke_gives_a_point_on_demand(striker, improper, more):
    ruling = rule(at(1, 4), Stroke(white=1, striker=striker, improper=improper))
    assert won(ruling) == (BLACK, 3, more)
    assert ("87b" in ruling.laws) is bool(more)


@pytest.mark.parametrize(("white", "points", "more"), [(8, 11, 1), (9, 12, 0)])
def test_demands_stop_at_twelve_by_our_reading(white, points, more):
    ruling = rule(at(white, 1), BOTH_FAULTS)
    assert won(ruling) == (BLACK, points, more)
    assert "55" in ruling.laws
    assert reads(ruling, "count towards the most")


def test_demands_that_just_reach_twelve_need_no_reading():
    ruling = rule(at(7, 1), BOTH_FAULTS)
    assert won(ruling) == (BLACK, 10, 2)
    assert reads(ruling)


def test_at_22_the_queens_points_leave_room_for_demands():
    assert won(rule(at(9, 1, score=(0, 22)), BOTH_FAULTS)) == (BLACK, 9, 2)
