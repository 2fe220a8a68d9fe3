"""What a role opened closes with it, and a club can be closed without losing anything."""

from uuid import uuid4

import pytest
from django.test import Client

from scoring.players import clubs, records
from scoring.players.models import Club, Identity, Role
from scoring.ratings import real_boards
from simulator.online.fixtures import matches
from simulator.online.play.actions import take_seat
from tests.players.cast import account, member, owner_of
from tests.players.test_clubs import browser_of, page_of, post, role
from tests.tournaments.cast import BY, Event, plan, won_by
from tests.tournaments.test_grants import at_table, by_link, event, may_record

__all__ = ["event"]
pytestmark = pytest.mark.django_db


def asked(event, user, **change):
    page = f"/clubs/{event.club.slug}/{page_of(event.club, user)}/"
    return browser_of(owner_of(event.club)).get(page, change).text


def change(event, user, **form):
    return post(owner_of(event.club), event.club, page_of(event.club, user), **form)


def codes(event):
    return set(event.tournament.tables.values_list("key", flat=True))


def online(event, a, b):
    matches.send_online(event.tournament, BY, [event.fixture(a, b).pk], "none")
    return event.fixture(a, b).match


@pytest.mark.parametrize("way_out", ["removed", "leaves", "deletes the account"])
def test_a_member_who_goes_loses_every_console_and_its_link_and_others_go_on(event, way_out):
    umpire = member(event.club, Role.UMPIRE)
    umpire.set_password("a long rebound")
    umpire.save()
    phone, guest = at_table(event, 1, umpire), at_table(event, 1)
    by_link(phone, phone)
    friend, unopened = by_link(guest), at_table(event, 2)
    seen = [phone.match, unopened.match]
    if way_out == "removed":
        change(event, umpire, remove="")
    elif way_out == "leaves":
        post(umpire, event.club, "leave")
    else:
        browser_of(umpire).post("/account/delete/", {"password": "a long rebound"})

    assert phone.tap(type="concede", by=0) == "shut out"
    assert phone.key not in phone.client.get(phone.url).text
    for match in seen:
        entry = {"id": str(uuid4()), "seq": 1, "type": "concede", "by": 0}
        answer = Client(headers={"Authorization": f"Bearer {match.key}"}).post(
            f"/api/v1/matches/{match.slug}/events/", entry, "application/json"
        )
        assert answer.status_code == 403
    assert may_record(guest, friend, unopened) == [True, True, True]


def test_a_demoted_organiser_still_umpires_but_cannot_reopen_a_result(event):
    phone = at_table(event, 1, event.user).sign(25, 3)
    change(event, event.user, role="umpire")
    assert "Only an organiser" in phone.tap(type="reopen", reason="Misread")
    assert may_record(at_table(event, 2, event.user, key="")) == [True]


@pytest.mark.parametrize("form", [{"remove": ""}, {"role": "umpire"}])
def test_an_organiser_keeps_only_the_seat_of_their_own_record(event, form):
    identity = Identity.objects.create(user=event.user)
    event.club.players.filter(name="P1").update(claimed_by=identity)
    own, other = online(event, "P1", "P4"), online(event, "P2", "P3")
    opponent = Identity.objects.create()
    for match in own, other:
        take_seat(match, 0, identity)
        take_seat(match, 1, opponent)
    change(event, event.user, **form)
    assert [seat.identity for seat in own.duel.seats.all()] == [identity, opponent]
    assert [seat.identity for seat in other.duel.seats.all()] == [None, opponent]


def test_the_owner_is_asked_first_and_offered_what_that_role_could_see(event):
    online(event, "P1", "P4")
    Event(2, plan("knockout"), club=(event.club, event.user), tables=7).finish()
    umpire = member(event.club, Role.UMPIRE)

    def offered(user, **form):
        page = asked(event, user, **form)
        assert "The 7 table codes" not in page
        return "The 4 table codes" in page, "seat links of 1 online match" in page

    assert offered(event.user, remove="", role="organiser") == (True, True)
    assert offered(event.user, role="umpire") == (True, True)
    assert offered(event.user, role="owner") == (False, False)
    assert offered(umpire, remove="") == (True, False)
    assert [role(event.club, user) for user in (event.user, umpire)] == ["organiser", "umpire"]


