import pytest
from rest_framework.test import APIClient

from scoring.players.models import Identity
from simulator.arena import access, runner
from simulator.arena.models import Series
from tests.arena.ring import Ring
from tests.arena.visitor import API, PAIR

pytestmark = pytest.mark.usefixtures("queue")


@pytest.mark.parametrize(
    ("terms", "field", "words"),
    [
        ({"first": "expert"}, "first", "easy, medium, hard, champion"),
        ({"second": None}, "second", "null"),
        ({"rules": "house"}, "rules", "classic, casual, icf"),
        ({"matches": 21}, "matches", "from 1 to 20"),
        ({"matches": "many"}, "matches", "whole number"),
        ({"rules": "casual", "boards": 0}, "boards", "from 1 to 8"),
        ({"boards": 2}, "boards", "Only a casual match"),
        ({"matches": 2, "live": True}, "live", "Only a single match"),
        ({"rated": True}, "rated", "no such field"),
    ],
)
def test_bad_terms_are_refused_by_field(terms, field, words):
    response = APIClient().post(f"{API}series/", PAIR | terms)
    assert response.status_code == 400
    assert words in response.json()[field][0]
    assert not Series.objects.exists()


def test_a_visitor_has_two_at_once_and_the_site_has_a_limit_too(monkeypatch):
    monkeypatch.setattr(runner, "MOST_IN_ALL", 3)
    ring = Ring()
    Ring(ring.client, matches=5)
    refused = ring.client.post(f"{API}series/", PAIR)
    assert (refused.status_code, refused.json()["detail"][:18]) == (429, "You have 2 in play")
    Ring()
    page = APIClient().post("/arena/", PAIR | {"play": "live"}, format="multipart")
    assert (page.status_code, "have 3 matches in play" in page.text) == (429, True)
    ring.client.post(f"{ring.url}cancel/")
    Ring(ring.client)


def test_only_the_owner_cancels_and_what_was_finished_stands(queue):
    ring = Ring(matches=3, rules="casual", boards=1)
    ring.near_the_end()
    queue.work(2)
    for stranger in (APIClient(), Ring().client):
        for action in ("cancel", "hurry"):
            assert stranger.post(f"{ring.url}{action}/").status_code == 403
            assert stranger.post(f"/arena/series/{ring.slug}/{action}/").status_code == 403
        assert "Cancel the" not in stranger.get(f"/arena/series/{ring.slug}/").text
    queue.pop()

    results = ring.client.post(f"{ring.url}cancel/").json()
    queue.work()
    assert results == ring.results == ring.client.post(f"{ring.url}cancel/").json()
    assert (results["status"], results["played"]) == ("cancelled", 1)
    assert [row["state"] for row in results["rows"]] == ["finished", "stopped"]
    assert [total["matches"] for total in results["totals"]] == [1, 0]
    assert (ring.game.strikes, ring.game.match.status) == (1, "aborted")


def test_cancelling_just_too_late_leaves_the_result(queue):
    ring = Ring(rules="casual", boards=1, live=False)
    ring.near_the_end()
    queue.work()
    results = ring.client.post(f"{ring.url}cancel/").json()
    assert (results["status"], results["rows"][0]["state"]) == ("finished", "finished")


def test_anybody_watches_by_link_without_becoming_a_guest_and_nobody_moves():
    ring, stranger = Ring(), APIClient()
    [row] = ring.results["rows"]
    for url in ("/arena/", ring.results["url"], row["url"], f"{row['url']}stream/"):
        assert stranger.get(url).status_code == 200
    assert stranger.get(f"{API}series/").json() == {"results": []}
    assert (ring.watch()["yours"], ring.watch()["mode"]) == ([], "arena")
    assert Identity.objects.count() == 1
    assert ring.client.post(f"/api/v1/games/{row['id']}/moves/").status_code == 404


def test_a_persons_game_cannot_be_watched_here():
    client = APIClient()
    slug = client.post("/api/v1/games/", {}).json()["id"]
    for url in (f"{API}matches/{slug}/", f"/arena/matches/{slug}/stream/"):
        assert client.get(url).status_code == 404


def test_a_write_needs_the_csrf_token():
    assert APIClient(enforce_csrf_checks=True).post(f"{API}series/", PAIR).status_code == 403


def test_one_in_play_stays_in_the_list_however_many_came_after(monkeypatch):
    monkeypatch.setattr(access, "RECENT", 2)
    old = Ring()
    for _ in range(2):
        new = Ring(old.client)
        new.client.post(f"{new.url}cancel/")
    listed = old.client.get(f"{API}series/").json()["results"]
    assert [series["id"] for series in listed] == [old.slug, new.slug]


def test_the_form_keeps_what_was_chosen_and_ignores_numbers_that_do_not_apply(client):
    form = PAIR | {"rules": "icf", "boards": "lots", "count": ""}
    refused = client.post("/arena/", form | {"play": "series"})
    assert (refused.status_code, "must be a whole number" in refused.text) == (400, True)
    assert 'value="icf" checked' in refused.text
    assert client.post("/arena/", form | {"play": "live"}).url.startswith("/arena/matches/")
    series = Series.objects.get()
    assert (series.matches, series.boards, series.live) == (1, None, True)
