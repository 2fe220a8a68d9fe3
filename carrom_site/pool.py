"""A worker's threads. Each queue has its own, so slow work never holds one that a person needs.

One worker takes from both queues, since a second would poll the in-memory broker all over again.
"""

import contextlib
import os
import sys
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from celery.concurrency.base import apply_target
from celery.concurrency.thread import ApplyResult, TaskPool  # type: ignore[attr-defined]
from django.conf import settings
from django.core.signals import request_started

from scoring.live import relay
from scoring.web.tasks import courier

NICENESS = 15
#: The longest that a slow task stands aside: for other tasks, and for a request that has begun.
SECONDS_FOR_TASKS = 0.2
SECONDS_FOR_A_REQUEST = 0.03


class Pool(TaskPool):
    """The worker's concurrency is that of the ordinary queue."""

    executor: ThreadPoolExecutor

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.slow = ThreadPoolExecutor(self.app.conf.slow_threads, "slow", lower_priority)
        self.urgent: set[Future[None]] = set()
        self.last_request = 0.0
        request_started.connect(self.on_request)
        # These serve people too, and a thread has the priority of the one that starts it.
        courier()
        if settings.REDIS_URL:
            relay.outbox(settings.REDIS_URL)

    def on_request(self, **signal: Any) -> None:
        self.last_request = time.monotonic()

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
        task = target, args, kwargs, callback, accept_callback
        if request["delivery_info"]["routing_key"] == settings.SLOW_QUEUE:
            return ApplyResult(self.slow.submit(self.after_others, *task))
        future = self.executor.submit(apply_target, *task)
        self.urgent.add(future)
        future.add_done_callback(self.urgent.discard)
        return ApplyResult(future)

    def after_others(self, *task: Any) -> None:
        """A low priority gives up the processor, but not the GIL or SQLite's one write lock."""
        time.sleep(max(0, self.last_request + SECONDS_FOR_A_REQUEST - time.monotonic()))
        wait(self.urgent.copy(), SECONDS_FOR_TASKS)
        apply_target(*task)

    def on_stop(self) -> None:
        self.slow.shutdown(wait=False, cancel_futures=True)
        super().on_stop()
        self.slow.shutdown()


def lower_priority() -> None:
    """Of this thread. Only Linux can: elsewhere it would be the whole process."""
    if sys.platform == "linux":
        with contextlib.suppress(PermissionError):  # it is lower already
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), NICENESS)
