"""Celery's workers and beat, whether beside the web server or in processes of their own."""

import contextlib
import functools
import logging
import os
import signal
import sys
import threading
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from celery import signals
from celery.beat import Scheduler, Service
from celery.schedules import schedule
from celery.worker import WorkController
from celery.worker.consumer import Consumer
from celery.worker.state import maybe_shutdown
from django.conf import settings
from django.core.signals import request_started
from django.db import close_old_connections

from carrom_site.celery import app, new_app
from scoring.live import relay
from scoring.web import precedence
from scoring.web.tasks import courier

logger = logging.getLogger(__name__)

#: Of each queue's worker.
THREADS = {"celery": 2, "slow": 1}
#: On the people's queue, and giving way as the slow queue's tasks do.
LONG_TASKS = {"scoring.sol.uploads.carry_out"}
SECONDS_TO_FINISH = 2
#: A worker with no event loop looks up from Redis every two seconds.
SECONDS_TO_NOTICE = 3
SECONDS_TO_RECONNECT = 0.5
NICENESS, SLOW_NICENESS = 12, 15
#: The longest that a slow task stands aside: for other tasks, and for a request that has begun.
SECONDS_FOR_TASKS, SECONDS_FOR_A_REQUEST = 0.2, 0.03

_urgent_tasks: set[str] = set()
_last_request = 0.0


class PromptConsumer(Consumer):
    """Celery's own looks for a broker that has gone ever less often, down to twice a minute."""

    def ensure_connected(self, conn: Any) -> Any:
        warn = functools.cache(lambda cause: logger.warning("Tasks wait for Redis: %s", cause))
        return conn.ensure_connection(
            lambda error, pause: warn(str(error)),
            interval_start=SECONDS_TO_RECONNECT,
            interval_max=SECONDS_TO_RECONNECT,
            callback=maybe_shutdown,
        )


def new_worker(queue: str, threads: int | None = None, **options: Any) -> WorkController:
    """Threads are enough, since the searches release the GIL."""
    signals.task_prerun.connect(_before_task)
    signals.task_postrun.connect(_after_task)
    request_started.connect(_note_request)
    # These serve people too, and a thread has the priority of the one that starts it.
    courier()
    if settings.REDIS_URL:
        relay.outbox(settings.REDIS_URL)
    return WorkController(
        app=new_app(),  # Celery keeps a worker's choice of queues on its app
        queues=[queue],
        pool_cls="threads",
        consumer_cls=PromptConsumer,
        concurrency=threads or THREADS[queue],
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        **options,
    )


def _note_request(**signal: Any) -> None:
    global _last_request
    _last_request = time.monotonic()


def _before_task(task_id: str, task: Any, **signal: Any) -> None:
    slow = task.request.delivery_info["routing_key"] == settings.SLOW_QUEUE
    gives_way = precedence.this_thread.gives_way = slow or task.name in LONG_TASKS
    precedence.this_thread.pauses = gives_way and not settings.REDIS_URL  # else it sees no request
    if slow:
        _stand_aside()
    else:
        _urgent_tasks.add(task_id)
    close_old_connections()  # as around a request: one that has broken is replaced


def _after_task(task_id: str, **signal: Any) -> None:
    _urgent_tasks.discard(task_id)
    close_old_connections()


def _stand_aside() -> None:
    """A low priority gives up the processor, but not the GIL or SQLite's one write lock."""
    if sys.platform == "linux":  # elsewhere it would be the whole process
        with contextlib.suppress(PermissionError):  # it is lower already
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), SLOW_NICENESS)
    time.sleep(max(0, _last_request + SECONDS_FOR_A_REQUEST - time.monotonic()))
    until = time.monotonic() + SECONDS_FOR_TASKS
    while _urgent_tasks and time.monotonic() < until:
        time.sleep(0.01)
    precedence.give_way()


def steady_now() -> datetime:
    """On a clock that nobody sets. Only its differences mean anything.

    It runs on while the computer sleeps, as a round does, which `time.monotonic` does only on
    Windows.
    """
    if sys.platform == "linux":
        seconds = time.clock_gettime(time.CLOCK_BOOTTIME)
    elif sys.platform == "darwin":
        seconds = time.clock_gettime(time.CLOCK_MONOTONIC)
    else:
        seconds = time.monotonic()
    return datetime(2000, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds)


class SteadyScheduler(Scheduler):
    """Celery's own keeps a file, and goes by the computer's clock, which may be set back."""

    def setup_schedule(self) -> None:
        for name, entry in self.app.conf.beat_schedule.items():
            every = schedule(entry["schedule"], nowfun=steady_now)
            self.add(**entry | {"name": name, "schedule": every})


def new_beat() -> Service:
    return Service(app, scheduler_cls=SteadyScheduler)


def lower_priority() -> None:
    """To the web server, if it is on this machine: a busy computer player must not slow a tap."""
    if sys.platform != "win32":
        os.nice(NICENESS)


def add_alive_file_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--alive-file", type=Path, help="touch this file after each task, for a health check"
    )


def touch_alive_file(alive_file: Path | None, done: Any) -> None:
    """Sweeps come every few seconds, so an old file means that tasks have stopped flowing."""
    if alive_file:
        done.connect(lambda **signal: alive_file.touch(), weak=False)


@contextlib.contextmanager
def workers_and_beat() -> Iterator[None]:
    """Run them as threads of this process while the block runs."""
    services: list[Any] = [new_beat(), *map(new_worker, THREADS)]
    for service in services:
        in_thread(service.start)
    try:
        yield
    finally:
        for stopping in [in_thread(service.stop) for service in services]:
            wait_or_leave(stopping)


@contextlib.contextmanager
def slow_worker() -> Iterator[None]:
    """In a thread, which stops it too: from another, that closes the socket that it is reading."""
    worker: Any = new_worker(settings.SLOW_QUEUE, use_eventloop=False)
    thread = in_thread(worker.start)
    try:
        yield
    finally:
        worker.consumer.call_soon(sys.exit)
        thread.join(SECONDS_TO_NOTICE)
        worker.stop()  # While Redis is away it reads nothing, and notices nothing.


def in_thread(job: Callable[[], object]) -> threading.Thread:
    thread = threading.Thread(target=job, name=job.__qualname__, daemon=True)
    thread.start()
    return thread


def wait_or_leave(thread: threading.Thread) -> None:
    """End the process there and then if the thread is slow. Work that is cut short stays owed."""
    thread.join(SECONDS_TO_FINISH)
    if thread.is_alive():
        os._exit(0)  # an ordinary exit would wait for every thread of a pool


@contextlib.contextmanager
def until_stopped() -> Iterator[None]:
    """Leave the block quietly on Ctrl-C, or on the SIGTERM that stops a container."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        yield
