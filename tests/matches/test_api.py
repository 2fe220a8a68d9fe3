from uuid import uuid4

import pytest
from rest_framework.test import APIClient

from scoring.matches.models import Match
from scoring.matches.serializers import TYPES

pytestmark = pytest.mark.django_db

NEW = {"sides": [["Player A"], ["Player B"]], "first_break": 0}
BOARD = {"type": "board", "winner": 0, "men": 5, "queen": 0}


class Umpired:
    def __init__(self, **new):
        self.client = APIClient()
        self.started = self.client.post("/api/v1/matches/", NEW | new)
        self.url = f"/api/v1/matches/{self.started.json()['id']}/"
        self.client.credentials(HTTP_AUTHORIZATION=f"Bearer {self.started.json()['key']}")

    def get(self):
        return APIClient().get(self.url).json()

    def post(self, event):
        envelope = {"id": str(uuid4()), "seq": self.get()["seq"] + 1}
        return self.client.post(f"{self.url}events/", envelope | event)

    def play(self, *events):
        for event in events:
            response = self.post(event)
            assert response.status_code == 201, response.json()
        return self.get()


def test_a_match_starts_without_a_login():
    match = Umpired()
    assert match.started.status_code == 201
    state = match.get()
    assert (state["seq"], state["games"], state["winner"]) == (0, [[0, 0]], None)
    assert (state["sides"], state["stage"]) == (NEW["sides"], "play")


def test_the_key_is_given_once_and_never_shown_again():
    match = Umpired()
    key = match.started.json()["key"]
    answers = [
        match.post(BOARD),
        match.client.get(match.url),
        match.client.get(f"{match.url}events/"),
    ]
    assert [answer.status_code for answer in answers] == [201, 200, 200]
    assert not any(key in answer.text for answer in answers)


def test_doubles_are_seated_from_the_breaker_and_a_preset_can_be_adjusted():
    sides = [["Asha", "Bala"], ["Chitra", "Dev"]]
    state = Umpired(sides=sides, first_break=1, preset="club_29", options={"boards": 6}).get()
    assert (state["sides"], state["seats"]) == (sides, ["Chitra", "Asha", "Dev", "Bala"])
    assert (state["options"]["game_points"], state["options"]["boards"]) == (29, 6)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"sides": [["A"]]}, "sides"),
        ({"sides": [["A"], ["B", "C"]]}, "sides"),
        ({"sides": [["A"], [" "]]}, "sides"),
        ({"sides": [["A"], ["B" * 300]]}, "sides"),
        ({"sides": [["A"], ["B\u202e"]]}, "sides"),
        ({"title": "Final\u202e"}, "title"),
        ({"sides": "AB"}, "sides"),
        ({"first_break": 2}, "first_break"),
        ({"options": {"games": 0}}, "options"),
        ({"frist_break": 1}, "frist_break"),
    ],
)
def test_a_bad_match_is_refused_by_field(change, field):
    response = APIClient().post("/api/v1/matches/", NEW | change)
    assert (response.status_code, list(response.json())) == (400, [field])
    assert not Match.objects.exists()


def test_the_winner_shows_as_soon_as_the_match_is_decided():
    match = Umpired()
    state = match.play(*[BOARD] * 4, BOARD | {"men": 3, "queen": 1})
    assert (state["games"], state["winner"]) == ([[29, 0], [3, 0]], None)
    state = match.play(*[BOARD] * 3)
    assert (state["games"], state["winner"], state["status"]) == ([[29, 0], [27, 0]], 0, "decided")
    assert match.post(BOARD).json() == {"type": ["The match is over."]}


def test_a_repeated_id_is_answered_200_and_a_wrong_seq_409():
    match, event = Umpired(), BOARD | {"id": str(uuid4()), "seq": 1}
    assert [match.post(event).status_code for _ in range(2)] == [201, 200]
    for seq in (0, 1, 3):
        response = match.post(BOARD | {"seq": seq})
        assert (response.status_code, response.json()["last_seq"]) == (409, 1)
    assert match.get()["games"] == [[8, 0]]


