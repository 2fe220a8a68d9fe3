"""A tap is the site's busiest request. It reads little, and still asks who may write each time."""

from collections import Counter
from functools import partial
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from scoring.matches.models import Match, Umpire
from scoring.players.models import Identity, Role
from tests.matches.test_console import join, tap
from tests.players.cast import account, member
from tests.services.races import at_once
from tests.tournaments.test_cards import Phone, running


def queries_of_a_tap(client, match):
    """Less those that begin and end its transaction. The first stroke also lists the match."""
    tap(client, match, type="stroke")
    with CaptureQueriesContext(connection) as queries:
        fields = {"id": uuid4(), "seq": 2, "type": "stroke"}
        answer = client.post(f"/matches/{match.slug}/umpire/entries/", fields).json()
    assert (answer["seq"], answer["refusal"]) == (2, "")
    return sum("SAVEPOINT" not in query["sql"] for query in queries)


def test_an_owners_tap_makes_six_queries(client, owned):
    """The session, the match, its names, the two writes, and the latest entries."""
    assert queries_of_a_tap(client, owned) == 6


def test_a_links_umpire_costs_one_more_for_the_grant_whose_end_shuts_them_out(owned):
    umpire, _ = join(owned, owned.key)
    assert queries_of_a_tap(umpire, owned) == 7
    Umpire.objects.all().delete()
    assert tap(umpire, owned, type="stroke").status_code == 403


def test_a_member_costs_three_more_and_is_shut_out_with_their_role(db):
    """Their account, their role and the match's fixture."""
    event = running()
    user = member(event.club, Role.UMPIRE)
    phone = Phone(event, user).scan(key="")
    assert queries_of_a_tap(phone.client, phone.match) == 9
    user.memberships.all().delete()
    assert phone.tap(type="stroke") == "shut out"


def test_a_guests_session_opens_nothing_once_an_account_has_their_identity(client, owned):
    umpire, _ = join(owned, owned.key)
    for identity in Identity.objects.all():
        Identity.objects.filter(pk=identity.pk).update(user=account())
    assert [tap(one, owned, type="stroke").status_code for one in (client, umpire)] == [403, 403]


def test_a_passer_by_takes_no_lock(owned):
    with CaptureQueriesContext(connection) as queries:
        assert tap(Client(), owned, type="stroke").status_code == 403
    assert not any("SAVEPOINT" in query["sql"] for query in queries)


@pytest.mark.parametrize("seq", [1, 2, 9], ids=["its own number", "the next", "a later one"])
@pytest.mark.parametrize(
    "fields",
    [{"type": "stroke", "white": 1}, {"type": "concede", "by": 0, "stake": "match"}],
    ids=["one that could be repeated", "one that could not"],
)
def test_an_entry_sent_again_counts_once(client, owned, fields, seq):
    fields = fields | {"id": uuid4()}
    first = tap(client, owned, **fields)
    again = tap(client, owned, **fields, seq=seq)
    assert (first.status_code, again.status_code) == (200, 200)
    assert again.json() == first.json()
    assert (Match.objects.get().seq, owned.events.count()) == (1, 1)


def test_of_rival_taps_one_is_recorded_and_a_repeat_of_it_is_no_conflict(
    either_database, client, setup_form
):
    console = client.post("/matches/new/", setup_form)["Location"]

    def send(uuid):
        phone = Client()
        phone.cookies = client.cookies
        return phone.post(f"{console}entries/", {"id": uuid, "seq": 1, "type": "stroke"})

    answers = at_once(*(partial(send, uuid) for uuid in [uuid4(), uuid4(), uuid4()] * 2))
    assert Counter(answer.status_code for answer in answers) == {200: 2, 409: 4}
    assert {answer.json()["seq"] for answer in answers} == {1}
