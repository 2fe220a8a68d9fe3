"""Celery's worker and beat, whether beside the web server or in processes of their own."""

import contextlib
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
from celery.utils.dispatch import Signal
from celery.worker import WorkController
from django.db import close_old_connections

from carrom_site.celery import app
from carrom_site.pool import Pool

THREADS = 2
SLOW_THREADS = 1
SECONDS_TO_FINISH = 2
NICENESS = 12


def new_worker(
    threads: int = THREADS, slow_threads: int = SLOW_THREADS, **options: Any
) -> WorkController:
    """Threads are enough, since the searches release the GIL."""
    app.conf.slow_threads = slow_threads
    signals.task_prerun.connect(_tidy_connections)
    signals.task_postrun.connect(_tidy_connections)
    return WorkController(
        app=app,
        pool_cls=Pool,
        concurrency=threads,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
        **options,
    )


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


def give_way() -> None:
    """To the web server, if it is on this machine: a busy computer player must not slow a tap."""
    if sys.platform != "win32":
        os.nice(NICENESS)


def offer_alive_file(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--alive-file", type=Path, help="touch this file after each task, for a health check"
    )


def show_life(alive_file: Path | None, done: Signal) -> None:
    """Sweeps come every few seconds, so an old file means that tasks have stopped flowing."""
    if alive_file:
        done.connect(lambda **signal: alive_file.touch(), weak=False)


def _tidy_connections(**signal: Any) -> None:
    """As around a request: a connection that has broken is replaced."""
    close_old_connections()


@contextlib.contextmanager
def worker_and_beat() -> Iterator[None]:
    """Run both as threads of this process while the block runs."""
    worker, beat = new_worker(), new_beat()
    in_thread(worker.start)
    in_thread(beat.start)
    try:
        yield
    finally:
        beat.stop()
        wait_or_leave(in_thread(worker.stop))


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
