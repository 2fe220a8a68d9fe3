"""Real workers on Redis, with each database."""

import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from celery import Celery

from simulator.arena import tasks
from simulator.games.models import Game
from tests.arena.ring import API, Ring, Visitor
from tests.services.background import Worker
from tests.services.process import wait_until
from tests.services.site import Site

TERMS = {"first": "hard", "second": "medium", "rules": "casual", "boards": 2, "live": False}


def rows(site, query):
    url = site.env.get("DATABASE_URL")
    opened = psycopg.connect(url) if url else sqlite3.connect(site.data_dir / "carrom.sqlite3")
    with closing(opened) as database:
        return database.execute(query).fetchall()


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_killed_worker_and_doubled_tasks_leave_the_match_that_would_have_been_played(
    database, redis_url, request, queue
):
    env = {"REDIS_URL": redis_url}
    if database == "postgresql":
        env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    beat = Celery(broker=redis_url, set_as_current=False, fixups=[])
    with Site(env=env) as site, Visitor(site) as visitor, beat.connection() as broker:
        series = visitor.start(**TERMS).json()
        match = f"matches/{series['rows'][0]['id']}"
        with Worker(site, "--queue", "slow", "--threads", "4") as worker:
            wait_until(lambda: visitor.read(match)["scene"]["seq"] >= 3, 180)
            worker.kill()
            assert not visitor.read(match)["scene"]["over"]

            with ThreadPoolExecutor(6) as tabs:
                rivals = list(tabs.map(lambda _: visitor.start(), range(6)))
            [extra] = [rival.json() for rival in rivals if rival.status_code != 429]
            visitor.post(f"{API}series/{extra['id']}/cancel/").raise_for_status()

            # Now only the database knows what is owed. Four threads each sweep for it at once.
            broker.default_channel.queue_purge("slow")
            for _ in range(4):
                beat.send_task(tasks.sweep.name, queue="slow", connection=broker)
            time.sleep(tasks.PATIENCE.total_seconds())
            worker.start()
            wait_until(lambda: visitor.read(f"series/{series['id']}")["status"] == "finished")
            assert "Traceback" not in worker.output + site.output
        [(seed,), _extra] = rows(site, "SELECT seed FROM games_game ORDER BY match_id")
        log = rows(
            site, "SELECT seq, CAST(data AS TEXT) FROM matches_event WHERE match_id = 1 ORDER BY 1"
        )

    undisturbed = Ring(**TERMS)
    Game.objects.update(seed=seed)
    queue.work(2000)
    events = undisturbed.game.match.events.all()
    assert [(seq, json.loads(data)) for seq, data in log] == [(e.seq, e.data) for e in events]
