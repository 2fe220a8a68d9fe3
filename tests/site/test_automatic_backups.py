import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from carrom_site import automatic_backups
from carrom_site.backups import DATABASE
from tests.services.process import wait_until

pytestmark = pytest.mark.once


@pytest.fixture
def laptop(settings, monkeypatch, tmp_path):
    """A small database that the site is taken to run on, and a clock to set."""
    settings.DATA_DIR = tmp_path
    monkeypatch.setitem(connection.settings_dict, "NAME", tmp_path / DATABASE)
    with closing(sqlite3.connect(tmp_path / DATABASE, isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode=WAL; CREATE TABLE taps (seq)")
        laptop = SimpleNamespace(sql=database.execute, now=datetime(2027, 3, 1, 18, tzinfo=UTC))
        laptop.applied = ["first"]
        monkeypatch.setattr(timezone, "now", lambda: laptop.now)
        monkeypatch.setattr(MigrationRecorder, "applied_migrations", lambda self: laptop.applied)
        yield laptop


def kept():
    return sorted(file.name for file in automatic_backups.folder().glob("*.zip"))


def test_it_keeps_the_latest_and_the_last_of_some_earlier_days(laptop):
    (automatic_backups.folder() / ".carrom-cut-short").mkdir(parents=True)
    (automatic_backups.folder() / "mine.zip").touch()
    for day in (1, 2, 8, 9, 15):
        for hour in range(18, 23):
            laptop.now = laptop.now.replace(day=day, hour=hour)
            automatic_backups.take()
    times = ["02-22", "08-22", "09-22", "15-20", "15-21", "15-22"]
    assert kept() == [*(f"automatic-2027-03-{time}0000.zip" for time in times), "mine.zip"]
    assert len(list(automatic_backups.folder().iterdir())) == 7

    laptop.now = laptop.now.replace(year=2020)
    automatic_backups.take()
    assert kept()[0] == "automatic-2020-03-15-220000.zip"


def test_it_goes_on_after_a_failure_and_backs_up_only_what_has_changed(
    laptop, monkeypatch, caplog, tmp_path
):
    looks, version = [], automatic_backups._version
    monkeypatch.setattr(automatic_backups, "SECONDS_BETWEEN", 0.01)
    monkeypatch.setattr(automatic_backups, "_version", lambda of: looks.append(1) or version(of))
    automatic_backups.folder().touch()
    with automatic_backups.now_and_then():
        wait_until(lambda: "No automatic backup was made" in caplog.text)
        automatic_backups.folder().unlink()
        wait_until(kept)
        laptop.now += timedelta(hours=1)
        # Too large for the cache, so it reaches the files before it is committed.
        for sql in ("BEGIN", "CREATE TABLE large AS SELECT zeroblob(5000000)"):
            laptop.sql(sql)
        looks.clear()
        wait_until(lambda: len(looks) > 3)
        assert len(kept()) == 1
        laptop.sql("INSERT INTO taps VALUES (7)")
        laptop.sql("COMMIT")
        wait_until(lambda: len(kept()) == 2)
    with ZipFile(automatic_backups.folder() / kept()[1]) as backup:
        copy = sqlite3.connect(backup.extract(DATABASE, tmp_path / "copy"))
    with closing(copy):
        assert copy.execute("SELECT seq FROM taps").fetchall() == [(7,)]


def test_an_upgrade_that_keeps_failing_leaves_the_backup_from_before_it(laptop):
    for applied in ([], ["first"], *[["first", "half"]] * 4):
        laptop.applied, laptop.now = applied, laptop.now + timedelta(minutes=1)
        automatic_backups.before_migrating()
    assert [name.split("-")[5] for name in kept()] == ["180200", "180600"]


def test_with_no_room_for_the_backup_nothing_is_migrated(laptop, monkeypatch, settings):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=2**20))
    with pytest.raises(CommandError, match=r"too little room.*CARROM_AUTOMATIC_BACKUPS=off"):
        automatic_backups.before_migrating()
    settings.AUTOMATIC_BACKUPS = False
    automatic_backups.before_migrating()
    assert kept() == []
