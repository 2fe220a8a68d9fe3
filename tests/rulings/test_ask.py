import pytest

from scoring.rulings.views import DISPUTES
from tests.matches.pages.markup import words

HTMX = {"HX-Request": "true"}


@pytest.mark.parametrize("query", DISPUTES.values())
def test_each_suggested_dispute_gets_a_ruling(client, query):
    page = client.get(f"/ruling/?{query}")
    assert page.context["answer"].call.do in page.text


def test_only_the_chosen_kind_of_event_is_ruled_on(client):
    page = client.get("/ruling/?type=forfeit&stroke.white=1&violation.by=black&before.men.white=4")
    assert "Board to Black: 7 points" in page.text


def test_htmx_gets_the_ruling_alone_and_a_short_address(client):
    query = "before.turn=white&before.men.white=9&before.men.black=3&stroke.white=&stroke.black=1"
    part = client.get(f"/ruling/?{query}", headers=HTMX)
    assert "<form" not in part.text
    assert part["HX-Replace-Url"] == "/ruling/?before.men.black=3&stroke.black=1"
    assert "HX-Request" in part["Vary"]


def test_an_impossible_entry_is_named_as_the_page_names_it(client):
    page = client.get("/ruling/?before.men.white=1&stroke.white=2")
    assert "White men pocketed:</b> Only 1 white man is on the board." in page.text


def test_options_in_a_shared_address_are_not_hidden(client):
    assert "<details open" not in client.get("/ruling/").text
    assert "<details open" in client.get("/ruling/?options.queen_stops_at=none").text


@pytest.mark.parametrize(
    "query",
    [
        "type=<script>",
        "type[]=stroke",
        "stroke=1",
        "stroke.white=<script>",
        "stroke.<script>=1",
        "stroke.jumped=queen",
        "before=1",
        "before.men.white=%00",
    ],
)
def test_a_mangled_address_is_explained(client, query):
    page = client.get(f"/ruling/?{query}")
    assert "That cannot happen." in page.text
    assert "<script>" not in page.text


def test_the_men_left_are_given_for_each_colour(client):
    page = client.get("/ruling/?before.men.white=4&before.men.black=7&stroke.white=1", headers=HTMX)
    assert "Men left: 3 white 7 black" in words(page.text)


def test_a_partners_violation_and_a_queen_without_cover_can_be_asked_about(client):
    partner = "type=violation&before.men.white=4&before.queen=pending&partner=true"
    assert "White must cover the queen." in client.get(f"/ruling/?{partner}").text
    queen = "before.men.white=4&stroke.queen=true&options.queen_needs_cover=false"
    assert "White has the queen and plays on." in client.get(f"/ruling/?{queen}").text
