from dataclasses import replace

import pytest
from rest_framework.test import APIClient

from scoring.draws import TieBreak
from scoring.players.models import Player
from scoring.players.roles import issue_token
from tests.players.cast import club_with_organiser
from tests.tournaments.cast import Event, plan

pytestmark = pytest.mark.django_db

ROOT = "/api/v1/tournaments/"
NEW = {"name": "Cup", "date": "2026-05-01", "tables": 2}


def program(user):
    return APIClient(headers={"Authorization": f"Bearer {issue_token(user)}"})


def test_a_program_runs_a_tournament_from_nothing_to_its_ranking():
    club, user = club_with_organiser()
    api = program(user)
    stages = [{"format": "knockout", "options": {"game_points": 21}}]
    made = api.post(ROOT, NEW | {"club": club.slug, "stages": stages})
    assert made.status_code == 201
    at = f"{ROOT}{made.json()['id']}/"
    sides = [[Player.objects.create(name=name, club=club).pk] for name in ("Asha", "Ben")]
    assert api.post(f"{at}entries/", {"sides": sides, "checked_in": True}).status_code == 201
    draw = api.post(f"{at}draft/", {"stage": made.json()["stages"][0]["id"]}).json()
    api.post(f"{at}draws/{draw['id']}/publish/")
    [final] = api.get(f"{at}fixtures/").json()["results"]
    score = {"fixture": final["id"], "games": [[7, 21]], "seen": final["revision"]}
    assert api.post(f"{at}results/", {"scores": [score]}).json()["finished"]
    ranking = api.get(f"{at}standings/").json()["results"]
    assert [row["names"] for row in ranking] == [["Ben"], ["Asha"]]


def test_a_patch_leaves_alone_what_it_does_not_name():
    swiss = plan("swiss", rounds=7)
    event = Event(0, swiss, location="Town hall", desk_accepts=True)
    api, at = program(event.user), f"{ROOT}{event.tournament.slug}/"
    api.patch(at, {"name": "Cup"})
    api.patch(f"{at}stages/{event.programme.stages[0].pk}/", {"scoring": {"tie_breaks": ["wins"]}})
    now = event.tournament
    assert (now.name, now.location, now.desk_accepts) == ("Cup", "Town hall", True)
    scoring = replace(swiss.scoring, tie_breaks=(TieBreak.WINS,))
    assert event.programme.stages[0].plan == replace(swiss, scoring=scoring)


def test_a_correction_with_consequences_is_a_409_until_it_is_confirmed():
    event = Event(4, plan("round_robin"), plan("knockout")).finish()
    api, url = program(event.user), f"{ROOT}{event.tournament.slug}/results/"
    fixture = event.fixture("P2", "P3") or event.fixture("P3", "P2")
    winner = int(str(fixture.b) == "P3")
    asked = {"scores": [{"fixture": fixture.pk, "outcome": "walkover", "winner": winner}]}
    answer = api.post(url, asked)
    assert (answer.status_code, answer.json()["may_redraw"]) == (409, True)
    assert "P3 would now go through instead of P2" in answer.json()["consequences"][0]
    assert event.tournament.finished
    assert api.post(url, asked | {"confirmed": True, "redraw": True}).status_code == 200
    assert event.pairings == ["P1-P3"]


@pytest.mark.parametrize(
    ("rest", "body", "cause"),
    [
        ("results/", {"scores": [{"fixture": 9999, "games": [[25, 0]]}]}, "no longer part"),
        ("results/", {"scores": [{"fixture": 1}, {"fixture": 1}]}, "may be given once"),
        ("results/", {"scores": [{"fixture": 1, "games": [[25]]}]}, "at least 2"),
        ("entries/", {"sides": [[9999]]}, "no player 9999"),
        ("entries/", {"sides": [[10**30]]}, "must be from 1"),
        ("stages/", {"format": "ladder"}, "must be one of"),
        ("stages/", {"format": "swiss", "round": 3}, "no such field"),
        ("stages/", {"format": "knockout", "options": {"games": 2}}, "needs a winner"),
        ("draft/", [], "Expected a dictionary"),
    ],
)
def test_bad_input_is_refused_with_its_cause(rest, body, cause):
    event = Event(0, plan("swiss"))
    answer = program(event.user).post(f"{ROOT}{event.tournament.slug}/{rest}", body)
    assert answer.status_code == 400
    assert cause in answer.text


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"club": "nowhere"}, "club"),
        ({"time_zone": "Mars/Olympus"}, "time_zone"),
        ({"stages": [{"format": "swiss"}]}, "preset"),
    ],
)
def test_a_new_tournament_names_the_field_that_is_wrong(changes, field):
    club, user = club_with_organiser()
    answer = program(user).post(ROOT, NEW | {"club": club.slug, "preset": "swiss"} | changes)
    assert (answer.status_code, list(answer.json())) == (400, [field])


def test_the_schema_has_the_reads_and_the_writes_of_an_address(client):
    paths = client.get("/api/v1/schema/").json()["paths"]
    assert set(paths[f"{ROOT}{{slug}}/"]) == {"get", "patch", "delete"}
    assert "409" in paths[f"{ROOT}{{slug}}/draws/{{id}}/publish/"]["post"]["responses"]
