"""Whether a tap could be saved. Matches can be scored without Redis, so that is not asked."""

import math
import sqlite3
import tempfile
import time
from pathlib import Path

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from psycopg.errors import DiskFull

#: Room for a few taps.
TRIAL = bytes(256 * 1024)
#: PostgreSQL's disk is out of sight, so a write that it had no room for is remembered.
SECONDS_TO_REMEMBER = 60

_found_full_at = -math.inf


def note_if_full(error: BaseException | None) -> bool:
    """Whether the database failed for want of room."""
    global _found_full_at
    cause = error and error.__cause__
    if isinstance(cause, DiskFull):
        _found_full_at = time.monotonic()
        return True
    return getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    fault = _disk_fault() or _database_fault()
    return HttpResponse(f"{fault or 'ok'}\n", "text/plain", status=503 if fault else 200)


def _disk_fault() -> str | None:
    """A real write also finds a quota, or a disk that has turned read-only."""
    if connection.vendor != "sqlite":
        lately = time.monotonic() < _found_full_at + SECONDS_TO_REMEMBER
        return "The database's disk is full." if lately else None
    try:
        with tempfile.TemporaryFile(dir=Path(connection.settings_dict["NAME"]).parent) as trial:
            trial.write(TRIAL)
    except OSError as error:
        return f"The database's disk cannot be written to: {error.strerror}."
    return None


def _database_fault() -> str | None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return "The database does not answer."
    return None