@pytest.mark.parametrize("ticked", ["codes", "seat_links"])
def test_only_what_is_ticked_is_replaced(event, ticked):
    match, old = online(event, "P1", "P4"), codes(event)
    guest = at_table(event, 2)
    friend, official = by_link(guest), at_table(event, 2, member(event.club, Role.UMPIRE))
    change(event, event.user, remove="", **{ticked: event.tournament.slug})
    kept = ticked != "codes"
    assert len(old & codes(event)) == (4 if kept else 0)
    assert may_record(guest, friend, official) == [kept, kept, True]
    assert (event.fixture("P1", "P4").match.key != match.key) == kept
    assert event.trail[0].by == "owner"


def test_a_refused_removal_replaces_nothing(event):
    old = codes(event)
    page = change(event, owner_of(event.club), remove="", codes=event.tournament.slug)
    assert "A club needs an owner" in page.text
    assert codes(event) == old


def test_closing_says_what_follows_and_keeps_everything_that_was_recorded(event, client):
    club, owner, player, hopeful = event.club, owner_of(event.club), account(), account()
    event.enter("P1", "P4", won_by(0))
    real_boards.recompute(club.pk)
    first = event.entry("P1").player
    records.claim(first, player)
    records.approve_claim(first.claims.get())
    records.claim(event.entry("P2").player, hopeful)
    guest, organiser = at_table(event, 2), at_table(event, 2, event.user)
    invitation = clubs.invite(club, Role.OWNER)
    slug = event.tournament.slug
    public = f"tournaments/{slug}/standings/", f"ratings/clubs/{club.slug}/", f"players/{first.pk}/"
    before = [client.get(f"/api/v1/{path}").json() for path in public]

    warning = browser_of(owner).get(f"/clubs/{club.slug}/close/").text
    assert "will stay unfinished" in warning
    assert "You and 1 other member lose" in warning
    post(owner, club, "close")

    assert [client.get(f"/api/v1/{path}").json() for path in public] == before
    assert client.get(f"/api/v1/clubs/{club.slug}/").json()["closed"]
    assert "Its results and ratings are kept" in client.get(club.get_absolute_url()).text
    assert "<bdi>P1</bdi>" in browser_of(player).get("/account/").text
    assert "Claim declined" in browser_of(hopeful).get("/account/").text
    assert "nobody could answer" in post(hopeful, club, f"players/{first.pk}/claim").text
    post(owner, club, "join", key=invitation.key)
    assert not club.memberships.exists()
    assert may_record(organiser) == [False]
    guest.sign(25, 3)
    assert event.pairings == ["P1-P2"]
    final = event.fixture("P1", "P2")
    table = event.tournament.tables.get(number=final.table)
    form = {"key": table.key, "name": "Uma", "toss_winner": 0, "fixture": final.pk}
    assert "The club has closed" in client.post(table.code_url.partition("#")[0], form).text
    assert event.fixture("P1", "P2").match is None


def test_an_empty_club_goes_altogether_and_one_with_two_owners_is_not_closed():
    owner = account()
    club = clubs.found_club("Trial", owner)
    other = member(club, Role.OWNER)
    assert "has another owner" in post(owner, club, "close").text
    post(other, club, "leave")
    assert "Trial is closed" in post(owner, club, "close").text
    assert not Club.objects.exists()


def test_a_link_from_the_command_line_reopens_a_club(event):
    clubs.close(event.club, owner_of(event.club))
    clubs.join(event.club, account(), clubs.invite(event.club, Role.OWNER).key)
    assert not Club.objects.get().closed
