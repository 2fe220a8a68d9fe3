"""What was sent, when events move or go, and when people do."""

import json
import zipfile
from datetime import date

from django.test import Client
from pytest_django.asserts import assertContains

from scoring.players import clubs, merges, private, records
from scoring.players.models import PrivateDetails
from scoring.players.private import Particulars
from scoring.signups import notices
from scoring.signups.models import Applicant, Notice, Signup
from scoring.tournaments import setup
from scoring.tournaments.entries import roster
from scoring.tournaments.hall import meets
from scoring.transfer import account_deletion, exports
from tests.players.cast import account, owner_of
from tests.signups.cast import entered
from tests.tournaments.cast import BY, Event, plan


def lone_tournament(cup):
    event = Event(0, plan("knockout"), tables=1, club=(cup.club, cup.user)).tournament
    notice = {"published": True, "text": "Bring a striker"}
    notices.set_up(event.meet, notice, {event.pk: {"offered": True}})
    return event, Client().post(f"/enter/{event.slug}/", {"name": "Asha", "events": event.pk})


def test_a_tournament_that_joins_a_meet_brings_its_applications_and_keeps_its_addresses(cup):
    event, sent = lone_tournament(cup)
    meets.join(event, BY, cup.meet)
    assertContains(sent.client.get(sent.url), "Received")
    assertContains(sent.client.get(f"/enter/{event.slug}/"), "Veterans")
    assertContains(cup.desk.get(f"{cup.url}desk/setup/"), "Bring a striker")
    cup.accept()
    assert entered(event) == ["Asha"]


def test_a_meet_with_no_notice_takes_that_of_the_tournament_that_joins_it(cup, client):
    Notice.objects.all().delete()
    event, _sent = lone_tournament(cup)
    meets.join(event, BY, cup.meet)
    assertContains(client.get(cup.url), "Bring a striker")
    cup.set(currency="€")
    setup.delete(event)
    assertContains(client.get(cup.url), "Bring a striker")


def test_an_event_that_leaves_takes_its_applications_and_one_link_still_covers_both(cup):
    sent = cup.send("Asha", cup.open, cup.women, sex="female")
    meets.leave(cup.open, BY)
    cup.change(sent, "Asha", cup.women, sex="female")
    assertContains(cup.desk.get(f"/enter/{cup.open.slug}/desk/"), "To answer: 1")
    assertContains(sent.client.get(sent.url), "Received", count=2)
    assertContains(cup.withdraw(sent, cup.open), "Received", count=1)


def test_nothing_is_kept_of_somebody_whose_events_are_all_deleted(cup):
    gone = cup.send("Asha", cup.women, sex="female")
    cup.send("Bina", cup.open, cup.women, sex="female")
    setup.delete(cup.women)
    assert (Applicant.objects.get().name, Signup.objects.count()) == ("Bina", 1)
    assertContains(gone.client.get(gone.url), "no entry at this address", status_code=404)


def accepted_veteran(cup):
    cup.send("Ravi", cup.veterans, born="1960-05-05")
    cup.accept()
    return cup.club.players.get()


def test_private_details_follow_a_merge_and_go_with_the_record(cup):
    duplicate, kept = accepted_veteran(cup), cup.club.players.create(name="Ravi K")
    private.amend(duplicate, Particulars(date(1960, 5, 5), phone="11111"))
    private.amend(kept, Particulars(phone="22222"))
    merges.merge(kept, duplicate)
    assert Particulars.of(PrivateDetails.objects.get()) == Particulars(
        date(1960, 5, 5), phone="22222"
    )
    assert Applicant.objects.get().player == kept
    roster.remove(cup.veterans, BY, cup.veterans.entries.get().pk)
    merges.delete(kept)
    assert not PrivateDetails.objects.exists()
    assert not Applicant.objects.exists()


def test_they_are_in_a_persons_download_and_go_with_their_account(cup, client):
    player, user = accepted_veteran(cup), account()
    records.claim(player, user)
    records.approve_claim(player.claims.get())
    client.force_login(user)
    cup.send("Ravi’s child", cup.women, sex="female", by=client)
    cup.send("A stranger", cup.veterans, born="1950-01-02", by=cup.desk)
    assert not cup.user.signups.exists()
    with exports.archive(user.identity, "") as file:
        data = json.loads(zipfile.ZipFile(file).read("data.json"))
    assert [row["born"] for row in data["private_details"]] == ["1960-05-05"]
    assert [(row["born"], row["sex"]) for row in data["applications"]] == [
        ("1960-05-05", ""),
        (None, "female"),
    ]
    account_deletion.delete_account(user)
    assert not PrivateDetails.objects.exists()
    assert [bool(one.person.private.known) for one in Applicant.objects.all()] == [0, 0, 1]
    assert entered(cup.veterans) == ["Ravi"]


def test_a_club_that_closes_keeps_none_and_takes_no_more(cup):
    accepted_veteran(cup)
    clubs.close(cup.club, owner_of(cup.club))
    cup.send("Asha")
    assert not PrivateDetails.objects.exists()
    assert not Applicant.objects.exists()
