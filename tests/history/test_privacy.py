"""A game alone or against the computer is its owner's until they share it."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from scoring.history.models import Listing, Part
from scoring.matches.models import Match
from tests.daily.visitor import Visitor, lay
from tests.games.seat import NUDGE, Seat
from tests.history.cast import found, read, results

LISTS = ["/matches/", "/matches.csv", "/api/v1/history/"]


def shows(client, slug):
    """Everywhere that the game turns up, however it is asked for."""
    kind = Match.objects.get(slug=slug).kind
    queries = ["", f"kind={kind}", "q=secret", "since=2000-01-01", "mine=1"]
    pages = [f"{address}?{query}" for address in LISTS for query in queries]
    places = {address for address in pages if slug in client.get(address).text}
    own_pages = [f"/matches/{slug}/", f"/matches/{slug}/games/1/boards/1/"]
    return places | {page for page in own_pages if client.get(page).status_code != 404}


def game(mode):
    seat = Seat(mode=mode, names=["Secret"])
    seat.strike(NUDGE)
    return seat


def share(seat, client=None, **fields):
    return (client or seat.client).post(f"/matches/{seat.slug}/share/", fields, format="multipart")


@pytest.mark.parametrize("mode", ["computer", "local", "practice"])
def test_a_private_game_is_only_in_its_owners_own_matches(mode):
    seat, stranger = game(mode), Seat(mode="practice").client
    assert shows(stranger, seat.slug) == set()
    assert found(Client()) == found(seat.client) == []
    assert [(one["match"], one["private"]) for one in results(seat.client, mine=1)] == [
        (seat.slug, True)
    ]
    assert "Private" in read(seat.client, "/matches/", mine=1)
    assert "only you can see this game" in read(seat.client, f"/matches/{seat.slug}/")


def test_just_after_a_game_the_list_shows_it_to_its_player(client):
    seat = game("computer")
    page = seat.client.get("/matches/")
    assert f"/matches/{seat.slug}/" in page.text
    assert "No matches yet" not in page.text
    assert "No matches yet" in client.get("/matches/").text
    share(seat, shared="on")
    assert seat.client.get("/matches/").text.count(f"/matches/{seat.slug}/") == 1


def test_only_the_owner_shares_a_game_and_can_take_it_back(client):
    seat, stranger = game("computer"), Seat(mode="practice").client
    assert share(seat, stranger, shared="on").status_code == 404
    share(seat, shared="on")
    assert {"/matches/?", "/matches.csv?q=secret", f"/matches/{seat.slug}/"} <= shows(
        client, seat.slug
    )
    assert not Part.objects.exists()
    assert share(seat, stranger).status_code == 403
    share(seat)
    assert found(client) == found(client, q="secret") == []
    assert client.get(f"/matches/{seat.slug}/").status_code == 404


def test_a_daily_attempt_can_be_shared_only_once_its_day_is_over(client, monkeypatch):
    now = timezone.now()
    lay(now.date())
    visitor = Visitor().clear_in(1)
    assert "Cleared" in read(visitor.client, "/matches/", mine=1)
    share(visitor, shared="on")
    assert "once this board’s day is over" in read(visitor.client, f"/matches/{visitor.slug}/")
    assert found(client) == []
    monkeypatch.setattr(timezone, "now", lambda: now + timedelta(days=2))
    share(visitor, shared="on")
    assert [(line["kind"], len(line["sides"])) for line in results(client)] == [("daily", 1)]


def test_the_match_decides_who_sees_it_even_if_the_index_is_wrong(client):
    game("computer")
    Listing.objects.update(public=True)
    assert found(client) == []


def test_a_game_that_was_only_opened_is_not_listed():
    assert found(Seat(mode="practice").client, mine=1) == []


def test_games_between_computers_are_listed_only_when_asked_for(client):
    seat = game("computer")
    Listing.objects.update(kind="arena", public=True)
    assert found(client) == []
    assert [line["match"] for line in results(client, kind="arena")] == [seat.slug]
