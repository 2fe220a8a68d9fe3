"""A worker's threads. Each queue has its own, so slow work never holds one that a person needs.

One worker takes from both queues, since a second would poll the in-memory broker all over again.
"""

import contextlib
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from celery.concurrency.base import apply_target
from celery.concurrency.thread import ApplyResult, TaskPool
from django.conf import settings

NICENESS = 10


class Pool(TaskPool):
    """The worker's concurrency is that of the ordinary queue."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.slow = ThreadPoolExecutor(self.app.conf.slow_threads, "slow", lower_priority)

    def on_apply(
        self,
        target: Any,
        args: Any = None,
        kwargs: Any = None,
        callback: Any = None,
        accept_callback: Any = None,
        **options: Any,
    ) -> ApplyResult:
        _name, _id, request, *_message = args
        is_slow = request["delivery_info"]["routing_key"] == settings.SLOW_QUEUE
        threads = self.slow if is_slow else self.executor
        return ApplyResult(
            threads.submit(apply_target, target, args, kwargs, callback, accept_callback)
        )

    def on_stop(self) -> None:
        self.slow.shutdown(wait=False, cancel_futures=True)
        super().on_stop()
        self.slow.shutdown()


def lower_priority() -> None:
    """Of this thread. Only Linux can: elsewhere it would be the whole process."""
    if sys.platform == "linux":
        with contextlib.suppress(PermissionError):  # it is lower already
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), NICENESS)
