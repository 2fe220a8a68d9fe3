"""What each web process of `carrom serve` runs, where it listens, and how a phone finds it."""

import asyncio
import multiprocessing
import os
import signal
from contextlib import ExitStack
from typing import Any

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, Scope
from django.conf import settings

# First, since it sets Django up in a process that uvicorn has spawned.
from carrom_site.asgi import application as site  # isort: split

import contextlib
import errno
import socket
import sys
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr
from django.core.management import CommandError
from uvicorn.supervisors import Multiprocess

from carrom_site import background, clock, garbage, kernels, metrics
from scoring.live.hub import hub
from simulator.daily import uptime
from simulator.online.play import outages

UVICORN: dict[str, Any] = {
    "app": f"{__name__}:application",
    "access_log": False,
    "lifespan": "on",
    "log_config": None,
    "timeout_graceful_shutdown": 3,
    # Longer than Caddy's 120, or it may send a request down a connection that is being closed.
    "timeout_keep_alive": 130,
    # Long enough for a busy machine. A process that dies while it is being asked waits this out.
    "timeout_worker_healthcheck": 20,
    "ws": "none",
}
# Routers and hotspots hand out the first two; containers and VPNs tend to take the third.
LIKELIEST_FIRST = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
#: Open files that are not streams: other requests, the database, and Python's own.
OTHER_FILES = 200

_timed_site = metrics.timing_taps(site)


async def application(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    if scope["type"] != "lifespan":
        await _timed_site(scope, receive, send)
        return
    _end_streams_when_stopped()
    metrics.keep_counting_streams()
    with ExitStack() as alongside:
        await asyncio.to_thread(_start, alongside)  # Django makes no query on an event loop
        await site(scope, receive, send)


def _start(alongside: ExitStack) -> None:
    garbage.collect_briefly()
    background.in_thread(_stop_if_orphaned)
    alongside.enter_context(kernels.warming_up())
    if not settings.REDIS_URL:
        alongside.enter_context(background.workers_and_beat())
        alongside.enter_context(clock.watching())
    alongside.enter_context(outages.keeping_pulse())
    alongside.enter_context(uptime.noting())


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


class Supervisor(Multiprocess):
    def init_processes(self) -> None:
        super().init_processes()
        self.give_each_a_core()

    def keep_subprocess_alive(self) -> None:
        super().keep_subprocess_alive()
        self.give_each_a_core()

    def give_each_a_core(self) -> None:
        """If there are just enough. A thread that is given the GIL then waits for no other core.

        The threads that a process goes on to start stay where it is.
        """
        if sys.platform == "linux" and len(cores := os.sched_getaffinity(0)) == len(self.processes):
            for process, core in zip(self.processes, sorted(cores), strict=True):
                with contextlib.suppress(OSError):  # It has just died.
                    os.sched_setaffinity(process.pid or -1, {core})

    def terminate_all(self) -> None:
        """While it holds the port, requests queue there for nobody and not for another node."""
        for listener in self.sockets:
            listener.close()
        super().terminate_all()


def listen(host: str, port: int) -> socket.socket:
    """While it starts, a laptop's visitors wait. A server refuses, so its proxy tries another."""
    if not 0 <= port <= 65535:
        raise CommandError(f"There is no port {port}. Choose one from 1024 to 65535.")
    listener = socket.socket()
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
        listener.bind((host, port))
        if not settings.REDIS_URL:  # otherwise uvicorn does, once it is ready
            listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Carrom may be running already; "
                "if not, choose another port with --port."
            ) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    return listener


def make_room(streams: int) -> int:
    """Each stream is an open file. Ask the system for enough, and return how many streams fit."""
    if sys.platform == "win32":
        return streams
    import resource

    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if usual == resource.RLIM_INFINITY:
        return streams
    wanted = max(usual, 2 * streams + OTHER_FILES)  # a page also has a connection for requests
    with contextlib.suppress(OSError, ValueError):  # macOS has a ceiling that it does not report
        allowed = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, most))
    return max(0, min(streams, resource.getrlimit(resource.RLIMIT_NOFILE)[0] - OTHER_FILES))


def own_addresses() -> list[str]:
    """Read from the adapters, since a hall's network may have no route to anywhere else."""
    adapters = ifaddr.get_adapters()
    return [ip.ip for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]


def reachable(addresses: Iterable[str]) -> list[str]:
    """The addresses that another device could use, with the likeliest first."""
    others = [ip for ip in map(IPv4Address, addresses) if not ip.is_loopback]
    others.sort(key=lambda ip: ([ip not in net for net in LIKELIEST_FIRST], ip.is_link_local))
    return [str(ip) for ip in others]
