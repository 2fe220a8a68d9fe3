"""No test here may touch the database, which proves that a ruling stores nothing."""

import json
from pathlib import Path

import pytest

from scoring.rulings.serializers import BOARD_EVENTS
from scoring.web.serializers import messages

LINES = (Path(__file__).parents[1] / "data" / "cases.jsonl").read_text("utf-8").splitlines()
CASES = [case for case in map(json.loads, LINES) if case["rules"] == "icf"]
MISS = {"type": "stroke"}


@pytest.fixture
def ask(client):
    return lambda body: client.post("/api/v1/rulings/", body, content_type="application/json")


def only(answer, like):
    """The part of the answer that has the keys of `like`."""
    if isinstance(like, dict) and isinstance(answer, dict):
        return {key: only(answer[key], like[key]) for key in like}
    return answer


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_case_can_be_posted_whole(ask, case):
    answer = ask(case).json()
    expected = dict(case["expect"])
    law = expected.pop("law", None)
    assert only(answer, expected) == expected
    if law:
        assert law in answer["laws"] + [cited.rstrip("abcd") for cited in answer["laws"]]


def test_after_can_be_posted_back_as_before(ask):
    due = ask({"before": {"men": {"white": 5}}, "event": MISS | {"striker": True}}).json()
    assert due["after"]["men"] == {"white": 6, "black": 9}
    waived = ask({"before": due["after"], "event": {"type": "waive", "by": "black"}}).json()
    assert waived["after"]["men"] == {"white": 5, "black": 9}


def test_a_void_board_and_its_reading_are_reported(ask):
    answer = ask({"event": {"type": "void"}}).json()
    assert answer["void"] is True
    assert answer["result"] is None
    assert answer["readings"][0] in answer["text"]


def test_club_options_change_the_ruling(ask):
    question = {
        "before": {"men": {"white": 1, "black": 4}, "queen": "white", "score": {"white": 23}},
        "event": MISS | {"white": 1},
    }
    club = {"queen_value": 5, "queen_stops_at": None}
    assert ask(question).json()["result"]["points"]["white"] == 4
    assert ask(question | {"options": club}).json()["result"]["points"]["white"] == 9


@pytest.mark.parametrize(
    ("question", "field", "cause"),
    [
        ({"rules": "snooker"}, "rules", "one of: icf"),
        ({"before": {"men": {"white": 10}}}, "before.men.white", "from 0 to 9"),
        ({"before": {"men": {"white": 0}}}, "before.men.white", "from 1 to 9"),
        ({"before": {"men": {"red": 1}}}, "before.men.red", ""),
        ({"before": {"score": {"black": 25}}}, "before.score.black", "game is over"),
        ({"before": {"turn": ["white"]}}, "before.turn", "white, black"),
        ({"options": {"queen_value": 10**30}}, "options.queen_value", "from 0 to 10"),
        ({"options": {"queen": 5}}, "options.queen", ""),
        ({"event": "stroke"}, "event", "object"),
        ({"event": None}, "event", "null"),
        ({"event": {}}, "event.type", "required"),
        ({"event": {"type": "toss"}}, "event.type", "stroke, violation"),
        ({"event": {"type": "violation"}}, "event.by", "required"),
        ({"event": {"type": "forfeit", "by": "white", "what": "push"}}, "event.what", "left_seat"),
        ({"event": MISS | {"whites": 1}}, "event.whites", ""),
        ({"event": MISS | {"white": True}}, "event.white", "whole number"),
        ({"event": MISS | {"white": 1.5}}, "event.white", "whole number"),
        ({"event": MISS | {"queen": 1}}, "event.queen", "true or false"),
        ({"event": MISS | {"jumped": "queen"}}, "event.jumped", "list"),
        ({"event": MISS | {"jumped": ["white"] * 1000}}, "event.jumped", "19"),
        ({"before": {"men": {"black": 2}}, "event": MISS | {"black": 3}}, "event.black", "Only 2"),
        ({"before": {"queen": "black"}, "event": MISS | {"queen": True}}, "event.queen", "pocket"),
    ],
)
def test_a_refusal_names_the_field_and_the_cause(ask, question, field, cause):
    response = ask({"event": MISS} | question)
    assert response.status_code == 400
    [(named, message)] = messages(response.json())
    assert named == field
    assert cause in message


@pytest.mark.parametrize("body", ["[]", "null", "7", "{", ""])
def test_a_body_that_is_no_object_is_refused(ask, body):
    assert ask(body).status_code == 400


def test_the_schema_describes_every_kind_of_event(client):
    schema = client.get("/api/v1/schema/?format=json").json()
    assert "post" in schema["paths"]["/api/v1/rulings/"]
    event = schema["components"]["schemas"]["BoardEvent"]
    assert event["discriminator"]["mapping"].keys() == BOARD_EVENTS.keys()
