"""A few threads answer every request, so whatever may take seconds must not get them all."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class NotReadyError(Exception):
    """Nothing was changed, and the same request will soon work. Pages and the API answer 503."""

    retry_after = 2

    def __init__(self, message: str) -> None:
        self.message = message
        super().__init__(message)


class Places:
    """For as many threads as may do one slow thing at once. There is no queue."""

    def __init__(self, count: int) -> None:
        self._free = threading.Semaphore(count)

    @contextmanager
    def taken(self, otherwise: str) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise NotReadyError(otherwise)
        try:
            yield
        finally:
            self._free.release()


class BusyError(Exception):
    """There is no room for another until one of those under way ends."""
