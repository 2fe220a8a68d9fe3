"""Faults that take real processes and some seconds each. Run by `make test-outages`."""

import json
import re
import subprocess
import time
from contextlib import ExitStack, closing
from sqlite3 import connect
from uuid import uuid4

import psycopg
import pytest

from tests.benchmarks import sol
from tests.services import loopback
from tests.services.postgres import Postgres
from tests.services.process import program, wait_until
from tests.services.site import DATABASE, Site, migrated_sqlite
from tests.services.stack import Stack

#: strace holds each sync back for this long, so that one which nobody waits for ends too late.
SYNC_MS = 300
CALL = re.compile(r"([\d.]+) (\w+)\(\d+<(.+?)>(.*)\) += \d+.* <([\d.]+)>")


class Traced:
    """A service whose writes and syncs strace notes, in a file for each thread."""

    tracing = True

    def spawn(self, command, **options):
        strace = [program("strace"), "-D", "-ff", "-ttt", "-T", "-y", "--seccomp-bpf"]
        strace += ["-s", "65536", "-o", self.folder / "trace", "-e", "pwrite64,fsync,fdatasync"]
        strace += ["-e", f"inject=fsync,fdatasync:delay_enter={SYNC_MS}ms"]
        return super().spawn([*strace, *command] if self.tracing else command, **options)

    def calls(self):
        """The start, end, name, file and arguments of each call that succeeded."""
        lines = (line for path in self.folder.glob("trace.*") for line in path.open())
        found = (call.groups() for call in map(CALL.match, lines) if call)
        return sorted((float(at), float(at) + float(took), *rest) for at, *rest, took in found)


class TracedSite(Traced, Site):
    pass


class TracedPostgres(Traced, Postgres):
    tracing = False  # until it is migrated


def synced_before_acknowledged(site, writer, log):
    """Whether an entry was written to the database's log, and that file synced, before the 201."""
    remark = uuid4().hex
    with loopback.client(base_url=site.url) as umpire:
        match = umpire.post("/api/v1/matches/", json={"sides": [["A"], ["B"]]}).json()
        umpire.headers["Authorization"] = f"Bearer {match['key']}"
        events = f"/api/v1/matches/{match['id']}/events/"
        concession = {"id": str(uuid4()), "seq": 1, "type": "concede", "by": 0}
        umpire.post(events, json=concession).raise_for_status()
        card = {"id": str(uuid4()), "seq": 2, "type": "sign_off", "umpire": "U", "remarks": remark}
        answer = umpire.post(events, json=card)
        acknowledged = time.time()
    assert answer.status_code == 201

    def writes():
        return [call for call in writer.calls() if log in call[3] and remark in call[4]]

    _start, written, _name, file, _bytes = wait_until(writes)[0]
    time.sleep(0.5)  # for strace to finish its line
    return any(
        "sync" in name and synced == file and written <= start and end <= acknowledged
        for start, end, name, synced, _arguments in writer.calls()
    )


def test_sqlite_syncs_an_entry_before_it_is_acknowledged():
    with TracedSite() as site:
        assert synced_before_acknowledged(site, site, f"{DATABASE}-wal")


def test_postgresql_does_unless_it_is_told_not_to_wait():
    with TracedPostgres(durable=True) as postgres, Site(DATABASE_URL=postgres.url()) as site:
        for setting, synced in (("on", True), ("off", False)):
            with psycopg.connect(postgres.url(), autocommit=True) as database:
                database.execute(f"ALTER SYSTEM SET synchronous_commit = {setting}")
            postgres.stop()
            postgres.tracing = True
            postgres.start()
            assert synced_before_acknowledged(site, postgres, "/pg_wal/") == synced


