"""Visitors and workers that race, and a real worker on Redis and PostgreSQL that is killed."""

from functools import partial
from uuid import uuid4

import pytest
from celery import Celery
from django.db import transaction
from django.db.models import F

from scoring.players.models import Identity
from scoring.web import limits
from simulator.arena import runner, tasks
from simulator.arena.models import Series
from simulator.games.models import Game
from simulator.games.tasks import decide
from tests.arena.ring import Ring
from tests.services.background import Worker
from tests.services.process import wait_until
from tests.services.races import a_rival_waits, at_once, then_wait
from tests.services.site import Site

TERMS = {"first": "hard", "second": "hard", "rules": "casual", "boards": 1, "live": False}


def log_of(ring):
    return list(ring.game.match.events.values_list("seq", "data"))


def make_late():
    Series.objects.update(due_at=F("due_at") - tasks.PATIENCE)


def test_a_task_delivered_to_four_threads_at_once_makes_one_move(
    either_database, held_queue, monkeypatch
):
    ring = Ring(**TERMS)
    monkeypatch.setattr(runner, "decide", then_wait(decide, 4))
    for seq in (1, 2):
        at_once(*[partial(tasks.advance, *held_queue.pop())] * 4)
        assert (ring.game.match.seq, len(held_queue)) == (seq, 1)


@pytest.mark.parametrize(("visitors", "tabs", "room"), [(1, 6, 2), (6, 1, 3)])
def test_a_rush_passes_neither_limit(on_postgresql, monkeypatch, visitors, tabs, room):
    monkeypatch.setattr(runner, "MOST_IN_ALL", 3)
    terms = runner.SeriesTerms(**TERMS, matches=1)
    starts = [partial(runner.start, terms, Identity.objects.create()) for _ in range(visitors)]
    at_once(*starts * tabs, refusals=limits.BusyError)
    assert Series.objects.count() == room


@pytest.mark.outage
def test_a_worker_killed_mid_match_neither_repeats_nor_loses_a_strike(
    on_postgresql, redis_url, held_queue
):
    site = Site(REDIS_URL=redis_url, DATABASE_URL=on_postgresql)  # only lends its environment
    beat = Celery(broker=redis_url, set_as_current=False, fixups=[])
    killed = Ring(**TERMS)

    def sweep_four_times():
        """Once a move is late, each sweep sends it again."""
        with beat.connection() as broker:
            broker.default_channel.queue_purge("slow")  # Only the database knows what is owed.
            for _ in range(4):
                beat.send_task(tasks.sweep.name, queue="slow", connection=broker)

    with Worker(site, "--queue", "slow", "--threads", "4") as worker:
        make_late()
        with transaction.atomic():
            # Until this is rolled back, the worker is held in the middle of writing its third move.
            killed.game.match.events.create(seq=3, uuid=uuid4(), data={}, ruling={})
            sweep_four_times()
            wait_until(lambda: killed.game.match.seq == 2 and a_rival_waits(), 180)
            worker.kill()
            transaction.set_rollback(True)
        make_late()
        sweep_four_times()
        worker.start()
        wait_until(lambda: not killed.series.running, 180)
        assert "Traceback" not in worker.output

    held_queue.clear()
    undisturbed = Ring(**TERMS)
    assert set(Game.objects.values_list("seed", flat=True)) == {killed.game.seed}
    held_queue.work()
    assert log_of(killed) == log_of(undisturbed)
