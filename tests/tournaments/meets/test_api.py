import pytest

from tests.players.cast import club_with_organiser

pytestmark = pytest.mark.django_db


@pytest.fixture
def api(client):
    club, user = club_with_organiser()
    client.force_login(user)

    def call(method, path, status=200, **body):
        sent = {"data": body, "content_type": "application/json"} if method != "get" else {}
        response = getattr(client, method)(f"/api/v1/{path}/", **sent)
        assert response.status_code == status, response.text
        return response.json()

    call.club = club.slug
    return call


def new_meet(api):
    return api("post", "meets", 201, club=api.club, name="Open", date="2099-01-09", tables=3)


def publish(api, event):
    path = f"tournaments/{event['id']}"
    draw = api("post", f"{path}/draft", stage=event["stages"][0]["id"])
    api("post", f"{path}/draws/{draw['id']}/publish")
    return api("get", f"{path}/fixtures")["results"]


def test_a_program_runs_singles_and_teams_in_one_hall(api):
    meet = new_meet(api)
    a, b, c = (api("post", f"clubs/{api.club}/players", 201, name=name)["id"] for name in "ABC")
    about = {"club": api.club, "date": "2099-01-09", "meet": meet["id"], "preset": "knockout"}
    men = api("post", "tournaments", 201, name="Men", **about)
    cup = api("post", "tournaments", 201, name="Cup", tie={"matches": ["singles"]}, **about)
    assert (meet["rest_minutes"], men["tables"], men["meet"]) == (0, 3, meet["id"])
    api("post", f"tournaments/{men['id']}/entries", 201, sides=[[a], [b]])
    teams = {
        api("post", f"tournaments/{cup['id']}/teams", 201, name=name, squad=[pk])["id"]: pk
        for name, pk in [("North", a), ("South", c)]
    }
    api("post", f"meets/{meet['id']}/check-in", players=[a, b, c])
    [final], [tie] = publish(api, men), publish(api, cup)
    for team, pk in teams.items():
        api(
            "put", f"tournaments/{cup['id']}/fixtures/{tie['id']}/line-up", entry=team, sides=[[pk]]
        )

    playing, waiting = api("get", f"meets/{meet['id']}/queue")["results"]
    assert (playing["fixture"]["table"], playing["tournament"]) == (1, men["id"])
    assert (waiting["waiting_for"], waiting["text"]) == ("playing", "A is at table 1, Men")
    call = f"tournaments/{cup['id']}/fixtures/{waiting['fixture']['id']}/call"
    assert api("post", call, 400, table=2) == {"fixture": ["One of them is playing at table 1."]}
    scores = [{"fixture": final["id"], "games": [[25, 4]]}]
    api("post", f"tournaments/{men['id']}/results", scores=scores)
    [called] = api("get", f"meets/{meet['id']}/queue")["results"]
    assert (called["fixture"]["at_table"], called["fixture"]["players"]) == (True, [[a], [c]])


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"tables": 2}, "tables"),
        ({"meet": "none"}, "meet"),
        ({"time_zone": "Asia/Colombo"}, "time_zone"),
        ({"doubles": True, "tie": {}}, "doubles"),
        ({"tie": {"largest_squad": 3}}, "largest_squad"),
    ],
)
def test_an_event_that_cannot_be_names_the_field(api, changes, field):
    asked = {"name": "Men", "meet": new_meet(api)["id"], "preset": "swiss"} | changes
    assert list(api("post", "tournaments", 400, **asked)) == [field]