def online_game(site, clients):
    """The browser of the side to strike, and its game's address, once that side's clock runs."""
    both = [clients.enter_context(loopback.client(base_url=site.url)) for _ in "12"]
    for browser in both:
        browser.timeout, browser.headers["Connection"] = 60, "close"
        page = browser.get("/play/").text
        browser.headers["X-CSRFToken"] = re.search(r'data-csrf="(\w+)', page)[1]
    invite = both[0].post("/api/v1/online/invites/", json={"clock": "5+0"}).json()
    game = both[1].post(f"/api/v1/online/invites/{invite['id']}/accept/", json={}).json()
    url = f"/api/v1/online/games/{game['id']}/"
    for seq in (1, 2, 3):
        mover = next(one for one in both if is_to_strike(one.get(url).json()))
        if seq < 3:
            strike = {"x": 200, "angle": 90, "speed": 100}
            move = {"id": str(uuid4()), "seq": seq, "strike": strike}
            mover.post(f"{url}moves/", json=move).raise_for_status()
    return mover, url


def is_to_strike(game):
    return game["scene"]["turn"]["side"] in game["yours"]


def test_on_a_server_an_outage_takes_nobodys_time_and_a_flag_still_falls():
    """The workers and beat run on throughout, and would end the game if they could."""
    with Stack() as stack, ExitStack() as clients:
        mover, url = online_game(stack.web, clients)

        def ask(sql):
            with psycopg.connect(stack.parts["postgres"].url()) as database:
                return database.execute(sql).fetchone()[0]

        for victim in ("web", "postgres"):
            wait_until(lambda: ask("SELECT count(*) FROM online_pulse WHERE now() - at < '1 s'"))
            ask(
                """WITH seats AS (UPDATE online_seat SET "left" = '6 s', ready_at = now())
                UPDATE online_duel SET due_at = now() + '6 s' RETURNING due_at"""
            )
            stack.kill(victim)
            time.sleep(9)
            stack.parts[victim].start()
            game = mover.get(url).json()
            assert (game["ending"], is_to_strike(game)) == (None, True), json.dumps(game)
            assert 0 < game["due"]["in_ms"] <= 13_000  # with 5 s to reconnect, and a pulse's 2
        wait_until(lambda: ask("SELECT status FROM matches_match") != "playing")
        assert mover.get(url).json()["ending"] == "time"


SHAPES = """
SELECT (SELECT count(*) FROM tournaments_entry WHERE tournament_id = t.id),
    (SELECT count(*) FROM tournaments_fixture WHERE tournament_id = t.id),
    (SELECT count(*) FROM history_listing WHERE tournament_id = t.id)
FROM tournaments_tournament t
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_an_import_that_is_killed_shows_no_half_of_a_tournament(database, request, tmp_path):
    """Another connection looks all the while. A tournament's history follows it, also whole."""
    (file := tmp_path / "all.sol.gz").write_bytes(sol.backup(tournaments=6))
    url = request.getfixturevalue("postgres_url") if database == "postgresql" else ""
    site = Site(DATABASE_URL=url, CARROM_DATA_DIR=str(tmp_path))
    (tmp_path / DATABASE).write_bytes(migrated_sqlite())
    fixtures = sol.ENTRIES // 2 * sol.ROUNDS
    whole = {(sol.ENTRIES, fixtures, listed) for listed in (0, fixtures)}
    reader = psycopg.connect(url, autocommit=True) if url else connect(tmp_path / DATABASE)

    def look():
        shapes = reader.execute(SHAPES).fetchall()
        assert set(shapes) <= whole
        return shapes

    def writing():
        """Whether the import is in a transaction that has written."""
        if url:
            open_ones = "SELECT count(*) FROM pg_stat_activity WHERE backend_xid IS NOT NULL"
            return reader.execute(open_ones).fetchone()[0]
        with closing(connect(tmp_path / DATABASE, timeout=0)) as rival:
            try:
                rival.execute("BEGIN IMMEDIATE")
            except rival.OperationalError:
                return True
        return False

    command = site.command("import_sol", file, "--club", "Federation")
    with closing(reader), site._folder:
        for stored in (1, 3):
            with subprocess.Popen(command, env=site.env, stdout=subprocess.DEVNULL) as running:
                try:
                    wait_until(lambda least=stored: len(look()) >= least)
                    while running.poll() is None and not writing():
                        time.sleep(0.005)
                finally:
                    running.kill()
            assert stored <= len(look()) < 6
        subprocess.run(command, env=site.env, stdout=subprocess.DEVNULL, check=True)
        assert look() == [(sol.ENTRIES, fixtures, fixtures)] * 6
