"""A tournament whose players have two spellings, as readers of two languages meet it."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import translation

from scoring.history import index
from scoring.players import records
from scoring.players.models import Player
from scoring.ratings import tasks as ratings
from scoring.series import setup as series
from scoring.tournaments.programme import Programme
from tests.signups.cast import Championship
from tests.tournaments.cast import Event, plan
from tests.tournaments.test_cards import Phone

pytestmark = pytest.mark.django_db

#: Asha's first spelling is the Latin one, and Meera's is not.
PEOPLE = {"P1": ("Asha Rao", "आशा राव"), "P2": ("मीरा जोशी", "Meera Joshi")}
SEEN = {"en": {"Asha Rao", "Meera Joshi"}, "hi": {"आशा राव", "मीरा जोशी"}}


@pytest.fixture(autouse=True)
def languages(settings):
    settings.LANGUAGES = [("en", "English"), ("hi", "हिन्दी")]


@pytest.fixture
def event():
    event = Event(2, plan("round_robin"), tables=1)
    for was, (name, other) in PEOPLE.items():
        Player.objects.filter(name=was).update(name=name, other_name=other)
    event.publish()
    return event


def names_in(text):
    return {name for names in PEOPLE.values() for name in names if name in text}


def get(client, url, language):
    response = client.get(url, headers={"Accept-Language": language}, follow=True)
    assert response.status_code == 200, url
    return response


def test_pages_follow_the_reader_and_what_is_stored_or_exported_does_not(event, client):
    phone = Phone(event)
    phone.client = Client(headers={"Accept-Language": "hi"})
    match, tournament = phone.scan().match, event.tournament
    assert set(match.names) == {"Asha Rao", "मीरा जोशी"}
    phone.sign(25, 7)
    ratings.sweep()
    season = series.create(event.club, "Season", {tournament: 1})
    asha, meera = (entry.player for entry in tournament.entries.all())
    card, public = match.get_absolute_url(), tournament.get_absolute_url()
    client.force_login(event.user)
    for url in (
        *(card, f"{card}card/", f"{card}live/", phone.console),
        *(f"{public}projector/", f"{public}standings/", season.get_absolute_url()),
        *(event.club.get_absolute_url(), f"/matches/?q=आशा+meera&club={event.club.slug}"),
        reverse("history:head_to_head", args=[asha.pk, meera.pk]),
    ):
        for language, names in SEEN.items():
            page = get(client, url, language)
            assert names_in(page.text + str(page.context.get("record"))) == names, url

    for url in (
        *(f"/api/v1/matches/{match.slug}/", f"/api/v1/matches/{match.slug}/file/"),
        *(f"/api/v1/tournaments/{tournament.slug}/{part}/" for part in ("entries", "standings")),
        *(f"/api/v1/players/{asha.pk}/", f"/api/v1/ratings/clubs/{event.club.slug}/"),
        f"/api/v1/series/{season.slug}/standings/",
    ):
        assert get(client, url, "en").content == get(client, url, "hi").content, url
    sheet = reverse("tournaments:export", args=[tournament.slug, "results", "csv"])
    for language in SEEN:
        assert names_in(get(client, sheet, language).text) == {"Asha Rao", "मीरा जोशी"}

    found = get(client, f"{season.get_absolute_url()}?q=meera", "hi").context["page"]
    assert [row.shown_name for row in found] == ["मीरा जोशी"]
    people = reverse("tournaments:people", args=[tournament.meet.slug])
    assert client.get(people, {"name": "राव"}).url.endswith(f"/{asha.pk}/")


def test_a_ruling_is_in_the_umpires_spelling_at_no_further_query(event):
    phone = Phone(event).scan()
    with CaptureQueriesContext(connection) as queries:
        assert phone.tap(type="game", **{"score[]": [25, 7]}) == ""
    assert not [one for one in queries if one["sql"].startswith('SELECT "players_player"')]
    for language, names in SEEN.items():
        with translation.override(language):
            said = names_in(str(phone.match.events.last().call))
            assert said
            assert said <= names


def test_a_signed_card_and_the_index_follow_the_second_spelling(
    event, client, django_capture_on_commit_callbacks
):
    phone = Phone(event).scan().sign(25, 7)
    asha = event.entry("Asha Rao").player
    for other in "ஆஷா ராவ்", "":
        with django_capture_on_commit_callbacks(execute=True):
            records.amend(asha, {"other_name": other})
        index.catch_up()
        assert phone.match.participants.values_list("name", "other_name").get(player=asha) == (
            "Asha Rao",
            other,
        )
        found = [client.get("/api/v1/history/", {"q": q}).json()["results"] for q in ("ஆஷா", "आशा")]
        assert list(map(len, found)) == [bool(other), 0]


def test_namesakes_in_either_script_are_told_apart(event):
    Player.objects.filter(other_name="Meera Joshi").update(name="Aasha Rao", other_name="आशा राव")
    with translation.override("hi"):
        shown = {str(entry) for entry in Programme(event.tournament).entries.values()}
    assert len(shown) == 2
    assert all(name.startswith("आशा राव (") for name in shown)


def test_the_entry_form_takes_it_and_knows_a_record_by_it():
    cup = Championship()
    cup.club.players.create(name="Asha Rao", other_name="आशा राव")
    cup.send("आशा राव")
    cup.send("Meera Joshi", other_name="मीरा जोशी")
    cup.accept()
    entered = [entry.player.spellings for entry in cup.open.entries.all()]
    assert entered == [("Asha Rao", "आशा राव"), ("Meera Joshi", "मीरा जोशी")]
    assert cup.club.players.count() == 2
