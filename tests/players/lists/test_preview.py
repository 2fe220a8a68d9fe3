from datetime import UTC, datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from scoring.players.models import Player, Role
from tests.players.cast import club_with_organiser, member
from tests.players.lists.samples import confirm, workbook


@pytest.fixture
def club(db, client):
    club, organiser = club_with_organiser()
    client.force_login(organiser)
    return club


@pytest.fixture
def url(club):
    return reverse("clubs:import", args=[club.slug])


def stored(club):
    return list(club.players.order_by("pk").values_list("name", "plays_for"))


def test_nothing_is_stored_until_the_preview_is_confirmed(client, club, url):
    shown = client.post(url, {"text": "Asha\n<i>Ben</i>\nAsha"})
    assertContains(shown, "Duplicate")
    assertNotContains(shown, "<i>")
    assert not stored(club)
    assert confirm(client, url, shown).url == club.get_absolute_url()
    assert stored(club) == [("Asha", ""), ("<i>Ben</i>", "")]


def test_the_organiser_says_who_is_the_same_person(client, club, url):
    asha = club.players.create(name="Asha", plays_for="North")
    club.players.create(name="Ben")
    shown = client.post(url, {"text": "Name,Club\nAsha,South\nBen,\nChen,\nChen,"})
    confirm(client, url, shown, **{"row-2-0": asha.pk, "row-3-0": "new", "row-5-0": "new"})
    assert stored(club) == [("Asha", "South"), ("Ben", ""), ("Ben", ""), ("Chen", ""), ("Chen", "")]


def test_a_known_player_is_described_by_what_the_organiser_knows(client, club, url):
    club.players.create(name="Asha", plays_for="North", country="India")
    club.players.create(name="Asha", plays_for="South")
    for day in (1, 2, 2):
        added = datetime(2026, 3, day, 12, tzinfo=UTC)
        Player.objects.filter(pk=club.players.create(name="Asha").pk).update(created=added)
    (verdict,) = client.post(url, {"text": "Asha"}).context["preview"].verdicts
    assert [label.removeprefix("The same person: ") for _value, label in verdict.choices] == [
        "North · India",
        "South",
        "no club or country given, added 1 Mar 2026",
        "no club or country given, added 2 Mar 2026 (1)",
        "no club or country given, added 2 Mar 2026 (2)",
        "Another person",
    ]


def test_a_rating_of_nought_leaves_a_record_as_it_was(client, club, url):
    club.players.create(name="Asha", rating=1850)
    confirm(client, url, client.post(url, {"text": "Name,Rating\nAsha,0\nBen,0"}))
    assert dict(club.players.values_list("name", "rating")) == {"Asha": 1850, "Ben": None}


def test_confirming_twice_stores_once(client, club, url):
    club.players.create(name="Ben")
    shown = client.post(url, {"text": "Ben"})
    confirm(client, url, shown, **{"row-1-0": "new"})
    assertContains(confirm(client, url, shown, **{"row-1-0": "new"}), "have changed")
    assert len(stored(club)) == 2


def test_an_answer_cannot_reach_another_clubs_record(client, club, url):
    theirs = club_with_organiser("Hillside")[0].players.create(name="Asha")
    shown = client.post(url, {"text": "Name,Club\nAsha,South"})
    confirm(client, url, shown, **{"row-2-0": theirs.pk})
    assert (stored(theirs.club), stored(club)) == ([("Asha", "")], [("Asha", "South")])


def test_bad_rows_are_left_out_only_on_request(client, club, url):
    shown = client.post(url, {"text": "Name,Seed\nAsha,1\n\nBen,top"})
    assertContains(shown, "Row 4: Seed must be")
    assert shown.context["preview"].form_to_mend()["text"].value().split("\n")[3] == "Ben\ttop"
    assertContains(confirm(client, url, shown), "Mend the bad rows")
    assert not stored(club)
    confirm(client, url, shown, leave_out="on")
    assert stored(club) == [("Asha", "")]


def test_the_organiser_picks_the_sheet_and_names_its_columns(client, club, url):
    data = workbook(Men=[["Ben", "East"]], Women=[["Asha", "North"]])
    shown = client.post(url, {"file": SimpleUploadedFile("a.xlsx", data)})
    assertContains(shown, "any of these sheets")
    assertContains(confirm(client, url, shown, sheet="Women"), "No heading says")
    said = {"sheet": "Women", "column-1-0": "name", "column-1-1": "club"}
    shown = confirm(client, url, shown, **said)
    assert not stored(club)
    confirm(client, url, shown, **said)
    assert stored(club) == [("Asha", "North")]


def test_what_cannot_be_read_is_explained_beside_its_field(client, url):
    assertContains(client.post(url, {"text": " "}), "The list is empty")
    assertContains(client.post(url, {"text": 'Name\n"Asha'}), "Name\n&quot;Asha</textarea>")
    assertContains(client.post(url, {"file": SimpleUploadedFile("a.pdf", b"x")}), ".pdf files")
    assertContains(client.post(url, {"packed": "x"}), "The preview is damaged")


def test_only_the_clubs_organisers_import(client, club, url):
    shown = client.post(url, {"text": "Asha"})
    client.logout()
    assert confirm(client, url, shown).status_code == 403
    for user in (member(club, Role.UMPIRE), club_with_organiser("Hillside")[1]):
        client.force_login(user)
        assert confirm(client, url, shown).status_code == 403
    assert not Player.objects.exists()
