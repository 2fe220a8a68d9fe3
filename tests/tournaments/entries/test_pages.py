import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from scoring.players.models import Player
from scoring.tournaments.models import Entry
from tests.players.cast import club_with_organiser
from tests.players.lists.samples import confirm
from tests.tournaments.cast import Event, plan


@pytest.fixture
def organise(db, client):
    def signed_in(players, kind="knockout", **details):
        event = Event(players, plan(kind), **details)
        client.force_login(event.user)
        return event

    return signed_in


def url(event, name, *args):
    return reverse(f"tournaments:{name}", args=[event.tournament.slug, *args])


def entries(event, field="seed"):
    return {str(entry): getattr(entry, field) for entry in event.tournament.entries.all()}


def paste(client, event, text, **fields):
    address = url(event, "enter_list")
    return confirm(client, address, client.post(address, {"text": text}), **fields)


def test_a_typed_name_is_entered_at_once_with_its_record(client, organise):
    event = organise(0)
    asha = event.club.players.create(name="Asha")
    assertContains(client.get(url(event, "entries")), '<option value="Asha">')
    client.post(url(event, "enter"), {"name": " asha "})
    client.post(url(event, "enter"), {"name": "Berg, Ben", "checked_in": "on"})
    assert entries(event, "checked_in") == {"Asha": False, "Berg, Ben": True}
    assert event.entry("Asha").player == asha


def test_a_typed_name_that_is_entered_already_may_be_another_person(client, organise):
    event = organise(1)
    shown = client.post(url(event, "enter"), {"name": "P1"})
    assert Entry.objects.count() == 1
    confirm(client, url(event, "enter_list"), shown, **{"row-2-0": "new"})
    assert [str(entry) for entry in Entry.objects.all()] == ["P1", "P1"]


def test_a_name_on_two_records_is_asked_about(client, organise):
    event = organise(0)
    _north, south = (event.club.players.create(name="Asha", plays_for=club) for club in "NS")
    shown = client.post(url(event, "enter"), {"name": "Asha"})
    assertContains(confirm(client, url(event, "enter_list"), shown), "Say which is meant")
    confirm(client, url(event, "enter_list"), shown, **{"row-2-0": south.pk})
    assert Entry.objects.get().player == south


def test_a_lists_seeds_go_to_its_entries_and_not_to_the_records(client, organise):
    event = organise(0)
    event.club.players.create(name="Ben", seed=1)
    for _twice in range(2):
        paste(client, event, "Name\tSeed\nAsha\t1\nBen\t\nChen\t2")
        assert entries(event) == {"Asha": 1, "Ben": None, "Chen": 2}
    assert dict(Player.objects.values_list("name", "seed")) == {
        "Asha": None,
        "Ben": 1,
        "Chen": None,
    }


def test_a_list_can_check_in_those_entered_before(client, organise):
    event = organise(0)
    paste(client, event, "Asha\nBen")
    paste(client, event, "Ben\nChen", checked_in="on")
    assert entries(event, "checked_in") == {"Asha": False, "Ben": True, "Chen": True}


def test_doubles_take_pairs_alone_and_a_refusal_stores_nobody(client, organise):
    event = organise(0, doubles=True)
    client.post(url(event, "enter"), {"name": "Asha", "partner": "Ben"})
    assertContains(paste(client, event, "Chen"), "Row 1: Chen has no partner")
    assertContains(paste(client, event, "Chen & Dev\nEva & Ben"), "Ben is entered with another")
    assert (list(entries(event)), Player.objects.count()) == (["Asha & Ben"], 2)


