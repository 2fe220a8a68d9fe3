"""What a console sends, and what it is told."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from prometheus_client import REGISTRY

from scoring.laws import ICF, Options, Stroke
from scoring.laws.match import BoardResult, Start, TimeUp
from scoring.matches.console import sync
from scoring.matches.game_clock import time_is_up_at
from scoring.matches.models import Match
from tests.matches.cast import BEST_BOARD, enter, start

pytestmark = pytest.mark.django_db


def entries(*fields, after=0, **more):
    return [
        {"id": str(uuid4()), "seq": seq, "fields": each, **more}
        for seq, each in enumerate(fields, after + 1)
    ]


def deliver(client, match, sent, since=0, **more):
    body = {"since": since, "entries": sent, **more}
    return client.post(f"/matches/{match.slug}/umpire/log/", body, "application/json")


def men(answer):
    return answer["state"]["plays"][0]["position"]["men"]


def test_entries_are_recorded_in_order_and_once(client, owned):
    sent = entries("type=stroke&white=2", "type=stroke", "type=stroke&black=1")
    deliver(client, owned, sent[:2])
    answer = deliver(client, owned, sent).json()
    assert [each["id"] for each in answer["log"]] == [each["id"] for each in sent]
    assert (answer["seq"], men(answer)) == (3, {"white": 7, "black": 8})


def test_an_owners_tap_makes_five_queries(client, owned):
    """The session, the match, its names, and the two writes."""
    deliver(client, owned, entries("type=stroke"))
    with CaptureQueriesContext(connection) as queries:
        answer = deliver(client, owned, entries("type=stroke", after=1), since=1).json()
    assert [each["seq"] for each in answer["log"]] == [2]
    assert sum("SAVEPOINT" not in query["sql"] for query in queries) == 5


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("type=stroke&white=6", "Only 5 white men are on the board."),
        ("type=game&score[]=x&score[]=3", "Score: This must be a whole number."),
        ("type=reopen&reason=%00", "Reason: "),
    ],
)
def test_a_refusal_keeps_what_came_before_it_and_takes_nothing_after(client, owned, fields, cause):
    sent = entries("type=stroke&white=4", fields, "type=stroke")
    answer = deliver(client, owned, sent).json()
    assert (answer["seq"], answer["refused"], owned.events.count()) == (1, sent[1]["id"], 1)
    assert answer["refusal"].startswith(cause)


def test_a_phone_that_has_been_overtaken_is_given_what_it_missed(client, owned):
    enter(owned, Stroke(black=2))
    answer = deliver(client, owned, entries("type=stroke&white=1", "type=stroke")).json()
    assert [each["entry"]["black"] for each in answer["log"]] == [2]
    assert (answer["seq"], "refused" in answer) == (1, False)


def test_a_different_ruling_is_logged_and_ends_the_delivery(client, owned, caplog):
    sent = entries("type=stroke&white=1", "type=stroke", shown={"screen": {}, "verdict": {}})
    counted = REGISTRY.get_sample_value("carrom_disagreements_total")
    answer = deliver(client, owned, sent).json()
    assert (answer["seq"], answer["overruled"]) == (1, sent[0]["id"])
    assert deliver(client, owned, sent).json()["overruled"] == sent[0]["id"]
    assert f"ruled otherwise on entry 1 of match {owned.slug}" in caplog.text
    assert REGISTRY.get_sample_value("carrom_disagreements_total") == counted + 1


@pytest.mark.parametrize(
    ("ago", "minutes"), [(600_000, 10), (7_200_000, 60), (-600_000, 0), (10**30, 0)]
)
def test_an_entry_has_the_time_of_its_tap_if_that_can_be(client, owned, ago, minutes):
    Match.objects.update(created_at=timezone.now() - timedelta(hours=1))
    deliver(client, owned, entries("type=stroke", ago=ago))
    assert (timezone.now() - owned.events.get().at) // timedelta(minutes=1) == minutes


@pytest.mark.parametrize("sent", [entries(*["type=stroke"] * 41), [{"id": 1}], "all"])
def test_a_delivery_that_cannot_be_read_records_nothing(client, owned, sent):
    response = deliver(client, owned, sent)
    assert (response.status_code, owned.events.count()) == (400, 0)
    assert "The entries cannot be read" in response.text


def test_a_console_has_the_latest_entries_and_can_ask_for_earlier(client, owned, monkeypatch):
    monkeypatch.setattr(sync, "LATEST", 2)
    enter(owned, *[Stroke()] * 5)
    for since, seqs in [("", [4, 5]), ("1", [2, 3, 4, 5]), ("5", []), ("9", [4, 5])]:
        answer = client.get(f"/matches/{owned.slug}/umpire/log/?since={since}").json()
        assert [each["seq"] for each in answer["log"]] == seqs


def test_a_match_begun_on_a_phone_is_started_once_and_is_nobody_elses(client, setup_form):
    address = "/matches/abcdefgh23/umpire/start/"
    for _ in range(2):
        assert client.post(address, setup_form | {"ago": 3_600_000}).json() == {"refusal": ""}
    assert (timezone.now() - Match.objects.get(slug="abcdefgh23").created_at).seconds // 60 == 60
    assert "Another match" in Client().post(address, setup_form).json()["refusal"]
    assert client.post("/matches/new-one/umpire/start/", setup_form).status_code == 404
    wrong = client.post("/matches/abcdefgh24/umpire/start/", setup_form | {"games": 10}).json()
    assert wrong == {"refusal": "Best of how many games: This must be from 1 to 9."}


def test_a_game_by_results_is_timed_from_the_toss_or_from_the_call_of_play():
    match, half_hour = start(options=Options(minutes=30), recording="boards"), timedelta(minutes=30)
    assert time_is_up_at(match) == match.created_at + half_hour
    match = enter(match, BEST_BOARD)
    assert time_is_up_at(match) == match.created_at + half_hour
    match = enter(match, BEST_BOARD, BEST_BOARD)
    assert time_is_up_at(match) == match.events.last().at + half_hour
    match = enter(match, *[BoardResult(1, 9, queen=1)] * 3)
    assert time_is_up_at(match) == match.events.last().at + half_hour + timedelta(minutes=10)
    match = enter(match, Start())
    assert time_is_up_at(match) == match.events.last().at + half_hour
    assert time_is_up_at(enter(match, TimeUp(board_in_play=True))) is None
    assert time_is_up_at(start(options=ICF, recording="boards")) is None
