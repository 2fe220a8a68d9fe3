from dataclasses import replace

import pytest

from scoring.laws import Stroke, rule
from tests.laws.table import BLACK, ROSETTE, WHITE, pair, reads

MISS = Stroke(touched=False)


def test_the_break_is_made_once_the_striker_touches_a_man():
    after = rule(replace(ROSETTE, break_misses=2), Stroke()).after
    assert (after.broken, after.break_misses, after.turn) == (True, 0, BLACK)


def test_each_side_has_three_tries_and_the_colours_stay():
    position, seen = ROSETTE, []
    for _ in range(7):
        ruling = rule(position, MISS)
        position = ruling.after
        seen.append((position.turn, position.break_misses, ruling.laws[0]))
        assert not position.broken
        assert pair(position.owed) == (0, 0)
        assert reads(ruling)
    assert seen == [
        (WHITE, 1, "45a"),
        (WHITE, 2, "45a"),
        (BLACK, 0, "45b"),
        (BLACK, 1, "45a"),
        (BLACK, 2, "45a"),
        (WHITE, 0, "45b"),
        (WHITE, 1, "45a"),
    ]


@pytest.mark.parametrize("misses", [0, 1, 2])
@pytest.mark.parametrize(("striker", "improper"), [(True, False), (False, True), (True, True)])
def test_a_faulty_miss_passes_the_turn_at_once_and_costs_nothing(misses, striker, improper):
    stroke = replace(MISS, striker=striker, improper=improper)
    ruling = rule(replace(ROSETTE, break_misses=misses), stroke)
    assert ruling.after == replace(ROSETTE, turn=BLACK)
    assert ruling.laws == ("45c",)


def test_only_an_improper_miss_can_be_the_early_break_on_which_the_laws_are_silent():
    assert reads(rule(ROSETTE, replace(MISS, improper=True)), "“Play”")
    assert reads(rule(ROSETTE, replace(MISS, striker=True)))


@pytest.mark.parametrize(
    ("stroke", "owed"),
    [(Stroke(striker=True), 1), (Stroke(improper=True), 1), (Stroke(0, 0, False, True, True), 2)],
)
def test_a_fault_in_a_break_that_touches_is_charged(stroke, owed):
    after = rule(ROSETTE, stroke).after
    assert (after.broken, after.turn, pair(after.owed)) == (True, BLACK, (owed, 0))


def test_a_striker_that_jumps_off_without_touching_is_a_clean_miss():
    ruling = rule(ROSETTE, replace(MISS, striker_jumped=True))
    assert (ruling.after.turn, ruling.after.break_misses) == (WHITE, 1)
    assert "116" in ruling.laws


def test_once_the_break_is_made_touching_nothing_is_an_ordinary_stroke():
    broken = replace(ROSETTE, broken=True)
    assert rule(broken, MISS).after.turn is BLACK
    assert pair(rule(broken, replace(MISS, striker=True)).after.owed) == (1, 0)
