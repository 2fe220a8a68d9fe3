import re
from html import unescape
from urllib.parse import urljoin

import pytest
from django.template import Context, Template
from django.urls import reverse
from django.utils import translation

from scoring.history.tasks import sweep
from scoring.laws import Position, Stroke, rule
from scoring.laws.wording import describe
from scoring.players.models import Club
from tests.history.cast import played
from tests.matches.pages.samples import board

pytestmark = [pytest.mark.django_db, pytest.mark.once]

QUESTION = {"before": {"men": {"white": 5}}, "event": {"type": "stroke", "striker": True}}


def language_of(response):
    assert f'<html lang="{response["Content-Language"]}">' in response.text
    return response["Content-Language"]


@pytest.mark.parametrize(
    ("header", "language"), [("", "en"), ("mr-IN,en;q=0.8", "mr"), ("si-LK", "si"), ("ja", "en")]
)
def test_the_browsers_language_is_the_default(client, header, language):
    assert language_of(client.get("/laws/", headers={"Accept-Language": header})) == language


def test_a_choice_is_remembered_and_one_page_can_have_its_own(client):
    came_from = "http://testserver/ruling/?stroke.white=1&lang=fr"
    response = client.get("/language/ta/", headers={"Referer": came_from})
    assert response.url == "http://testserver/ruling/?stroke.white=1"
    assert language_of(client.get("/laws/?lang=de")) == "de"
    assert language_of(client.get("/laws/?lang=xx", headers={"Accept-Language": "it"})) == "ta"
    assert client.get("/language/xx/").status_code == 404


def test_the_switch_names_each_language_in_its_own_script(client, settings):
    page = client.get("/laws/?lang=ta").text
    named = re.findall(r'lang="(\w+)" rel="nofollow"[^>]*>([^<]+)', page)
    assert set(named) == set(settings.LANGUAGES)


def test_the_console_that_a_script_fetches_ahead_serves_a_navigation_too(client):
    """Each sends another Accept-Language, and on plain HTTP only the browser's cache keeps it."""
    listed = client.get(reverse("matches:kept_files"), headers={"Accept-Language": "hi"})
    console = client.get(listed.json()["files"][0], headers={"Accept-Language": "de"})
    assert language_of(console) == "hi"
    assert "Accept-Language" not in console["Vary"]
    assert "Accept-Language" in listed["Vary"]


def test_a_choice_leads_to_no_other_site(client):
    assert client.get("/language/ta/", headers={"Referer": "https://example.org/a"}).url == "/"


def test_the_api_follows_its_header_alone_and_only_in_words(client):
    def ask(body, **headers):
        return client.post("/api/v1/rulings/", body, "application/json", headers=headers).json()

    client.get("/language/ta/")
    english, hindi = ask(QUESTION), ask(QUESTION, accept_language="hi")
    assert "Black places one white man" in english.pop("text")
    assert not any(letter.isascii() and letter.isalpha() for letter in hindi.pop("text")[:30])
    assert hindi == english
    [error] = ask({"before": {}}, accept_language="si")["event"]
    assert not error.isascii()


def test_one_ruling_is_worded_afresh_for_each_reader(settings):
    before, stroke = Position(), Stroke(white=2, striker=True)
    texts = set()
    for code, _name in settings.LANGUAGES:
        with translation.override(code):
            texts.add(describe(before, stroke, rule(before, stroke)).text)
    assert len(texts) == len(settings.LANGUAGES)


def test_the_next_page_keeps_the_language_that_an_address_names(client):
    Club.objects.bulk_create(Club(name=f"Club {n}", slug=f"club-{n}") for n in range(120))
    assert 'href="?page=2&amp;lang=de#found"' in client.get("/clubs/?lang=de").text
    assert 'href="?page=2#found"' in client.get("/clubs/").text


@pytest.mark.parametrize("page", ["/matches/", "/slams/"])
def test_the_history_keeps_it_too(client, monkeypatch, page):
    monkeypatch.setattr("scoring.history.views.MATCHES_TO_A_PAGE", 1)
    monkeypatch.setattr("scoring.history.slams.MATCHES_TO_A_PAGE", 1)
    for _match in range(2):
        played("Asha", "Ben", board(0, 9, queen=0, slam=True))
    sweep()

    def older(address):
        [link] = re.findall(r'href="([^"]*)">(?:Older|Ältere)<', client.get(address).text)
        return client.get(urljoin(address, unescape(link)))

    assert language_of(older(f"{page}?lang=de")) == "de"
    assert language_of(older(page)) == "en"


def test_a_correction_has_an_address_if_the_site_has_one(client, settings):
    assert "mailto:" not in client.get("/language/").text
    settings.CONTACT_EMAIL = "desk@example.org"
    assert "mailto:desk@example.org?subject=Carrom%20(ta)" in client.get("/language/?lang=ta").text


def test_a_list_of_names_follows_the_language_and_stays_text():
    drawn = Template("{% load lists %}{{ names|listed }}").render
    with translation.override("de"):
        assert drawn(Context({"names": ["Asha", "<b>", "Chen"]})) == "Asha, &lt;b&gt; und Chen"
