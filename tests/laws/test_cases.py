"""The worked rulings of tests/data/cases.jsonl, which are model-labelled."""

import json
from dataclasses import asdict
from pathlib import Path
from string import ascii_lowercase

import pytest

from scoring.laws import Colour, Forfeit, Options, Piece, Stroke, Violation, rule
from scoring.laws.options import LastMan
from tests.laws.table import at

LINES = (Path(__file__).parents[1] / "data" / "cases.jsonl").read_text("utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


def position(men, turn="white", **fields):
    pairs = {k: (v["white"], v["black"]) for k, v in fields.items() if isinstance(v, dict)}
    return at(**men, turn=Colour(turn), **fields | pairs)


def event(fields):
    fields = dict(fields)
    kind = fields.pop("type")
    if kind == "stroke":
        return Stroke(**fields | {"jumped": tuple(map(Piece, fields.get("jumped", ())))})
    return {"violation": Violation, "forfeit": Forfeit}[kind](Colour(fields["by"]))


def narrowed(answer, expected):
    """Only the keys that a case gives are compared."""
    if isinstance(answer, dict) and isinstance(expected, dict):
        return {key: narrowed(answer[key], value) for key, value in expected.items()}
    return list(answer) if isinstance(answer, tuple) else answer


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_case_is_ruled_as_labelled(case):
    options = Options(**{key: LastMan(value) for key, value in case.get("options", {}).items()})
    ruling = rule(position(**case["before"]), event(case["event"]), options, case["rules"])

    expected = dict(case["expect"])
    if law := expected.pop("law", None):
        assert law in [cited.rstrip(ascii_lowercase) for cited in ruling.laws]
    assert narrowed(asdict(ruling), expected) == expected
