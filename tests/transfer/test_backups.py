import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from io import StringIO
from threading import Event
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from carrom_site.backups import DATABASE, KEY
from tests.matches.cast import start
from tests.services import loopback
from tests.services.site import Site
from tests.transfer.cast import UMPIRED

pytestmark = pytest.mark.once


@pytest.fixture
def carrom(settings, monkeypatch, transactional_db):
    """Runs a command on the installation in a folder, and gives what it said."""

    def run(folder, *arguments):
        folder.mkdir(exist_ok=True)
        settings.DATA_DIR, said = folder, StringIO()
        settings.SECRET_KEY = (folder / KEY).read_text() if (folder / KEY).exists() else "new"
        with monkeypatch.context() as patch:
            patch.setitem(connection.settings_dict, "NAME", folder / DATABASE)
            call_command(*arguments, stdout=said, stderr=said)
        return said.getvalue()

    return run


@pytest.fixture
def laptop(tmp_path, transactional_db):
    """A stopped installation with one match, called First."""
    folder = tmp_path / "laptop"
    folder.mkdir()
    start(title="First")
    with closing(sqlite3.connect(folder / DATABASE)) as copy:
        connection.connection.backup(copy)
    (folder / KEY).write_text("first key")
    return folder


def sql(folder, statement):
    with closing(sqlite3.connect(folder / DATABASE, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def holds(folder):
    return sql(folder, "SELECT title FROM matches_match")[0][0], (folder / KEY).read_text()


def move_on(folder):
    sql(folder, "UPDATE matches_match SET title = 'Second'")
    (folder / KEY).write_text("second key")


def test_a_backup_made_in_the_middle_of_play_runs_on_another_laptop(site, carrom, tmp_path):
    backup, other, busy, done = tmp_path / "b.zip", tmp_path / "other", Event(), Event()
    with loopback.client(base_url=site.url) as guest:
        guest.get("/import/match/")
        guest.headers["X-CSRFToken"] = guest.cookies["csrftoken"]
        game = guest.post("/api/v1/games/", json={"mode": "practice"}).json()["id"]
        padded = UMPIRED.read_bytes() + b" " * 2**20  # more than any other page accepts
        copy = guest.post("/import/match/", files={"file": padded}).headers["Location"]
        exported = guest.get(f"{copy}file/").raise_for_status().content
        match = guest.post("/api/v1/matches/", json={"sides": [["A"], ["B"]]}).json()
        address, key = (
            f"/api/v1/matches/{match['id']}/",
            {"Authorization": f"Bearer {match['key']}"},
        )

        def tap(seq):
            miss = {"id": str(uuid4()), "seq": seq, "type": "stroke"}
            return guest.post(f"{address}events/", json=miss, headers=key).status_code

        def umpire():
            for seq in range(1, 200):
                assert tap(seq) == 201
                busy.set()
                if done.is_set():
                    break

        with ThreadPoolExecutor(1) as pool:
            umpiring = pool.submit(umpire)
            assert busy.wait(30)
            carrom(site.data_dir, "backup", backup)
            done.set()
            umpiring.result()

        carrom(other, "restore", backup)
        with Site(CARROM_DATA_DIR=str(other)) as restored:
            with pytest.raises(CommandError, match="Carrom is running"):
                carrom(other, "restore", backup)
            guest.base_url = restored.url
            assert guest.get(f"/api/v1/games/{game}/").status_code == 200
            assert guest.get(f"{copy}file/").content == exported
            seq = guest.get(address).json()["seq"]
            assert guest.get(f"{address}events/").json()["count"] == seq >= 1
            assert tap(seq + 1) == 201


def test_a_restore_keeps_what_it_replaces_as_a_backup(carrom, laptop, tmp_path):
    carrom(laptop, "backup", tmp_path)
    [backup] = tmp_path.glob("carrom-*.zip")
    assert backup.stat().st_mode & 0o777 == 0o600
    move_on(laptop)
    said = carrom(laptop, "restore", backup)
    assert holds(laptop) == ("First", "first key")
    [kept] = laptop.glob("before-restore-*.zip")
    assert str(kept) in said
    carrom(tmp_path / "other", "restore", kept)
    assert holds(tmp_path / "other") == ("Second", "second key")


def test_a_database_that_cannot_be_read_is_set_aside(carrom, laptop, tmp_path, monkeypatch):
    carrom(laptop, "backup", tmp_path / "b.zip")
    (laptop / DATABASE).write_bytes(b"ruined" * 1000)
    monkeypatch.setenv("CARROM_SECRET_KEY", "another")
    assert "CARROM_SECRET_KEY is not the backup's" in carrom(laptop, "restore", tmp_path / "b.zip")
    assert holds(laptop) == ("First", "first key")
    assert next(laptop.glob(f"before-restore-*/{DATABASE}")).read_bytes() == b"ruined" * 1000


def test_an_older_backup_is_migrated(carrom, laptop, tmp_path):
    sql(laptop, "DROP TABLE transfer_import")
    sql(laptop, "DROP TABLE transfer_provenance")
    sql(laptop, "DROP TABLE transfer_clubupload")
    sql(laptop, "DELETE FROM django_migrations WHERE app = 'transfer'")
    carrom(laptop, "backup", tmp_path / "b.zip")
    assert "brought up to date" in carrom(laptop, "restore", tmp_path / "b.zip")
    assert sql(laptop, "SELECT count(*) FROM transfer_import") == [(0,)]


def test_a_bad_or_newer_backup_changes_nothing(carrom, laptop, tmp_path):
    def packed(name, database):
        with ZipFile(tmp_path / name, "w") as zipped:
            zipped.writestr(DATABASE, database)
            zipped.writestr(KEY, "key")

    # The page of the matches, because wiping one that is not in use would harm nothing.
    [(page,)] = sql(laptop, "SELECT rootpage FROM sqlite_master WHERE name = 'matches_match'")
    [(size,)] = sql(laptop, "PRAGMA page_size")
    sound = (laptop / DATABASE).read_bytes()
    packed("torn", sound[: (page - 1) * size] + bytes(size) + sound[page * size :])
    sql(tmp_path, "CREATE TABLE recipes (name)")
    packed("foreign", (tmp_path / DATABASE).read_bytes())
    packed("hollow", b"")
    sql(laptop, "INSERT INTO django_migrations VALUES (999, 'matches', '0099_later', '2099-01-01')")
    carrom(laptop, "backup", tmp_path / "newer")
    (tmp_path / "short").write_bytes((tmp_path / "newer").read_bytes()[:-100])
    move_on(laptop)
    for name, cause in {
        "torn": "damaged|malformed",
        "foreign": "not Carrom's",
        "hollow": "holds no carrom.sqlite3",
        "newer": "newer release.*matches.0099_later",
        "short": "damaged",
        "absent": "No such file",
    }.items():
        with pytest.raises(CommandError, match=cause):
            carrom(laptop, "restore", tmp_path / name)
    assert holds(laptop) == ("Second", "second key")
    assert sorted(file.name for file in laptop.iterdir()) == [DATABASE, KEY]


def test_a_backup_overwrites_nothing_and_needs_a_database(carrom, laptop, tmp_path):
    with pytest.raises(CommandError, match="exists already"):
        carrom(laptop, "backup", laptop / KEY)
    with pytest.raises(CommandError, match="no database"):
        carrom(tmp_path / "new", "backup", tmp_path)


def test_on_postgresql_a_backup_says_what_to_use(on_postgresql, tmp_path):
    with pytest.raises(CommandError, match="pg_dump"):
        call_command("backup", tmp_path / "b.zip")
