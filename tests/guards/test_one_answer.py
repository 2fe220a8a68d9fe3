"""A page and the API call one function for a change, so they take and refuse the same things."""

from dataclasses import asdict
from html import unescape

import pytest
from django.urls import reverse
from rest_framework.test import APIClient

from scoring.laws import ICF
from scoring.matches.models import Match
from scoring.players.roles import issue_token
from scoring.web.serializers import messages
from tests.tournaments.cast import Event, plan
from tests.tournaments.desk.forms import NEW, SWISS

pytestmark = pytest.mark.django_db

HIDDEN, CONTROL = "A\N{RIGHT-TO-LEFT OVERRIDE}b", "hidden control character (U+202E)"
MATCH = {"doubles": 0, "toss_winner": 0, "chose_break": 1, "recording": "strokes"} | {
    "a_player": "Asha",
    "b_player": "Ben",
    **{name: value for name, value in asdict(ICF).items() if value is not None},
}


@pytest.fixture
def event(client):
    event = Event(2, plan("swiss"), plan("swiss"))
    client.force_login(event.user)
    event.api = APIClient(headers={"Authorization": f"Bearer {issue_token(event.user)}"})
    event.desk = f"/tournaments/{event.tournament.slug}/desk/"
    event.at = f"/api/v1/tournaments/{event.tournament.slug}/"
    return event


def refusals(event):
    """The page and its form, the API's method, address and body, and the cause that both give."""
    stage, club = event.programme.stages[1].pk, event.club.slug
    new = {"name": "Cup", "date": "2026-05-01", "tables": 3, "club": club, "preset": "swiss"}
    for change, cause in [({"tables": 257}, "from 1 to 256"), ({"name": HIDDEN}, CONTROL)]:
        form = NEW | {"club": club} | change
        yield "/tournaments/new/", form, "post", "/api/v1/tournaments/", new | change, cause
    place = {"location": HIDDEN}
    yield f"{event.desk}setup/", NEW | place, "patch", event.at, place, CONTROL

    page, at = f"{event.desk}setup/stages/{stage}/", f"{event.at}stages/{stage}/"
    twice = {"tie_break_1": "net", "tie_break_2": "net"}
    for form, body, cause in [
        ({"rounds": 0}, {"rounds": 0}, "from 1 to 50"),
        ({"takes": 257}, {"takes": 257}, "from 1 to 256"),
        ({"groups": 65}, {"groups": 65}, "from 1 to 64"),
        ({"bye_score": -1}, {"scoring": {"bye_score": -1}}, "from 0 to 999"),
        ({"apart_rounds": 51}, {"method": {"apart_rounds": 51}}, "from 0 to 50"),
        ({"games": 10}, {"options": {"games": 10}}, "from 1 to 9"),
        (twice, {"scoring": {"tie_breaks": ["net", "net"]}}, "may be given once"),
    ]:
        yield page, SWISS | form, "patch", at, body, cause

    sides = {"sides": [["Asha"], ["Ben"]]}
    for form, body, cause in [
        ({"title": HIDDEN}, {"title": HIDDEN}, CONTROL),
        ({"b_player": HIDDEN}, {"sides": [["Asha"], [HIDDEN]]}, CONTROL),
        ({"game_points": 0}, {"options": {"game_points": 0}}, "from 1 to 200"),
    ]:
        yield "/matches/new/", MATCH | form, "post", "/api/v1/matches/", sides | body, cause

    name, at, player = {"name": HIDDEN}, f"/api/v1/clubs/{club}/", event.entry("P1").player
    yield reverse("clubs:new"), name, "post", "/api/v1/clubs/", name, CONTROL
    for body in (name, {"name": "Asha", "country": HIDDEN}):
        yield reverse("clubs:add_player", args=[club]), body, "post", f"{at}players/", body, CONTROL
        page = reverse("clubs:edit_player", args=[club, player.pk])
        yield page, body, "patch", f"{at}players/{player.pk}/", body, CONTROL


def test_both_refuse_the_same_things_in_the_same_words(client, event):
    for page, form, method, address, body, cause in refusals(event):
        answer = getattr(event.api, method)(address, body)
        assert answer.status_code == 400, body
        [(_field, said)] = messages(answer.json())
        assert cause in said
        assert said in unescape(client.post(page, form).text), form
    assert (event.club.tournaments.count(), Match.objects.count()) == (1, 0)
    assert [player.name for player in event.club.players.order_by("name")] == ["P1", "P2"]


def test_both_take_one_name_on_both_sides_and_the_card_tells_them_apart(client, event):
    client.post("/matches/new/", MATCH | {"b_player": "Asha"})
    event.api.post("/api/v1/matches/", {"sides": [["Asha"], ["Asha"]]})
    assert [match.lineup.players for match in Match.objects.all()] == [("Asha (A)", "Asha (B)")] * 2


def test_both_take_keeping_apart_for_no_rounds_but_the_page_asks_first(client, event):
    stage, caution = event.programme.stages[0].pk, "Nobody is kept apart"
    page, form = f"{event.desk}setup/stages/{stage}/", SWISS | {"apart": "club"}
    assert caution in client.post(page, form).text
    assert event.programme.stages[0].plan.method.apart == "none"
    client.post(page, form | {"confirmed": ""})
    assert event.programme.stages[0].plan.method.apart == "club"
    event.api.patch(f"{event.at}stages/{stage}/", {"method": {"apart": "country"}})
    assert event.programme.stages[0].plan.method.apart == "country"
    assert caution in event.trail[0].text
