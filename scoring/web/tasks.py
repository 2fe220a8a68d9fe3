"""Background work: how a request hands it to Celery, and how it shares the database.

SQLite has one writer at a time and no queue. One who waits looks again every 0.1 s, and would
never get in between transactions that follow each other at once.
"""

import functools
import logging
import queue
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from scoring.web import precedence

if TYPE_CHECKING:
    from celery import Task

logger = logging.getLogger(__name__)

T = TypeVar("T")

MAX_UNSENT = 1000
TURN_SECONDS, GAP_SECONDS = 0.15, 0.11


def enqueue(task: "Task[..., Any]", *args: Any) -> None:
    """Have a worker run `task(*args)` once the transaction commits. Never raises or waits.

    The task is lost if the broker is down or the process ends. So record the work that is owed
    in the database, have a sweep look for it, and make the task safe to repeat.
    """
    transaction.on_commit(lambda: courier().take(task, args), robust=True)


def overdue(field: str, by: timedelta = timedelta(), *, at_most_ahead: timedelta) -> Q:
    """Rows whose time has come, or that have waited `by` since then.

    Also those whose time lies further ahead than it is ever put: the clock has been set back, and
    they would otherwise wait for it to catch up.
    """
    now = timezone.now()
    return Q(**{f"{field}__lte": now - by}) | Q(**{f"{field}__gt": now + at_most_ahead})


def time_in_queue(task: "Task[..., Any]") -> timedelta:
    """How long the task that is running had waited. `carrom_site.queues` notes its sending."""
    sent_at = (task.request.headers or {}).get("sent_at")
    return timedelta(seconds=max(0, time.time() - sent_at) if sent_at else 0)


class Courier:
    """Sends from a thread of its own, since a broker may take seconds to fail."""

    def __init__(self) -> None:
        self._unsent: queue.Queue[tuple[str, Callable[[], object]]] = queue.Queue(MAX_UNSENT)
        threading.Thread(target=self._deliver, name="task-courier", daemon=True).start()

    def take(self, task: "Task[..., Any]", args: tuple[Any, ...]) -> None:
        try:
            self._unsent.put_nowait((task.name, lambda: task.apply_async(args)))
        except queue.Full:
            logger.warning("Could not send %s: too many tasks are waiting", task.name)

    def _deliver(self) -> None:
        while True:
            name, send = self._unsent.get()
            try:
                send()
            except Exception as error:
                logger.warning("Could not send %s: %s", name, error)


@functools.cache
def courier() -> Courier:
    return Courier()


class WriteTurns:
    def __init__(self) -> None:
        self.held = 0.0

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A transaction, begun after a pause if those before it have had their turn."""
        shares_the_lock = connection.vendor == "sqlite" and not connection.in_atomic_block
        if self.held > TURN_SECONDS and shares_the_lock:
            # A long turn shows a busy machine, where those who wait are slow too.
            time.sleep(min(max(GAP_SECONDS, self.held / 2), 1))
            self.held = 0
        started = time.monotonic()
        with transaction.atomic():
            yield
        self.held += time.monotonic() - started

    def write(self, write: Callable[[], T]) -> T:
        """The same for a function that can be rolled back and called again: see `precedence`."""
        return precedence.atomically(write, self.writing)
