from dataclasses import replace

import pytest

from scoring.laws import ImpossibleEventError, Piece, Stroke, Violation, describe, rule
from scoring.laws.offences import VIOLATIONS, VIOLATIONS_BY_KIND, Kind
from tests.laws.table import BLACK, ROSETTE, WHITE, at, pair, reads

LAWS = {
    **{"push": "33", "elbow": "37a", "leaning": "38a", "early_break": "47", "too_soon": "124c"},
    **{"striker_position": "130a", "base_circle": "130b"},
    **{"touched_board": "30a", "reached": "32 37b", "jolted": "126a", "touched_man": "134"},
    **{"wrong_colour": "82a", "outside_circle": "85", "moved_man": "86", "on_centre": "89b"},
    **{"fetched_due": "90", "lined_up": "114"},
    **{"slow_change": "61", "powder": "122b", "distracting": "129", "signals": "131"},
    **{"spectators": "132", "holding": "133", "testing": "135", "striker_on_frame": "136a"},
    **{"slow_break": "46", "slow_stroke": "50", "slow_placing": "88b"},
}


@pytest.mark.parametrize(
    ("struck", "by", "men", "turn", "law"),
    [
        (False, WHITE, (6, 4), WHITE, "63"),
        (False, BLACK, (5, 5), WHITE, "63"),
        (True, BLACK, (5, 5), WHITE, "63"),
        (True, WHITE, (6, 4), BLACK, "64a"),
    ],
)
def test_only_the_mover_in_mid_turn_loses_the_turn_as_well_as_a_man(struck, by, men, turn, law):
    ruling = rule(at(5, 4, struck=struck), Violation(by))
    assert (pair(ruling.after.men), ruling.after.turn, ruling.laws) == (men, turn, (law,))
    assert (ruling.place[by], ruling.place[by.other]) == (1, 0)
    assert reads(ruling)


def test_a_technical_foul_is_not_the_turns_first_stroke():
    twice = rule(rule(at(5, 4), Violation(WHITE)).after, Violation(WHITE))
    assert (twice.after.turn, twice.after.men.white) == (WHITE, 7)


def test_a_penalty_that_cannot_be_paid_is_owed_even_before_the_break():
    after = rule(ROSETTE, Violation(BLACK)).after
    assert (pair(after.owed), after.turn, after.broken) == ((0, 1), WHITE, False)


def test_a_missed_break_is_a_stroke_so_a_violation_after_it_is_a_foul():
    after = rule(replace(ROSETTE, break_misses=1), Violation(WHITE)).after
    assert (after.turn, after.break_misses, after.owed.white) == (BLACK, 0, 1)


@pytest.mark.parametrize("struck", [True, False])
def test_a_foul_sends_back_a_queen_that_awaits_cover(struck):
    ruling = rule(at(queen="pending", struck=struck), Violation(WHITE))
    assert (ruling.after.queen, ruling.after.turn) == ("board", BLACK)
    assert (ruling.centre, ruling.laws[0]) == ((Piece.QUEEN,), "64a")


def test_the_opponents_technical_foul_leaves_the_queen_awaiting_cover():
    ruling = rule(at(queen="pending", struck=True), Violation(BLACK))
    assert (ruling.after.queen, ruling.after.turn, ruling.centre) == ("pending", WHITE, ())


def test_a_foul_leaves_a_covered_queen_covered():
    assert rule(at(queen="white", struck=True), Violation(WHITE)).after.queen == "white"


@pytest.mark.parametrize("what", VIOLATIONS_BY_KIND[Kind.STROKE])
def test_a_violation_done_in_striking_is_an_improper_stroke_and_never_technical(what):
    event = Violation(WHITE, what)
    ruling = rule(at(), event)
    assert ruling.after == rule(at(), Stroke(improper=True)).after
    assert "If that stroke pocketed anything" in describe(at(), event, ruling).why


def test_a_push_at_the_break_warns_that_a_miss_would_be_ruled_otherwise():
    event = Violation(WHITE, "push")
    assert "If that break missed" in describe(ROSETTE, event, rule(ROSETTE, event)).why


@pytest.mark.parametrize(
    ("what", "law"), [("slow_stroke", "50"), ("slow_break", "46"), ("slow_placing", "88b")]
)
def test_overrunning_fifteen_seconds_is_a_violation_like_any_other(what, law):
    assert rule(at(), Violation(WHITE, what)).laws == ("63", law)
    assert rule(at(struck=True), Violation(WHITE, what)).laws == ("64a", law)


@pytest.mark.parametrize("what", sorted(VIOLATIONS | LAWS))
def test_a_named_violation_is_said_and_cites_its_own_law(what):
    event = Violation(BLACK, what)
    ruling = rule(at(), event)
    assert ruling.laws == ("63", *LAWS[what].split())
    assert VIOLATIONS[what].label in describe(at(), event, ruling).happened


@pytest.mark.parametrize("what", [None, "spectators", "push"])
def test_the_partner_of_the_mover_is_not_in_turn(what):
    ruling = rule(at(queen="pending", doubles=True), Violation(what=what, seat=2))
    assert (ruling.after.queen, ruling.after.turn, ruling.laws[0]) == ("pending", WHITE, "63")
    assert (pair(ruling.after.men), ruling.centre) == ((6, 4), ())


@pytest.mark.parametrize(
    ("event", "doubles", "field"),
    [
        (Violation(), True, "by"),
        (Violation(BLACK, seat=2), True, "seat"),
        (Violation(seat=2), False, "seat"),
    ],
)
def test_a_violation_needs_an_offender_who_is_there(event, doubles, field):
    with pytest.raises(ImpossibleEventError) as refusal:
        rule(at(doubles=doubles), event)
    assert refusal.value.field == field
