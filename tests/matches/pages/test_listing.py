from datetime import timedelta

import pytest
from django.utils import timezone

from scoring.matches.models import Match
from scoring.matches.pages import listing
from scoring.matches.pages.views import MATCHES_TO_A_PAGE
from scoring.players.models import Identity
from tests.matches.pages.reading import address, queries, read
from tests.matches.pages.samples import FINAL, IN_PLAY, game, stored

WON = [game(25, 3), game(25, 9)]


def test_an_empty_list_says_what_to_do(client):
    assert "No matches yet" in read(client, "list")
    assert f'class="button primary" href="{address("new")}"' in client.get(address("list")).text


def test_the_list_gives_status_games_and_winner_with_the_newest_first(client):
    FINAL.stored()
    IN_PLAY.stored()
    page = read(client, "list")
    order = ["In play", "Asha 25 9 Ben 14 12", "Signed off", "Asha & Anil Winner 26 10 1"]
    assert sorted(order, key=page.index) == order


def test_the_list_is_paged_and_takes_the_same_queries_however_long(client):
    stored(title="Earliest cup")
    few = queries(client, "list")
    for _ in range(MATCHES_TO_A_PAGE):
        stored(title="Later cup")
    assert queries(client, "list") == few
    assert "Earliest" not in read(client, "list")
    assert "Earliest" in read(client, "list", page=2)
    assert "Page 1 of 2" in read(client, "list", page="nonsense")
    assert "?q=cup&amp;page=2" in client.get(address("list"), {"q": "cup"}).text


@pytest.mark.parametrize(
    "sought", ["ÉLODIE", "e\u0301lodie", "கிருஷ்", "кубок", "élodie КУБОК", "(b)", "  lodi "]
)
def test_search_finds_a_player_or_event_in_any_script_and_case(sought):
    stored()
    wanted = stored(sides=[["Élodie"], ["கிருஷ்ணா"]], title="Кубок (B)")
    assert list(listing.Search({"q": sought}).matches()) == [wanted]


@pytest.mark.parametrize("sought", [".*", "%", "[", "\\", "Asha Zed"])
def test_a_search_is_text_and_not_a_pattern(client, sought):
    stored()
    assert "No match found" in read(client, "list", q=sought)


def test_an_overlong_search_is_told_the_limit(client):
    assert "at most 120 characters" in read(client, "list", q="a" * 121)


def test_an_umpire_resumes_only_their_own_unsigned_matches():
    umpire = Identity.objects.create()
    playing, unsigned, shared = stored(owner=umpire), stored(*WON, owner=umpire), stored()
    shared.umpires.create(identity=umpire, name="Uma")
    stored(*WON, {"type": "sign_off", "umpire": "Uma"}, owner=umpire)
    stored(owner=Identity.objects.create())
    assert listing.to_resume(umpire) == [shared, unsigned, playing]
    assert listing.to_resume(None) == []


def test_matches_in_play_leave_out_the_finished_the_abandoned_and_ones_own():
    playing, own, abandoned = stored(), stored(), stored()
    stored(*WON)
    Match.objects.filter(pk=abandoned.pk).update(updated_at=timezone.now() - timedelta(days=1))
    assert listing.in_play(besides=[own]) == [playing]
