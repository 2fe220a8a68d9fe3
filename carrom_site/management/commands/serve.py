"""`carrom serve`: from nothing to a running site."""

import contextlib
import gc
import socket
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from functools import partial
from typing import Any

import segno
import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection

from carrom_site import background, kernels, network, siblings
from carrom_site.asgi import application
from scoring.live.hub import hub
from simulator.online import outages

#: More would pass the 100 connections that PostgreSQL allows unless it is told otherwise.
MOST_PROCESSES = 6


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()  # uvicorn waits for every response to end, and a stream never would
        await super().shutdown(sockets)


def serve(listener: socket.socket) -> None:
    config = uvicorn.Config(
        application,
        access_log=False,
        lifespan="on",
        log_config=None,
        timeout_graceful_shutdown=3,
        timeout_keep_alive=75,  # a phone keeps its connection from one stroke to the next
        ws="none",
    )
    with background.until_stopped(), contextlib.ExitStack() as alongside:
        alongside.enter_context(kernels.warming_up())
        if not settings.REDIS_URL:
            alongside.enter_context(background.worker_and_beat())
        alongside.enter_context(outages.keeping_pulse())
        Server(config).run([listener])


@contextlib.contextmanager
def one_at_a_time() -> Iterator[None]:
    """Of the servers that start together on PostgreSQL, one migrates and the rest find it done."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(hashtext('carrom migrates'))")
        yield
        cursor.execute("SELECT pg_advisory_unlock_all()")


class Command(BaseCommand):
    help = "Bring the database up to date, then serve the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="8000 unless you say")
        reach = parser.add_mutually_exclusive_group()
        reach.add_argument(
            "--lan", action="store_true", help="let phones on this network open the site"
        )
        reach.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on; 0.0.0.0 in a container"
        )
        parser.add_argument(
            "--processes",
            type=int,
            default=1,
            help="on a server, one for each core; 1 unless you say",
        )

    def handle(
        self, *args: Any, host: str, port: int, lan: bool, processes: int = 1, **options: Any
    ) -> None:
        self.check_processes(processes)
        with network.listen("0.0.0.0" if lan else host, port) as listener:
            port = listener.getsockname()[1]
            self.migrate()
            if connection.vendor != "sqlite":  # where it shows `restore` that the site is running
                connection.close()
            self.make_room()
            if lan:
                self.open_to_the_hall(port)
            shown = "127.0.0.1" if host == "0.0.0.0" else host
            self.stdout.write(f"Carrom is at http://{shown}:{port}/ (Ctrl-C stops it)")
            self.stdout.flush()
            # A collection stops every thread, and a hall's streams are many objects to look over.
            gc.freeze()
            gc.set_threshold(50_000, 20, 100)
            with siblings.forked(processes - 1, partial(serve, listener)):
                serve(listener)

    def check_processes(self, count: int) -> None:
        if not 1 <= count <= MOST_PROCESSES:
            raise CommandError(f"--processes must be from 1 to {MOST_PROCESSES}.")
        on_a_server = settings.REDIS_URL and connection.vendor == "postgresql"
        if count > 1 and (sys.platform == "win32" or not on_a_server):
            raise CommandError("--processes needs REDIS_URL and DATABASE_URL, on Linux or macOS.")

    def migrate(self) -> None:
        name = connection.settings_dict["NAME"]
        try:
            with one_at_a_time():
                call_command("migrate", interactive=False, verbosity=0)
        except DatabaseError as error:
            raise CommandError(f"Cannot use the database {name}: {error}") from error
        self.stdout.write(f"Database: {name}")

    def make_room(self) -> None:
        streams = network.make_room(settings.MAX_STREAMS)
        if streams < settings.MAX_STREAMS:
            self.stdout.write(f"The limit on open files leaves room for {streams} live pages.")
            settings.MAX_STREAMS = streams

    def open_to_the_hall(self, port: int) -> None:
        addresses = network.reachable(network.own_addresses())
        if not addresses:
            raise CommandError("This computer is on no network. Join the hall's Wi-Fi first.")
        urls = [f"http://{address}:{port}" for address in addresses]
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *addresses]
        settings.PUBLIC_URL = settings.PUBLIC_URL or urls[0]
        # Output sent to a file on Windows has no block characters to draw with.
        with contextlib.suppress(UnicodeEncodeError):
            segno.make_qr(f"{settings.PUBLIC_URL}/").terminal(compact=True)
        self.stdout.write(f"On a phone, scan the code or open {settings.PUBLIC_URL}/")
        for url in urls:
            if url != settings.PUBLIC_URL:
                self.stdout.write(f"  or, on this computer's other network, {url}/")
