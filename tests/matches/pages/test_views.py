import pytest
from django.urls import reverse

from scoring.matches.models import Match
from tests.matches.pages.markup import address, read
from tests.matches.pages.samples import MISS, add, board, correction, game, stored

OF_A_MATCH = ["match", "card", "scoreboard", "overlay", "stream"]
MARKUP = "<script>x</script>"


def every_page(client, match):
    addresses = [address("home"), "/matches/", *(address(page, match) for page in OF_A_MATCH)]
    addresses.append(reverse("matches:board", args=[match.slug, 1, 1]))
    return {url: client.get(url).text for url in addresses}


@pytest.fixture
def own_match(client):
    """A match whose umpire's link the client has opened."""
    match = stored(MISS)
    client.post(address("join", match), {"name": "Uma", "key": match.key})
    return Match.objects.get(pk=match.pk)


def test_no_page_shows_the_key_even_to_the_umpire(client, own_match):
    for url, html in every_page(client, own_match).items():
        assert "Asha" in html, url
        assert own_match.key not in html, url


def test_the_console_is_offered_to_the_umpire_alone(client, own_match):
    console = address("console", own_match)
    assert console in client.get(address("match", own_match)).text
    assert console in client.get(address("home")).text
    client.cookies.clear()
    assert not any(console in html for html in every_page(client, own_match).values())
    assert "In play now" in read(client, "home")


def test_markup_stays_text_everywhere(client):
    headings = dict.fromkeys(["title", "round", "number", "umpire"], MARKUP)
    match = stored(sides=[[MARKUP, MARKUP], [MARKUP, MARKUP]], **headings)
    fixed = correction(1, 1, board(0, 2, queen=0), MARKUP)
    match = add(match, board(0, 1, queen=0), fixed, MISS, author=MARKUP)
    in_play = every_page(client, match)
    signature = {"type": "sign_off", "umpire": MARKUP, "remarks": MARKUP}
    add(match, {"type": "concede", "by": 1}, signature)
    for url, html in [*in_play.items(), *every_page(client, match).items()]:
        assert MARKUP not in html, url
    assert all("&lt;script&gt;" in html for html in in_play.values())


@pytest.mark.parametrize("page", OF_A_MATCH)
def test_a_matchs_pages_only_read_and_an_unknown_match_is_not_found(client, page):
    assert client.post(address(page, stored(game(25, 3)))).status_code == 405
    assert client.get(reverse(f"matches:{page}", args=["unknown"])).status_code == 404
