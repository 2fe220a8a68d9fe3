import pytest

from scoring.tournaments.hall import tables
from scoring.tournaments.plans import Seeding
from scoring.tournaments.stages import draws
from tests.players.cast import club_with_organiser
from tests.tournaments.cast import BY, Event, plan

pytestmark = pytest.mark.django_db

PARTS = "standings", "stage-tables", "entries", "rounds", "fixtures", "brackets"


def url(event, part=""):
    return f"/api/v1/tournaments/{event.tournament.slug}/{part}{'/' if part else ''}"


def results(client, event, part, **query):
    return client.get(url(event, part), query).json()["results"]


def test_the_list_leads_to_ranked_rows(client):
    Event(4, plan("swiss", rounds=2), doubles=True).finish()
    [listed] = client.get("/api/v1/tournaments/").json()["results"]
    assert listed["name"] == "Club night"
    rows = client.get(f"/api/v1/tournaments/{listed['id']}/standings/").json()["results"]
    assert [row["rank"] for row in rows] == [1, 2, 2, 4]
    figures = [rows[0][name] for name in ("names", "points", "buchholz", "net", "total")]
    assert figures == [["P1", "P1b"], 4, 4, 30, 50]
    assert client.get("/api/v1/tournaments/", {"club": "another"}).json()["results"] == []


def test_a_bracket_alone_is_ranked_with_zeros_and_says_what_feeds_it(client):
    event = Event(3, plan("knockout")).finish()
    rows = results(client, event, "standings")
    assert [(row["names"], row["points"], row["net"]) for row in rows] == [
        ([name], 0, 0) for name in ("P1", "P2", "P3")
    ]
    bye, semi, final = results(client, event, "brackets")[0]["places"]
    assert (bye["state"], semi["sources"]) == ("bye", ["seed:2", "seed:3"])
    assert final["sources"] == [f"winner:{bye['key']}", f"winner:{semi['key']}"]
    assert final["fixture"]["games"] == [[25, 10]]


def test_each_group_has_its_table_and_fixtures_can_be_narrowed(client):
    event = Event(6, plan("groups")).finish()
    tables = results(client, event, "stage-tables")
    assert [[row["names"][0] for row in table["rows"]] for table in tables] == [
        ["P1", "P4", "P5"],
        ["P2", "P3", "P6"],
    ]
    first = results(client, event, "rounds")[0]["id"]
    assert len(results(client, event, "fixtures")) == 6
    assert len(results(client, event, "fixtures", round=first)) == 2
    assert len(results(client, event, "fixtures", entry=event.entry("P1").pk, limit=1)) == 1
    for bad in ({"round": "x"}, {"round": 0}, {"entry": 0}):
        response = client.get(url(event, "fixtures"), bad)
        assert (response.status_code, list(response.json())) == (400, list(bad))


@pytest.mark.parametrize("status", ["draft", "withdrawn"])
def test_only_its_organisers_read_a_draw_that_is_not_published(client, status):
    event = Event(4, plan("knockout", seeding=Seeding.LOT))
    if status == "draft":
        event.preview()
    else:
        draws.withdraw(event.tournament, BY, event.publish().pk)

    def seen():
        [stage] = client.get(url(event)).json()["stages"]
        parts = [results(client, event, part) for part in ("rounds", "fixtures", "brackets")]
        return {bool(one) for one in [*parts, stage["draws"], stage["lot"] is not None]}

    assert seen() == {False}
    client.force_login(club_with_organiser("Other club")[1])
    assert seen() == {False}
    client.force_login(event.user)
    assert seen() == {True}
    assert results(client, event, "rounds")[0]["status"] == status


def test_the_clock_is_off_running_or_paused(client):
    event = Event(2, plan("swiss"))
    assert client.get(url(event, "clock")).json()["seconds_left"] is None
    tables.start_clock(event.tournament, BY, 45, warning_minutes=3)
    assert client.get(url(event, "clock")).json()["ends"]
    tables.run_clock(event.tournament, BY, running=False)
    stands = event.tournament.clock_stands
    clock = client.get(url(event)).json()["clock"]
    assert clock == {"seconds_left": stands, "ends": None, "warning_minutes": 3}


def test_each_answer_has_the_fields_in_the_schema_and_no_table_key(client):
    event = Event(4, plan("round_robin"), plan("knockout"), tables=1).finish()
    paths = client.get("/api/v1/schema/").json()["paths"]
    for part in PARTS:
        response = client.get(url(event, part))
        answer = paths[f"/api/v1/tournaments/{{slug}}/{part}/"]["get"]["responses"]["200"]
        rows = answer["content"]["application/json"]["schema"]["properties"]["results"]
        assert set(response.json()["results"][0]) == set(rows["items"]["properties"])
        assert event.tournament.tables.get().key not in response.text
