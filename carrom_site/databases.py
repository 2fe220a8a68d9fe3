"""How Django is to use each of the two kinds of database."""

from pathlib import Path
from typing import Any

import environ


def postgresql(url: str) -> dict[str, Any]:
    given: dict[str, Any] = environ.Env.db_url_config(url)
    if given.get("ENGINE") != "django.db.backends.postgresql":
        raise SystemExit("DATABASE_URL must start with postgres://, or be left unset.")
    options = {
        "connect_timeout": 5,
        # A query that keeps coming is then planned once, and not for every tap.
        "server_side_binding": True,
        "prepare_threshold": 5,
    }
    # Threads are few and last, so each keeps a connection. After an outage, psycopg's pool would
    # back off for as long again before it reconnected.
    kept = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
    return given | kept | {"OPTIONS": options | given.get("OPTIONS", {})}


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # SQLite has no row locks: a transaction takes the one write lock as it begins.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
