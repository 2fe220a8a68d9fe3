"""What must hold after every event of any board."""

import re
from dataclasses import fields, is_dataclass, replace
from typing import get_args

import pytest

from scoring.laws import (
    BoardEvent,
    ByColour,
    Colour,
    NoRoom,
    Piece,
    Queen,
    Stroke,
    Waive,
    describe,
    rule,
)
from tests.laws.playing import random_board


@pytest.fixture(scope="module")
def steps():
    return [step for seed in range(400) for step in random_board(seed)]


@pytest.fixture(scope="module")
def in_play(steps):
    return [step for step in steps if not (step[2].result or step[2].void)]


def mirrored(value):
    """The same thing with white and black exchanged."""
    if isinstance(value, Colour | Piece | Queen):
        return type(value)({"white": "black", "black": "white"}.get(value, value))
    if isinstance(value, tuple):
        return tuple(map(mirrored, value))
    if not is_dataclass(value):
        return value
    parts = {field.name: mirrored(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, ByColour | Stroke):
        parts["white"], parts["black"] = parts["black"], parts["white"]
    return replace(value, **parts)


def test_the_boards_hold_every_kind_of_event_and_every_value(steps):
    assert {type(event) for _, event, _ in steps} == set(get_args(BoardEvent))
    results = [ruling.result for _, _, ruling in steps if ruling.result]
    assert {result.points[result.winner] for result in results} == set(range(1, 13))


def test_men_are_conserved(in_play):
    for before, event, ruling in in_play:
        for colour in Colour:
            fell = event.men[colour] if isinstance(event, Stroke) else 0
            kept_off = 0
            if isinstance(event, Waive) and colour is not event.by:
                kept_off = before.dues[colour]
            elif event == NoRoom(colour):
                kept_off = 1
            expected = before.men[colour] - fell - kept_off + ruling.place[colour]
            assert ruling.after.men[colour] == expected, (before, event)


def test_each_fault_of_a_stroke_costs_exactly_one_man_paid_or_owed(in_play):
    for before, event, ruling in in_play:
        if isinstance(event, Stroke) and ruling.after.broken:
            faults = event.striker + event.improper
            own, theirs = event.men[before.turn], event.men[before.turn.other]
            change = ByColour.of(before.turn, faults or -own, -theirs)
            for colour in Colour:
                to_go = ruling.after.men[colour] + ruling.after.owed[colour]
                assert to_go == before.men[colour] + before.owed[colour] + change[colour]
                assert ruling.after.men[colour] == 9 or not ruling.after.owed[colour]


def test_every_position_reached_is_legal(in_play):
    for before, event, ruling in in_play:
        after = ruling.after
        after.check()
        assert after.score == before.score
        if before.queen.covered_by:
            assert after.queen is before.queen, (before, event)
        if after.queen is Queen.PENDING:
            assert after.turn is before.turn
            assert after.struck


def test_a_board_is_worth_1_to_12_to_its_winner_alone(steps):
    for result in filter(None, (ruling.result for _, _, ruling in steps)):
        points = result.points[result.winner]
        assert 1 <= points <= points + result.on_demand <= 12
        assert result.points[result.winner.other] == 0


def test_colours_are_symmetric(steps):
    for before, event, ruling in steps[::4]:
        assert rule(mirrored(before), mirrored(event)) == mirrored(ruling)


def test_every_ruling_cites_a_law_and_says_what_to_do_and_why(steps):
    for before, event, ruling in steps:
        call = describe(before, event, ruling)
        assert call.laws
        assert all(re.fullmatch(r"\d{2,3}[a-d]?", law) for law in call.laws)
        for text in (call.happened, call.do, call.why, *call.readings):
            assert re.fullmatch(r"[A-Z][^{}]+\.", text), (before, event)
        sentences = call.why.removesuffix(".").split(". ")
        assert len(sentences) == len(set(sentences)), call.why