@pytest.mark.parametrize(
    ("event", "field"),
    [
        (BOARD | {"men": 10}, "men"),
        (BOARD | {"men": -1}, "men"),
        (BOARD | {"winner": 2}, "winner"),
        (BOARD | {"queen": "white"}, "queen"),
        (BOARD | {"men": 9, "demanded": 1}, "demanded"),
        (BOARD | {"id": "7"}, "id"),
        (BOARD | {"id": True}, "id"),
        ({"type": "reopen", "reason": "\x1b[2J"}, "reason"),
        (BOARD | {"seq": "next"}, "seq"),
        (BOARD | {"type": "goal"}, "type"),
        (BOARD | {"type": ["board"]}, "type"),
        (BOARD | {"points": 12}, "points"),
        ({"type": "board", "winner": 0, "queen": 0}, "men"),
        ({"type": "stroke", "white": 9, "jumped": ["white"]}, "jumped"),
        ({"type": "game", "score": [25, 25]}, "score"),
        ({"type": "correct_board", "game": 1, "board": 1, "reason": "Why"}, "result"),
        ({"type": "position", "position": {"men": {"white": 0}}, "reason": "Why"}, "men.white"),
        ({"type": "undo"}, "type"),
    ],
)
def test_the_impossible_is_refused_by_field_and_changes_nothing(event, field):
    match = Umpired()
    before = match.get()
    response = match.post(event)
    assert (response.status_code, list(response.json())) == (400, [field])
    assert match.get() == before


@pytest.mark.parametrize("body", [[], "board", 7])
def test_a_body_that_is_no_object_is_refused(body):
    match = Umpired()
    assert match.client.post(f"{match.url}events/", body).status_code == 400


def test_only_this_matchs_key_can_write():
    match, other = Umpired(), Umpired()
    match.client = other.client
    assert match.post(BOARD).status_code == 403
    match.client = APIClient()
    assert match.post(BOARD).status_code == 401
    assert match.get()["seq"] == 0


def test_every_type_of_event_can_be_recorded():
    result = {"winner": 1, "men": 1, "queen": 0}
    events = [
        {"type": "start"},
        {"type": "decline"},
        {"type": "void", "what": "mishap"},
        {"type": "stroke", "white": 3},
        {"type": "violation", "by": "white"},
        {"type": "no_room", "colour": "white"},
        {"type": "undo"},
        {"type": "waive", "by": "black"},
        {"type": "position", "position": {"men": {"white": 1}}, "reason": "Lost count"},
        {"type": "stroke", "white": 1, "striker": True},
        {"type": "demand", "points": 1},
        {"type": "board", "winner": 0, "men": 4, "queen": 1},
        {"type": "time"},
        {"type": "toss", "breaker": 1},
        {"type": "forfeit", "by": "white"},
        {"type": "correct_board", "game": 1, "board": 3, "strike_out": True, "reason": "Twice"},
        {"type": "correct_board", "game": 1, "board": 3, "result": result, "reason": "No"},
        {"type": "correct_board", "game": 1, "board": 3, "strike_out": True, "reason": "Yes"},
        {"type": "resolve", "play_on": True},
        {"type": "concede", "by": 1, "stake": "game"},
        {"type": "game", "score": [25, 3]},
        {"type": "sign_off", "umpire": "Uma"},
        {"type": "reopen", "reason": "Misread"},
        {"type": "correct_game", "game": 2, "score": [25, 8], "reason": "Misread"},
    ]
    level = [{"type": "game", "score": [12, 12]}, {"type": "shoot_out", "winner": 1}]
    assert {event["type"] for event in events + level} == set(TYPES)
    state = Umpired(options={"games": 1, "level_game": "shoot_out"}).play(*level)
    assert (state["games"], state["winner"], state["card"][0]["shoot_out"]) == ([[12, 12]], 1, 1)
    match = Umpired(options={"minutes": 30})
    state = match.play(*events)
    assert (state["games"], state["winner"]) == ([[4, 4], [25, 8]], 0)
    logged = APIClient().get(f"{match.url}events/").json()["results"]
    assert [event["type"] for event in logged] == [event["type"] for event in events]


def test_an_unknown_match_is_not_found():
    assert APIClient().get("/api/v1/matches/nothing/").status_code == 404


def test_the_schema_describes_every_type_of_event():
    schema = APIClient().get("/api/v1/schema/?format=json").json()
    assert set(schema["components"]["schemas"]["NewEvent"]["discriminator"]["mapping"]) == set(
        TYPES
    )
    assert "umpireKey" in schema["components"]["securitySchemes"]


def test_one_name_on_both_sides_is_kept_as_given_and_told_apart_in_rulings():
    match = Umpired(sides=[["Asha"], ["Asha"]])
    state = match.play({"type": "stroke"})
    assert (state["sides"], state["seats"]) == ([["Asha"], ["Asha"]], ["Asha", "Asha"])
    ruling = APIClient().get(f"{match.url}events/").json()["results"][0]["ruling"]
    assert ruling["happened"] == "Asha (A): miss."
    assert ruling["text"].startswith("Asha (B) to play.")
