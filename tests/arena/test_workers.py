"""Workers that race on SQLite, and real ones on Redis and PostgreSQL that race and are killed."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import psycopg
import pytest
import redis
from celery import Celery
from django.db import connection

from simulator.arena import running, tasks
from simulator.games.models import Game
from tests.arena.ring import Ring
from tests.arena.visitor import API, Visitor
from tests.services.background import Worker
from tests.services.process import wait_until
from tests.services.site import Site

TERMS = {"first": "medium", "second": "medium", "rules": "casual", "boards": 1, "live": False}


def rows(site, query):
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        return database.execute(query).fetchall()


def sweep_four_times(site):
    """Once a move is late, each sweep sends it again."""
    time.sleep(tasks.PATIENCE.total_seconds())
    beat = Celery(broker=site.env["REDIS_URL"], set_as_current=False, fixups=[])
    with beat.connection() as broker:
        for _ in range(4):
            beat.send_task(tasks.sweep.name, queue="slow", connection=broker)


def assert_ends_as_if_undisturbed(site, visitor, series, queue):
    """Its log is that of the same seed, played here one task at a time."""
    wait_until(lambda: visitor.read(f"series/{series['id']}")["status"] == "finished", 180)
    [(seed,)] = rows(site, "SELECT seed FROM games_game WHERE match_id = 1")
    log = rows(site, "SELECT seq, data FROM matches_event WHERE match_id = 1")
    undisturbed = Ring(**TERMS)
    Game.objects.update(seed=seed)
    queue.work(running.MOST_MOVES)
    expected = dict(undisturbed.game.match.events.values_list("seq", "data"))
    assert dict(log) == expected


@pytest.mark.django_db(transaction=True)
def test_a_task_delivered_to_four_threads_at_once_makes_one_move(queue, monkeypatch):
    ring, decide, line = Ring(**TERMS), running.decide, Barrier(4)

    def decide_together(game):
        move = decide(game)
        line.wait(120)
        return move

    def deliver(task):
        with closing(connection):
            tasks.advance(*task)

    monkeypatch.setattr(running, "decide", decide_together)
    with ThreadPoolExecutor(4) as threads:
        for seq in range(1, 4):
            list(threads.map(deliver, [queue.pop()] * 4))
            assert (ring.game.match.seq, len(queue)) == (seq, 1)


def test_a_worker_killed_mid_match_neither_repeats_nor_loses_a_strike(
    redis_url, postgres_url, queue
):
    with (
        Site(REDIS_URL=redis_url, DATABASE_URL=postgres_url) as site,
        Visitor(site) as visitor,
        Worker(site, "--queue", "slow", "--threads", "4") as worker,
    ):
        series = visitor.start(**TERMS).json()
        match = f"matches/{series['rows'][0]['id']}"
        wait_until(lambda: visitor.read(match)["scene"]["seq"] >= 2, 180)
        worker.kill()
        assert not visitor.read(match)["scene"]["over"]

        with ThreadPoolExecutor(6) as tabs:
            rivals = list(tabs.map(lambda _: visitor.start(), range(6)))
        [second] = [rival.json() for rival in rivals if rival.status_code != 429]
        visitor.post(f"{API}series/{second['id']}/cancel/").raise_for_status()

        with redis.Redis.from_url(redis_url) as broker:
            broker.delete("slow")  # Now only the database knows what is owed.
        sweep_four_times(site)
        worker.start()
        assert_ends_as_if_undisturbed(site, visitor, series, queue)
        assert "Traceback" not in worker.output + site.output
