"""Threads that race, each on a connection of its own, on either kind of database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from threading import Barrier
from uuid import uuid4

import psycopg
from django.contrib.contenttypes.models import ContentType
from django.db import connection, connections

from carrom_site.environment import postgresql


def copy_of(postgres, template):
    name = f"test_{uuid4().hex}"
    with psycopg.connect(postgres.url(), autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return postgres.url(name)


@contextmanager
def connected_to(url):
    """Django, in every thread that has yet to connect and in this one, uses that database."""
    usual, usual_settings = connections["default"], connections.settings["default"]
    configured = connections.configure_settings({"default": postgresql(url)})
    connections.settings["default"] = configured["default"]
    del connections["default"]
    try:
        yield
    finally:
        connection.close()
        connections.settings["default"], connections["default"] = usual_settings, usual
        ContentType.objects.clear_cache()


def at_once(*works, refusals=()):
    """What each gives, or the refusal that it raises."""
    line = Barrier(len(works), timeout=120)

    def run(work):
        with closing(connection):
            connection.ensure_connection()
            line.wait()
            try:
                return work()
            except refusals as refusal:
                return refusal

    with ThreadPoolExecutor(len(works)) as pool:
        return list(pool.map(run, works))


def a_rival_waits():
    """For a lock that this connection's transaction holds."""
    held = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    with connection.cursor() as cursor:
        cursor.execute(held)
        return cursor.fetchone()


def then_wait(function, rivals):
    """Holds each rival after that function, where it has looked and has yet to write."""
    line = Barrier(rivals, timeout=120)

    def held(*arguments, **options):
        result = function(*arguments, **options)
        line.wait()
        return result

    return held
