from datetime import date

import pytest
from django.urls import reverse

from scoring.players.accounts.identity import GUEST
from scoring.players.models import Club, Identity, Player
from tests.ratings.cast import club_night, figures, guest, member, play, rate
from tests.tournaments.cast import Event, plan

pytestmark = pytest.mark.django_db

ONLINE = "/api/v1/ratings/online/"


def lines(answer):
    return [(row["rank"], row["name"], row["rating"]) for row in answer.json()["results"]]


@pytest.fixture
def field():
    return [
        rate(member("lucky"), 2100, deviation=200),
        rate(member("absent"), 2000, days_away=400),
        rate(member("asha"), 1800),
        rate(guest("Ben"), 1699.6),
        rate(member("chitra"), 1700.4),
        rate(member("dev"), 1400),
    ]


def test_equal_ratings_share_a_rank_and_provisional_ones_follow_without(client, field):
    answer = client.get(ONLINE)
    assert lines(answer) == [
        (1, "asha", 1800),
        (2, "Guest Ben", 1700),
        (2, "chitra", 1700),
        (4, "dev", 1400),
        (None, "lucky", 2100),
        (None, "absent", 2000),
    ]
    assert [row["name"] for row in answer.json()["results"] if row["guest"]] == ["Guest Ben"]
    assert lines(client.get(ONLINE, {"limit": 2, "offset": 2})) == lines(answer)[2:4]
    assert answer.json()["you"] is None
    assert not Identity.objects.filter(persona=None).exists()


def test_everybodys_own_line_is_the_one_on_the_board_whichever_page_is_shown(client, field):
    board = {row["player"]: row for row in client.get(ONLINE).json()["results"]}
    for player in field:
        client.logout()
        if player.persona_of.user:
            client.force_login(player.persona_of.user)
        else:
            session = client.session
            session[GUEST] = str(player.persona_of_id)
            session.save()
        assert client.get(ONLINE, {"limit": 1}).json()["you"] == board[player.pk]
        page = client.get("/ratings/").text
        assert "Your rating" in page
        assert ("Sign up to keep it" in page) == (player.name == "Guest Ben")


def test_a_long_board_is_paged_in_a_fixed_number_of_queries(client, django_assert_num_queries):
    for number in range(55):
        rate(guest(f"<b>{number}"), 2000 - number)
    with django_assert_num_queries(2):
        page = client.get("/ratings/", {"page": 2})
    assert [leader.rank for leader in page.context["page"]] == [51, 52, 53, 54, 55]
    assert "Guest &lt;b&gt;54" in page.text
    with django_assert_num_queries(2):
        assert client.get(ONLINE).json()["count"] == 55


@pytest.mark.parametrize("query", ["page=0", "page=x&limit=x", f"page={10**30}&offset={10**30}"])
def test_a_page_that_does_not_exist_is_no_error(client, field, query):
    for address in ("/ratings/", "/ratings/clubs/", ONLINE):
        assert client.get(f"{address}?{query}").status_code == 200


def test_empty_boards_say_what_to_do(client):
    club = Event(2, plan("knockout")).club
    assert "Finish one rated game" in client.get("/ratings/").text
    assert "Run a singles tournament" in client.get("/ratings/clubs/").text
    assert "first singles result" in client.get(f"/ratings/clubs/{club.slug}/").text
    assert "first singles match" in client.get(club.players.first().get_absolute_url()).text
    for missing in ("clubs/nowhere", f"players/{club.players.first().pk}", f"players/{10**30}"):
        assert client.get(f"/api/v1/ratings/{missing}/").status_code == 404


def test_a_clubs_board_has_its_own_players_and_says_when_it_is_behind(client):
    event = Event(2, plan("knockout")).finish()
    play(member(), member("ben"))
    page, api = (f"{root}/ratings/clubs/{event.club.slug}/" for root in ("", "/api/v1"))
    assert client.get(api).json()["updating"]
    assert "being counted" in client.get(page).text
    figures(event.club)
    figures(Event(2, plan("knockout")).finish().club)
    assert lines(client.get(api)) == [(None, "P1", 1662), (None, "P2", 1338)]
    assert lines(client.get(ONLINE))[0] == (None, "asha", 1662)
    assert client.get(ONLINE).json()["count"] == 2
    assert "being counted" not in client.get(page).text

    claimant = member("second").persona_of
    Player.objects.filter(pk=event.entry("P2").player_id).update(claimed_by=claimant)
    client.force_login(claimant.user)
    assert client.get(api).json()["you"]["name"] == "P2"
    assert client.get("/ratings/clubs/").context["page"][0].own


def test_the_example_club_is_labelled_wherever_its_ratings_are(client):
    event = Event(2, plan("knockout")).finish()
    figures(event.club)
    Club.objects.update(example=True)
    own = f"/ratings/clubs/{event.club.slug}/"
    for address in ("/ratings/clubs/", own, event.entry("P1").player.get_absolute_url()):
        assert ">Example<" in client.get(address).text
    assert client.get(f"/api/v1{own}").json()["example"]


def test_a_players_rating_is_on_the_clubs_pages_and_the_seeds_page(client):
    event = Event(2, plan("knockout")).finish()
    figures(event.club)
    page = client.get(event.entry("P2").player.get_absolute_url()).text
    assert all(part in page for part in ("1338?", "P1", "Lost", "\N{MINUS SIGN}162", "Club night"))
    assert "1662?" in client.get(event.club.get_absolute_url()).text
    client.force_login(event.user)
    seeds = reverse("tournaments:seeds", args=[club_night(event, date(2026, 4, 1)).tournament.slug])
    assert "rating 1662?" in client.get(seeds).text


def test_the_api_lists_a_players_games_in_either_pool(client, django_assert_num_queries):
    asha, event = member(), Event(2, plan("knockout")).finish()
    play(asha, rate(guest("Ben"), 1500))
    play(rate(member("chitra"), 2000), asha, winner=None)
    figures(event.club)
    with django_assert_num_queries(3):
        games = client.get(f"/api/v1/ratings/players/{asha.pk}/").json()
    assert games["pool"] == "online"
    assert games["rating"] == games["results"][0]["after"]
    told = [(game["number"], game["opponent"], game["score"]) for game in games["results"]]
    assert told == [(2, "chitra", 0.5), (1, "Guest Ben", 1)]
    [game] = client.get(f"/api/v1/ratings/players/{event.entry('P1').player_id}/").json()["results"]
    assert (game["opponent"], game["tournament"]) == ("P2", event.tournament.slug)
