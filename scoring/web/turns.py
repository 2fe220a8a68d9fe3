"""Long work as many short transactions, with room between them for an umpire's.

SQLite has one writer at a time and no queue. One who waits looks again every 0.1 s, and would
never get in between transactions that follow each other at once.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

TURN_SECONDS, GAP_SECONDS = 0.15, 0.11


class Turns:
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
