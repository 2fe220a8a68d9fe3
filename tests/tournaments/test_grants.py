"""An umpire may record while whatever let them in stands, and is named for what they are."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from scoring.matches.models import Umpire
from scoring.players.models import Role
from scoring.tournaments.hall import calls, cards, tables
from tests.players.cast import account, member, owner_of
from tests.tournaments.cast import BY, Event, plan
from tests.tournaments.test_cards import Phone

pytestmark = pytest.mark.django_db


@pytest.fixture
def event():
    """Two matches, at tables 1 and 2 of four."""
    event = Event(4, plan("knockout"), tables=4)
    event.publish()
    return event


def at_table(event, number, user=None, **fields):
    phone = Phone(event, user)
    phone.url, _, phone.key = event.tournament.tables.get(number=number).code_url.partition("#")
    fixture = event.tournament.fixtures.get(table=number, at_table=True)
    form = {"key": phone.key, "name": "Uma", "toss_winner": 0, "fixture": fixture.pk}
    phone.console = phone.client.post(phone.url, form | fields)["Location"].rstrip("#")
    return phone


def by_link(phone, other=None):
    other = other or Phone(phone.event).beside(phone)
    url, _, key = phone.match.umpire_url.partition("#")
    assert other.client.post(url, {"key": key, "name": "Lin"}).status_code == 302
    return other


def may_record(*phones):
    return [phone.tap(type="stroke", white=1) == "" for phone in phones]


def move(phone, table):
    calls.call(phone.event.tournament, BY, phone.match.fixture.pk, table)


def test_a_revoked_code_ends_what_it_gave_wherever_the_match_has_gone(event):
    guest, neighbour = at_table(event, 1), at_table(event, 2)
    friend, old_link = by_link(guest), guest.match.key
    by_link(guest, guest)
    move(guest, 4)
    relief, official = at_table(event, 4), at_table(event, 4, member(event.club, Role.UMPIRE))
    tables.revoke_code(event.tournament, BY, 1)
    assert may_record(guest, friend) == [False, False]
    assert may_record(relief, official, neighbour) == [True, True, True]
    assert guest.match.key != old_link


def test_the_code_of_the_table_that_a_match_has_moved_to_is_not_its_umpires(event):
    guest = at_table(event, 1)
    move(guest, 4)
    tables.revoke_code(event.tournament, BY, 4)
    assert may_record(guest) == [True]


def test_a_revoked_code_reaches_a_card_that_the_desk_has_rejected():
    event = Event(2, plan("knockout"), tables=1, desk_accepts=True)
    event.publish()
    guest = at_table(event, 1).sign(25, 3)
    cards.reject(event.tournament, BY, guest.match.fixture.pk)
    tables.revoke_code(event.tournament, BY, 1)
    assert guest.tap(type="reopen", reason="Misread") == "shut out"


@pytest.mark.parametrize("who", ["guest", "stranger", "member"])
def test_typing_the_owners_name_does_not_pass_for_the_owner(event, client, who):
    owner = owner_of(event.club).username
    user = {"guest": None, "stranger": account(), "member": member(event.club, Role.UMPIRE)}[who]
    known_as = "umpire" if who == "member" else f"Guest {owner}"
    phone = at_table(event, 1, user, name=owner)
    phone.tap(type="game", **{"score[]": [25, 3]})
    phone.tap(type="sign_off", umpire=owner)
    assert event.trail[0].by == known_as
    assert {event.author_name for event in phone.match.events.all()} == {known_as}
    for page in ("", "card/"):
        shown = client.get(phone.match.get_absolute_url() + page).text
        assert f"Recorded by <bdi>{known_as}</bdi>." in shown


@pytest.mark.once
def test_umpires_from_before_grants_were_stored_go_on_until_their_own_grant_ends(event):
    official, gone = (member(event.club, Role.UMPIRE) for _ in range(2))
    moved, forgetful = at_table(event, 1), at_table(event, 2)
    present, removed = at_table(event, 2, official), at_table(event, 2, gone)
    may_record(removed)
    gone.memberships.all().delete()
    move(moved, 4)
    session = forgetful.client.session
    del session["table"]
    session.save()
    Umpire.objects.update(grant="link", code="")

    name = "0007_grants_of_earlier_umpires"
    then = MigrationLoader(connection).project_state(("matches", name)).apps
    with connection.cursor() as cursor:  # As it then was, until the test is rolled back.
        cursor.execute("ALTER TABLE matches_event ADD COLUMN author_name varchar(60)")
        cursor.execute("ALTER TABLE tournaments_table ADD COLUMN tournament_id integer")
        cursor.execute("UPDATE tournaments_table SET tournament_id = %s", [event.pk])
    for entry in then.get_model("matches", "Event").objects.select_related("author__user"):
        entry.author_name = str(entry.author.user.username if entry.author.user else "")
        entry.save()
    import_module(f"scoring.matches.migrations.{name}").name_the_grants(then, None)

    assert may_record(moved, forgetful, present, removed) == [True, True, True, False]
    tables.revoke_code(event.tournament, BY, 1)
    official.memberships.all().delete()
    assert may_record(moved, forgetful, present) == [False, True, False]
    tables.revoke_code(event.tournament, BY, 2)
    assert may_record(forgetful) == [False]


def test_a_table_that_is_taken_away_takes_its_code_with_it(event):
    moved, staying = at_table(event, 2), at_table(event, 1)
    tables.set_tables(event.tournament, BY, 1)
    assert may_record(moved, staying) == [False, True]
