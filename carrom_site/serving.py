"""What each web process of `carrom serve` runs: the site, and the work that goes on beside it."""

import asyncio
import gc
import multiprocessing
import signal
from contextlib import ExitStack
from typing import Any

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, Scope
from django.conf import settings

# First, since it sets Django up in a process that uvicorn has spawned.
from carrom_site.asgi import application as site  # isort: split

from carrom_site import background, clock, kernels
from scoring.live.hub import hub
from simulator.online import outages

UVICORN: dict[str, Any] = {
    "app": f"{__name__}:application",
    "access_log": False,
    "lifespan": "on",
    "log_config": None,
    "timeout_graceful_shutdown": 3,
    # Longer than Caddy's 120, or it may send a request down a connection that is being closed.
    "timeout_keep_alive": 130,
    "timeout_worker_healthcheck": 60,  # a process that starts on a busy machine is not hung
    "ws": "none",
}


async def application(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    if scope["type"] != "lifespan":
        await site(scope, receive, send)
        return
    _end_streams_when_stopped()
    with ExitStack() as alongside:
        await asyncio.to_thread(_start, alongside)  # Django makes no query on an event loop
        await site(scope, receive, send)


def _start(alongside: ExitStack) -> None:
    # A collection stops every thread, and a hall's streams are many objects to look over.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    background.in_thread(_stop_if_orphaned)
    alongside.enter_context(kernels.warming_up())
    if not settings.REDIS_URL:
        alongside.enter_context(background.workers_and_beat())
        alongside.enter_context(clock.watching())
    alongside.enter_context(outages.keeping_pulse())


def _end_streams_when_stopped() -> None:
    """uvicorn waits for every response to end before it tells the application anything."""
    loop = asyncio.get_running_loop()
    uvicorns: dict[int, Any] = {
        number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)
    }

    def stop(number: int, frame: object) -> None:
        loop.call_soon_threadsafe(hub.close)
        uvicorns[number](number, frame)

    for number in uvicorns:
        signal.signal(number, stop)


def _stop_if_orphaned() -> None:
    """A worker whose supervisor was killed would keep the port from the next start."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        signal.raise_signal(signal.SIGTERM)
