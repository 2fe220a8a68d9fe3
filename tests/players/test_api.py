import pytest
from rest_framework.test import APIClient

from scoring.players.models import Token
from scoring.players.roles import issue_token
from tests.players.cast import account, club_with_organiser

pytestmark = pytest.mark.django_db


def program(token):
    return APIClient(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})


def test_a_program_founds_a_club_and_keeps_its_players_for_anyone_to_read(client):
    api = program(issue_token(account()))
    club = api.post("/api/v1/clubs/", {"name": "Hill  Club"}).json()
    assert club == {"slug": "hill-club", "name": "Hill Club", "example": False, "closed": False}
    players = "/api/v1/clubs/hill-club/players/"
    jose, twin, ben = (api.post(players, {"name": n}).json() for n in ["José", "Jose", "Ben"])
    assert api.patch(f"{players}{twin['id']}/", {"rating": 1500}).json() == twin | {"rating": 1500}
    assert api.delete(f"{players}{ben['id']}/").status_code == 204

    merge, merged = f"{players}{jose['id']}/merge/", jose | {"rating": 1500}
    assert api.post(merge, {"other": twin["id"], "dry_run": True}).json() == merged
    assert client.get(players).json()["results"] == [jose, twin | {"rating": 1500}]
    assert api.post(merge, {"other": twin["id"]}).json() == merged
    assert client.get(players, {"q": "JOSE"}).json()["results"] == [merged]
    assert client.get(players, {"q": "Ben"}).json()["results"] == []
    assert client.get("/api/v1/clubs/").json()["results"] == [club]


def test_a_program_founds_another_club_under_the_same_name():
    api = program(issue_token(account()))
    first, second = (api.post("/api/v1/clubs/", {"name": "Hill"}).json() for _ in range(2))
    assert first["slug"] != second["slug"]


@pytest.mark.parametrize(
    "bad", [{"name": " "}, {"seed": 0}, {"rating": 10**30}, {"country": "\u202e"}, {"club": 2}]
)
def test_an_error_names_its_field(bad):
    club, organiser = club_with_organiser()
    api = program(issue_token(organiser))
    answer = api.post(f"/api/v1/clubs/{club.slug}/players/", {"name": "Ravi"} | bad)
    assert (answer.status_code, list(answer.json())) == (400, list(bad))


def test_a_session_writes_only_with_the_csrf_token():
    browser = APIClient(enforce_csrf_checks=True)
    browser.force_login(account())
    assert "CSRF" in browser.post("/api/v1/clubs/", {"name": "Hill"}).json()["detail"]
    headers = {"X-CSRFToken": browser.get("/account/").cookies["csrftoken"].value}
    assert browser.post("/api/v1/clubs/", {"name": "Hill"}, headers=headers).status_code == 201


def test_a_token_is_shown_once_and_works_until_it_is_revoked(client):
    client.force_login(account())
    secret = client.post("/account/token/").context["secret"]
    assert secret not in client.get("/account/").text + str(Token.objects.values().get())
    assert program(secret).post("/api/v1/clubs/", {"name": "Hill"}).status_code == 201
    client.post("/account/token/", {"revoke": ""})
    refused = program(secret).post("/api/v1/clubs/", {"name": "Dale"})
    assert (refused.status_code, "token is unknown" in refused.json()["detail"]) == (401, True)


def test_the_schema_says_that_writes_need_a_token_and_reads_do_not(client):
    players = client.get("/api/v1/schema/").json()["paths"]["/api/v1/clubs/{slug}/players/"]
    assert players["post"]["security"] == [{"personalToken": []}]
    assert {} in players["get"]["security"]
