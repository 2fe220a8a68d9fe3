"""A laptop's backup into a new server's PostgreSQL, row for row."""

import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, transaction

from carrom_site import backups
from scoring.matches.models import Match
from scoring.players.models import Club, User


def move_in(backup: Path) -> backups.Restored:
    """Whole or not at all, and never over what people have put there."""
    with backups.explaining(f"Cannot restore {backup}"), backups.scratch(settings.DATA_DIR) as work:
        _require_stopped()
        _require_unused()
        _restore_as_a_laptop(backup, work)
        call_command("migrate", interactive=False, verbosity=0)
        _require_unused()  # Somebody may have started the site meanwhile.
        copy_tables(work / backups.DATABASE)
        key = (work / backups.KEY).read_text("utf-8").strip()
        (work / backups.KEY).replace(settings.DATA_DIR / backups.KEY)
    return backups.Restored(kept=None, migrated=False, key_overridden=backups.overridden(key))


def _require_stopped() -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
        )
        if cursor.fetchone():
            raise CommandError(
                "Carrom is running. Stop its web nodes, workers and beat, and restore then. "
                "Nothing has changed."
            )


def _require_unused() -> None:
    """Its tables may be an earlier release's, or not there yet."""
    made = connection.introspection.installed_models(connection.introspection.table_names())
    if any(model in made and model.objects.exists() for model in (User, Club, Match)):
        raise CommandError(
            "This site has accounts, clubs or matches already, and nothing has changed. "
            "To add a club to them, use export_club and import_club."
        )


def _restore_as_a_laptop(backup: Path, folder: Path) -> None:
    """That checks it and brings it up to date. Migrations know only their process's database."""
    laptop = {"DATABASE_URL": "", "REDIS_URL": "", "CARROM_DATA_DIR": str(folder)}
    ended = subprocess.run(
        [sys.executable, "-P", "-m", "django", "restore", "--no-color", "--", backup],
        env=os.environ | laptop | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
    )
    if ended.returncode:
        cause = ended.stderr.strip().removeprefix("CommandError: ")
        raise CommandError(f"{cause} For a dump of PostgreSQL, use pg_restore.")


@transaction.atomic
def copy_tables(database: Path) -> None:
    """From SQLite, in place of what the same tables hold. Both have had the same migrations."""
    quote = connection.ops.quote_name
    tables = connection.introspection.table_names()
    with (
        closing(sqlite3.connect(database)) as source,
        connection.cursor() as cursor,
        connection.wrap_database_errors,
    ):
        cursor.execute(f"TRUNCATE {', '.join(map(quote, tables))}")
        for table in tables:
            cursor.execute(f"SELECT * FROM {quote(table)}")
            columns = ", ".join(quote(column.name) for column in cursor.description)
            durations = [column.type_display == "interval" for column in cursor.description]
            rows = source.execute(f"SELECT {columns} FROM {quote(table)}")
            with cursor.copy(f"COPY {quote(table)} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(list(_converted(row, durations)))
        # Not from the highest id that is left: the trail may still name a deleted player by theirs.
        for table, last in source.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [table, last])
        cursor.execute("ANALYZE")


def _converted(row: tuple[Any, ...], durations: list[bool]) -> Iterator[Any]:
    """PostgreSQL reads everything else as SQLite writes it. Django keeps both in UTC."""
    for value, is_duration in zip(row, durations, strict=True):
        yield timedelta(microseconds=value) if is_duration and value is not None else value