def test_the_preview_shows_a_player_who_is_in_two_pairs(client, organise):
    event = organise(0, doubles=True)
    address = url(event, "enter_list")
    client.post(url(event, "enter"), {"name": "Eva", "partner": "Finn"})
    entered = client.post(address, {"text": "Finn & Eva\nGita & Eva"})
    assert list(map(str, entered.context["preview"].conflicts)) == [
        "Row 2: Eva is entered with another partner."
    ]
    shown = client.post(address, {"text": "Asha & Ben\nBen & Asha\nChen & Asha"})
    assertContains(shown, "Row 3: Asha has another partner in row 1.")
    assertNotContains(shown, "Row 2: ")
    assertContains(confirm(client, address, shown), "Nothing was stored")
    assert (Entry.objects.count(), Player.objects.count()) == (1, 2)
    confirm(client, address, shown, **{"row-3-1": "new"})
    assert list(entries(event)) == ["Eva & Finn", "Asha & Ben", "Chen & Asha"]


def test_checking_in_sets_a_state_so_a_repeat_is_harmless(client, organise):
    event = organise(2)
    client.post(url(event, "check_in"), {"entry": "everyone", "present": "no"})
    for _twice in range(2):
        tap = {"entry": event.entry("P2").pk, "present": "yes"}
        answer = client.post(url(event, "check_in"), tap, headers={"HX-Request": "true"})
        assertContains(answer, "1</b> of 2 checked in")
    assert entries(event, "checked_in") == {"P1": False, "P2": True}


def test_saving_seeds_leaves_alone_what_another_desk_changed(client, organise):
    event = organise(2)
    first, second = (event.entry(name).pk for name in ("P1", "P2"))
    assertContains(client.post(url(event, "seeds"), {first: "0"}), "Nothing was saved")
    client.post(url(event, "seeds"), {first: "2", second: ""})
    client.post(url(event, "seeds"), {first: "", second: "1"})
    assert entries(event) == {"P1": 2, "P2": 1}


def test_withdrawing_and_bringing_back_show_their_consequences_first(client, organise):
    event = organise(4)
    event.publish()
    page = url(event, "entry", event.entry("P4").pk)
    for action, said in (("withdraw", "goes to the opponent"), ("bring_back", "after all")):
        before = entries(event, "withdrawn")
        assertContains(client.post(page, {"action": action}), said)
        assert entries(event, "withdrawn") == before
        client.post(page, {"action": action, "confirmed": ""})
        assert event.entry("P4").withdrawn is not before["P4"]


def test_only_an_entry_that_is_not_drawn_can_be_removed(client, organise):
    event = organise(8, "swiss")
    event.publish()
    event.add("Late")
    listing = client.get(url(event, "entries"))
    assertContains(listing, "join the next round")
    assertContains(listing, "Not drawn", count=1)
    drawn, late = (url(event, "entry", event.entry(name).pk) for name in ("P1", "Late"))
    assertNotContains(client.get(drawn), 'value="remove"')
    assertContains(client.post(drawn, {"action": "remove"}), "withdraw them instead")
    client.post(late, {"action": "remove"})
    assert Entry.objects.count() == 8


def test_a_long_list_costs_no_query_for_each_entry(client, organise, django_assert_max_num_queries):
    page = url(organise(130), "entries")
    with django_assert_max_num_queries(30):
        assertContains(client.get(page), 'role="checkbox"', count=130)


def test_strangers_and_other_clubs_change_nothing(client, organise):
    event = organise(1)
    theirs = Event(1, plan("knockout"), club=club_with_organiser("Hillside"))
    pk, before = event.entry("P1").pk, list(Entry.objects.values())
    sent = {"name": "Eva", "entry": pk, "present": "no", pk: "5", "action": "remove"}
    pages = [url(event, name) for name in ("enter", "enter_list", "check_in", "seeds")]
    client.logout()
    for _stranger_then_rival in range(2):
        for page in [*pages, url(event, "entry", pk)]:
            assert client.post(page, sent).status_code == 403
        client.force_login(theirs.user)
    assert client.post(url(theirs, "entry", pk), sent).status_code == 404
    client.post(url(theirs, "check_in"), sent)
    assert list(Entry.objects.values()) == before
