from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from django.db import connection, transaction

from scoring.history.models import Word
from scoring.matches.models import Event
from scoring.sol import importer, preview, reader
from scoring.tournaments.models import Program
from scoring.web import precedence
from scoring.web.templatetags.fragments import fragment
from tests.benchmarks import sol
from tests.players.cast import club_with_organiser

pytestmark = [pytest.mark.once, pytest.mark.django_db(transaction=True)]


@pytest.fixture
def requests(monkeypatch):
    """Those being answered, while this thread is at long work."""
    monkeypatch.setattr(precedence.this_thread, "gives_way", True)
    monkeypatch.setattr(precedence, "MOST_SECONDS", 0)
    with ExitStack() as in_flight:
        yield in_flight


@pytest.mark.parametrize(("disturbed", "tries"), [(0, 1), (2, 3), (99, precedence.MOST_TIMES + 1)])
def test_a_transaction_makes_way_for_requests_but_not_for_ever(requests, disturbed, tries):
    begun, committed = [], []

    def write():
        requests.close()
        begun.append(number := len(begun) + 1)
        Word.objects.create(text=f"first{number}")
        transaction.on_commit(lambda: committed.append(number))
        if number <= disturbed:
            requests.enter_context(precedence.going_first())
        with transaction.atomic():
            Word.objects.create(text=f"second{number}")
        return number

    assert (precedence.atomically(write), committed) == (tries, [tries])
    assert {word.text for word in Word.objects.all()} == {f"first{tries}", f"second{tries}"}


@pytest.mark.parametrize(("pauses", "expected"), [(True, [0, 4, 8]), (False, [])])
def test_long_work_pauses_now_and_then_for_requests_to_be_seen(monkeypatch, pauses, expected):
    paused_at, clock = [], SimpleNamespace(now=0)
    clock.monotonic, clock.sleep = lambda: clock.now, lambda _seconds: paused_at.append(clock.now)
    monkeypatch.setattr(precedence, "time", clock)
    monkeypatch.setattr(precedence, "SECONDS_OF_WORK", 4)
    monkeypatch.setattr(precedence, "this_thread", precedence.ThisThread())
    precedence.this_thread.pauses = pauses
    for _row in precedence.giving_way(range(10)):
        clock.now += 1
    assert paused_at == expected


def test_a_hall_is_not_drawn_until_a_backlog_of_taps_has_gone(requests, monkeypatch):
    monkeypatch.setattr(precedence, "MOST_SECONDS_IN_A_BACKLOG", 60)

    @precedence.after_writes()
    def draw():
        return fragment("_languages.html")

    with ThreadPoolExecutor(1) as thread:
        for tap in [True, False] * precedence.BACKLOG:
            requests.enter_context(precedence.going_first(tap=tap))
        page = thread.submit(draw).result(timeout=30)
        requests.enter_context(precedence.going_first(tap=True))
        assert thread.submit(fragment, "_languages.html").result(timeout=30) == page
        drawing = thread.submit(draw)
        assert wait([drawing], timeout=0.1).not_done
        requests.close()
        assert drawing.result(timeout=30) == page


def test_an_import_that_makes_way_at_the_last_moment_stores_each_card_once(requests, monkeypatch):
    for name, size in {"PLAYERS": 4, "ENTRIES": 4, "ROUNDS": 1}.items():
        monkeypatch.setattr(sol, name, size)
    club, _organiser = club_with_organiser()
    export, stored = reader.read("all.sol.gz", sol.backup(tournaments=1)), []

    def disturb_once(execute, sql, *rest):
        if sql.startswith("BEGIN"):
            requests.close()
        if sql.startswith('INSERT INTO "sol_knowntournament"'):
            stored.append(Event.objects.count())
            if len(stored) == 1:
                requests.enter_context(precedence.going_first())
        return execute(sql, *rest)

    with connection.execute_wrapper(disturb_once):
        list(importer.import_all(club, export, preview.report(club, export), Program.IMPORT_SOL))
    cards = [fixture.match for fixture in club.tournaments.get().fixtures.all()]
    assert [card.events.count() for card in cards] == [card.seq for card in cards]
    assert stored == [Event.objects.count()] * 2 == [sum(card.seq for card in cards)] * 2
