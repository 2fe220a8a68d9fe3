"""The data folder is on a small file system that only this test's own processes can see."""

import math
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.db import connection

from scoring.web import health
from tests.services import loopback
from tests.services.site import DATABASE, ROOT, Site

APART = ["unshare", "--map-root-user", "--mount"]


def test_a_full_disk_is_named_and_can_be_backed_up_to_another(tmp_path):
    small = tmp_path / "small"
    small.mkdir()
    mount = f"mount -t tmpfs -o size=16m tmpfs {small}"
    if not shutil.which("unshare") or subprocess.call([*APART, "sh", "-c", mount]):
        pytest.skip("this user cannot make a file system")
    script = f"{mount} && exec {sys.executable} -m {__name__} {small}"
    subprocess.run([*APART, "sh", "-c", script], cwd=ROOT, check=True, timeout=300)


def test_postgresqls_disk_counts_as_full_for_a_while_after_it_says_so(
    on_postgresql, client, monkeypatch
):
    def no_room(execute, sql, params, *rest):
        if sql.startswith("INSERT"):
            sql, params = "DO 'BEGIN RAISE disk_full; END'", None
        return execute(sql, params, *rest)

    monkeypatch.setattr(health, "_found_full_at", -math.inf)
    client.raise_request_exception = False
    with connection.execute_wrapper(no_room):
        refused = client.post("/api/v1/matches/", {"sides": [["A"], ["B"]]}, "application/json")
    assert (refused.status_code, "disk is full" in refused.text) == (503, True)
    assert client.get("/healthz").status_code == 503
    monkeypatch.setattr(health, "SECONDS_TO_REMEMBER", 0)
    assert client.get("/healthz").status_code == 200


def fill(small):
    assert shutil.disk_usage(small).total == 16 * 2**20
    with suppress(OSError), (small / "filler").open("ab", buffering=0) as filler:
        while filler.write(bytes(4096)):
            pass


def matches_backed_up(site, target):
    subprocess.run(site.command("backup", target), env=site.env, check=True)
    with ZipFile(target) as zipped:
        copy = zipped.extract(DATABASE, target.with_suffix(""))
    with closing(sqlite3.connect(copy)) as database:
        return database.execute("SELECT count(*) FROM matches_match").fetchone()[0]


def run_out_of_room(small):
    with Site(CARROM_DATA_DIR=str(small)) as site, loopback.client(base_url=site.url) as http:

        def start():
            return http.post("/api/v1/matches/", json={"sides": [["A"], ["B"]]}, timeout=60)

        assert start().status_code == 201
        fill(small)
        checked, refused = http.get("/healthz"), start()
        assert (checked.status_code, refused.status_code) == (503, 503)
        assert "No space left" in checked.text
        assert "disk is full" in refused.json()["detail"]
        assert matches_backed_up(site, small.parent / "running.zip") == 1

        (small / "filler").unlink()
        assert (http.get("/healthz").status_code, start().status_code) == (200, 201)
        site.stop()
        with closing(sqlite3.connect(small / DATABASE)) as last:  # which removes its side files
            last.execute("PRAGMA wal_checkpoint")
        fill(small)
        assert matches_backed_up(site, small.parent / "stopped.zip") == 2


if __name__ == "__main__":
    run_out_of_room(Path(sys.argv[1]))
