"""Several web processes on one port, since each can use only one core.

They live and end together, so that whatever restarts a server that has died restarts them all.
"""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from multiprocessing.connection import wait

from django.core.management import CommandError

from carrom_site.background import in_thread


@contextlib.contextmanager
def forked(count: int, serve: Callable[[], None]) -> Iterator[None]:
    """Call it before any thread is started, and with no database open."""
    stopping = threading.Event()

    def end_with(sentinels: list[int]) -> None:
        def watch() -> None:
            wait(sentinels)
            if not stopping.is_set():
                os.kill(os.getpid(), signal.SIGTERM)

        if sentinels:
            in_thread(watch)

    def sibling(index: int) -> None:
        take_a_core(index, count + 1)
        first = multiprocessing.parent_process()
        assert first
        end_with([first.sentinel])
        serve()

    fork = multiprocessing.get_context("fork").Process
    others = [fork(target=sibling, args=[index + 1]) for index in range(count)]
    for other in others:
        other.start()
    take_a_core(0, count + 1)
    end_with([other.sentinel for other in others])
    try:
        yield
    finally:
        stopping.set()
        failed = [other.exitcode for other in others if other.exitcode]
        for other in others:
            other.terminate()
        for other in others:
            other.join()
    if failed:
        raise CommandError(f"A web process ended with status {failed[0]}, so all have stopped.")


def take_a_core(index: int, processes: int) -> None:
    """Where there is one for each. A thread that gets the GIL then never waits for a busy core."""
    if sys.platform == "linux":
        cores = sorted(os.sched_getaffinity(0))
        if len(cores) == processes:
            os.sched_setaffinity(0, {cores[index]})
