import os
import signal
import socket
import sys
from pathlib import Path

import pytest
import redis

from carrom_site.background import SLOW_NICENESS
from carrom_site.celery import app
from tests.live.listeners import client, next_frame, watching
from tests.services.background import Beat, Worker
from tests.services.process import wait_until
from tests.services.sample import sample_site


@pytest.fixture(scope="module")
def laptop():
    with sample_site(SAMPLE_BEAT_ENTERS="clock") as site:
        yield site


@pytest.fixture
def server(redis_url):
    with sample_site(REDIS_URL=redis_url, SAMPLE_BEAT_ENTERS="clock") as site:
        yield site


def send(site, room, task="enter", **params):
    response = client().post(f"{site.url}/sample/{room}/send/{task}", params=params)
    assert response.status_code == 201


def count(site, room):
    return int(client().get(f"{site.url}/sample/{room}/count").text)


def test_a_laptop_runs_a_task_itself_and_listeners_hear_of_it(laptop):
    with watching(laptop, "hall") as stream:
        assert next_frame(stream) == (0, "0 in hall\nen")
        send(laptop, "hall")
        assert next_frame(stream) == (1, "1 in hall\nen")


def test_a_laptop_runs_its_own_beat(laptop):
    wait_until(lambda: count(laptop, "clock") >= 2)


def test_a_write_that_is_rolled_back_sends_no_task(laptop):
    send(laptop, "undone", undo=True)
    send(laptop, "later", times=10)
    wait_until(lambda: count(laptop, "later") == 10)
    assert count(laptop, "undone") == 0


def test_a_task_that_fails_is_logged_and_the_next_one_runs(laptop):
    send(laptop, "locked", "fail")
    wait_until(lambda: "Nobody may enter locked." in laptop.output)
    send(laptop, "open")
    wait_until(lambda: count(laptop, "open") == 1)


@pytest.mark.parametrize(
    ("name", "queue"),
    [
        ("simulator.arena.tasks.advance", "slow"),
        ("simulator.daily.tasks.sweep", "slow"),
        ("scoring.ratings.tasks.sweep", "slow"),
        ("simulator.games.tasks.take_turn", "celery"),
        ("simulator.online.tasks.sweep", "celery"),
    ],
)
def test_only_work_that_nobody_waits_on_goes_to_the_slow_queue(name, queue):
    assert app.amqp.router.route({}, name)["queue"].name == queue


@pytest.mark.parametrize("stop_signal", [signal.SIGINT, signal.SIGTERM], ids=["Ctrl-C", "SIGTERM"])
def test_long_tasks_hold_up_neither_others_nor_stopping_and_leave_no_file(
    stop_signal, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    with sample_site(SAMPLE_BEAT_ENTERS="clock") as site:
        send(site, "slow", "linger")
        send(site, "slower", "linger_slowly", times=3)
        wait_until(lambda: count(site, "slow") and count(site, "slower") and count(site, "clock"))
        send(site, "hall")
        wait_until(lambda: count(site, "hall"))
        assert count(site, "slower") == 1, "slow work has one thread, and takes no other"
        if sys.platform == "linux":
            threads = Path(f"/proc/{site.process.pid}/task").iterdir()
            nice = [os.getpriority(os.PRIO_PROCESS, int(thread.name)) for thread in threads]
            assert (nice[0], max(nice)) == (os.nice(0), max(SLOW_NICENESS, os.nice(0)))
        site.stop_signal = stop_signal
        assert site.stop() == 0
        assert "Traceback" not in site.output
    assert list(tmp_path.iterdir()) == []


def test_with_redis_a_task_waits_for_a_worker_whose_news_reaches_listeners(server, redis_url):
    with watching(server, "hall") as stream, redis.Redis.from_url(redis_url) as broker:
        assert next_frame(stream) == (0, "0 in hall\nen")
        send(server, "hall")
        send(server, "slower", "linger_slowly")
        wait_until(lambda: broker.llen("celery") == broker.llen("slow") == 1)
        with Worker(server, "--queue", "celery") as worker:
            assert next_frame(stream) == (1, "1 in hall\nen")
            assert broker.llen("slow") == 1
            assert count(server, "clock") == 0
            assert worker.stop() == 0


def test_a_worker_with_no_queue_named_serves_both_and_stops_cleanly(server):
    with Worker(server) as worker:
        send(server, "both")
        send(server, "both", "enter_slowly")
        wait_until(lambda: count(server, "both") == 2)
        assert worker.stop() == 0
        assert worker.output.splitlines() == ["The worker is ready (Ctrl-C stops it)"]


@pytest.mark.outage
def test_worker_and_beat_carry_on_after_redis_and_stop_without_it(server, redis_server):
    with Worker(server) as worker, Beat(server) as beat:
        wait_until(lambda: count(server, "clock"))
        redis_server.kill()
        send(server, "meanwhile")
        assert count(server, "sender to meanwhile") == 1
        before = count(server, "clock")
        redis_server.start()
        wait_until(lambda: count(server, "clock") > before + 3)
        send(server, "after")
        send(server, "after", "enter_slowly")
        wait_until(lambda: count(server, "after") == 2)
        redis_server.kill()
        assert (worker.stop(), beat.stop()) == (0, 0)


def test_a_write_does_not_wait_for_a_broker_that_never_answers():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"redis://127.0.0.1:{silent.getsockname()[1]}/0"
        with sample_site(REDIS_URL=url) as site:
            send(site, "hall", times=1100)  # each would take seconds to fail
            assert count(site, "sender to hall") == 1
            assert "too many tasks are waiting" in site.output
