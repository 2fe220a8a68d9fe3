"""The backups that a laptop keeps by itself: while it serves, and before it migrates."""

import contextlib
import logging
import shutil
import sqlite3
import threading
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from carrom_site import backups

logger = logging.getLogger(__name__)

SECONDS_BETWEEN = 20 * 60
#: Kept: the latest, the last of each of some earlier days, and those from before upgrades.
LATEST, DAYS, UPGRADES = 3, 3, 3
#: A backup must not take the room that the taps need.
SPARE_BYTES = 50 * 2**20


def folder() -> Path:
    return settings.DATA_DIR / "backups"


def before_migrating() -> None:
    """Raises `CommandError` rather than let a migration go ahead without it."""
    if not _wanted() or not (applied := MigrationRecorder(connection).applied_migrations()):
        return
    # An upgrade that fails half-way, and is tried again and again, replaces only its own backup.
    schema = sha256(str(sorted(applied)).encode()).hexdigest()[:6]
    try:
        made = _make(backups.new_name("before-upgrade").replace(".zip", f"-{schema}.zip"))
    except CommandError as error:
        raise CommandError(
            f"{error} The database has not been upgraded. To go on without this backup, "
            "set CARROM_AUTOMATIC_BACKUPS=off."
        ) from error
    found = _oldest_first("before-upgrade", made)
    _keep_only(_last_of_each(found, lambda name: name.rpartition("-")[2])[-UPGRADES:], found)
    logger.warning("The database is being upgraded. It is kept as it was in %s", made)


def take() -> None:
    found = _oldest_first("automatic", _make(backups.new_name("automatic")))
    *earlier_days, _today = _last_of_each(found, lambda name: name.rpartition("-")[0])
    _keep_only(found[-LATEST:] + earlier_days[-DAYS:], found)


@contextlib.contextmanager
def now_and_then() -> Iterator[None]:
    """A site that stands idle takes no more, and so keeps those that differ."""
    stopping = threading.Event()

    def keep() -> None:
        saved = None
        with contextlib.closing(sqlite3.connect(_database_files()[0])) as watching:
            while not stopping.wait(SECONDS_BETWEEN):
                try:
                    if (version := _version(watching)) != saved:
                        take()
                        saved = version
                except (CommandError, OSError, sqlite3.Error) as error:
                    logger.warning("No automatic backup was made. %s", error)

    if _wanted():
        threading.Thread(target=keep, name="backups", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def _wanted() -> bool:
    """Not of PostgreSQL, nor of a database that is being restored."""
    return settings.AUTOMATIC_BACKUPS and connection.settings_dict["NAME"] == _database_files()[0]


def _database_files() -> list[Path]:
    return [settings.DATA_DIR / f"{backups.DATABASE}{suffix}" for suffix in ("", "-wal")]


def _version(watching: sqlite3.Connection) -> int:
    """It changes with a commit. The files' times change before that, while a backup lacks it."""
    return int(watching.execute("PRAGMA data_version").fetchone()[0])


def _make(name: str) -> Path:
    with backups.explaining(f"Cannot back up to {folder()}"):
        folder().mkdir(mode=0o700, exist_ok=True)
        for cut_short in folder().glob(f"{backups.SCRATCH}*"):
            shutil.rmtree(cut_short)
        size = sum(file.stat().st_size for file in _database_files() if file.exists())
        if shutil.disk_usage(folder()).free < 2 * size + SPARE_BYTES:
            raise OSError("the disk has too little room")
    backups.back_up(folder() / name)
    return folder() / name


def _oldest_first(stem: str, made: Path) -> list[Path]:
    """The one just made is the newest, whatever the clock has been set to."""
    return sorted(folder().glob(f"{stem}-[0-9]*.zip"), key=lambda file: (file == made, file))


def _last_of_each(files: list[Path], group: Callable[[str], str]) -> list[Path]:
    last = {group(file.name): file for file in files}
    return [file for file in files if file in last.values()]


def _keep_only(kept: list[Path], found: list[Path]) -> None:
    for file in set(found) - set(kept):
        with contextlib.suppress(OSError):  # on Windows, while it is being copied
            file.unlink()
