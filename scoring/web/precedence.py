"""People's writes go before the long work that shares their process.

A low priority gives up the processor, but not the GIL or SQLite's one write lock. So such work
calls `give_way` often. While a request that writes is being answered, it waits there, or if it
holds the lock, rolls back and begins that transaction again.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, TypeVar

from django.db import connection, transaction

T = TypeVar("T")

#: So that the work gets on in a hall that never pauses: the longest wait, after which it goes on
#: for as long again, and how often one transaction is given up before it is seen through.
MOST_SECONDS, MOST_TIMES = 0.05, 20
#: With more taps than this at once, they are queueing for threads, and the work waits longer.
BACKLOG, MOST_SECONDS_IN_A_BACKLOG = 3, 1.0
#: A thread that lets go of the GIL for an instant, as each query does, mostly gets it straight
#: back, and the event loop may not see a request for 20 ms. So it pauses, after this much work.
SECONDS_OF_WORK, SECONDS_OF_PAUSE = 0.001, 0.0001

_requests = _taps = 0
_no_requests, _no_backlog = threading.Event(), threading.Event()
_no_requests.set()
_no_backlog.set()


class ThisThread(threading.local):
    gives_way = False
    pauses = False
    can_roll_back = False
    goes_on_until = next_pause = 0.0


this_thread = ThisThread()


class _GiveWay(BaseException):
    """Not an `Exception`, so that no handler of faults takes it for one."""


@contextmanager
def going_first(*, tap: bool = False) -> Iterator[None]:
    """On the event loop, around a request that writes."""
    global _requests, _taps
    _requests, _taps = _requests + 1, _taps + tap
    _no_requests.clear()
    if _taps > BACKLOG:
        _no_backlog.clear()
    try:
        yield
    finally:
        _requests, _taps = _requests - 1, _taps - tap
        if _taps <= 1:
            _no_backlog.set()
        if not _requests:
            _no_requests.set()


def taps_are_queueing() -> bool:
    return not _no_backlog.is_set()


def give_way() -> None:
    if this_thread.pauses and time.monotonic() >= this_thread.next_pause:
        time.sleep(SECONDS_OF_PAUSE)
        this_thread.next_pause = time.monotonic() + SECONDS_OF_WORK
    if _no_requests.is_set() or not this_thread.gives_way:
        return
    if time.monotonic() < this_thread.goes_on_until:
        return
    if this_thread.can_roll_back:
        raise _GiveWay
    if not connection.in_atomic_block and not _no_requests.wait(MOST_SECONDS):
        _no_backlog.wait(MOST_SECONDS_IN_A_BACKLOG)
        this_thread.goes_on_until = time.monotonic() + MOST_SECONDS


def wait_for_writes() -> None:
    """`give_way`, on a thread that does nothing but draw for spectators."""
    this_thread.gives_way = True
    give_way()


@contextmanager
def after_writes() -> Iterator[None]:
    """For a view that draws a whole hall, on a thread that answers others too."""
    before, this_thread.gives_way = this_thread.gives_way, True
    try:
        yield
    finally:
        this_thread.gives_way = before


def giving_way(items: Iterable[T]) -> Iterator[T]:
    for item in items:
        give_way()
        yield item


def atomically(
    write: Callable[[], T], atomic: Callable[[], AbstractContextManager[Any]] = transaction.atomic
) -> T:
    """Call `write` in a transaction. It may be rolled back and called again."""
    holds_everyone_up = connection.vendor == "sqlite" and not connection.in_atomic_block
    for _time in range(MOST_TIMES if this_thread.gives_way and holds_everyone_up else 0):
        give_way()
        try:
            with atomic(), _interruptible():
                return write()
        except _GiveWay:
            continue
    with atomic():
        return write()


@contextmanager
def _interruptible() -> Iterator[None]:
    def before_a_query(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        if "SAVEPOINT" not in sql:  # which Django's own clearing up relies on
            give_way()
        return execute(sql, *rest)

    this_thread.can_roll_back = True
    try:
        with connection.execute_wrapper(before_a_query):
            yield
    finally:
        this_thread.can_roll_back = False
