"""The site through Caddy, with HTTPS and HTTP/2, on two web nodes: `make test-deployment`.

The tests share one deployment, which begins as an upgrade of the first release's data. Those that
replace its data come last.
"""

import errno
import io
import json
import re
import select
import socket
import subprocess
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from uuid import uuid4
from zipfile import ZipFile

import psutil
import psycopg
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from scoring.sharing import logos
from tests.browser.conftest import PHONE
from tests.browser.console import Console
from tests.browser.test_offline import KEPT
from tests.conftest import skip_if_missing
from tests.services import loopback
from tests.services.caddy import Loopback
from tests.services.deployment import Deployment
from tests.services.process import program, wait_until
from tests.services.site import HALL, Site
from tests.site.releases import ACCOUNT, CARD, ENV, RELEASES, Visitor, carrom
from tests.site.test_releases import as_far_as, timeless

FIRST_RELEASE = RELEASES / "0.1.0"
#: Makes that release's tables, by the migrations that its database lists, and fills them.
AS_IT_WAS = """
import sqlite3
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from carrom_site.moving import copy_tables
applied = sqlite3.connect({database!r}).execute("SELECT app, name FROM django_migrations")
executor = MigrationExecutor(connection)
executor.migrate(list(dict(sorted(applied)).items()))
copy_tables({database!r})
"""


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    with skip_if_missing(), Deployment() as deployment:
        with ZipFile(FIRST_RELEASE / "backup.zip") as backup:
            database = backup.extract("carrom.sqlite3", tmp_path_factory.mktemp("release"))
            backup.extract("secret_key", deployment.web.data_dir)
        carrom(deployment.web, "shell", "--command", AS_IT_WAS.format(database=database))
        with pytest.raises(subprocess.CalledProcessError) as refused:  # and migrates nothing
            carrom(deployment.web, "restore", FIRST_RELEASE / "backup.zip")
        assert b"matches already" in refused.value.stderr
        assert deployment.sql("SELECT to_regclass('tournaments_meet')") == [(None,)]
        deployment.up()
        yield deployment
        for part in deployment.parts:
            assert "Traceback" not in part.output


@pytest.fixture(autouse=True)
def all_up(deployed):
    """Whatever a test that failed has left stopped."""
    deployed.up()


def visitor(deployed, node=None, address="127.0.0.1"):
    """Through Caddy, or straight to one node as Caddy would."""
    if node:
        forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-For": address}
        way = Loopback(node.port, "http", forwarded)
    else:
        way = deployed.proxy.transport(local_address=address)
    return Visitor(deployed, transport=way, headers={"Origin": deployed.url})


def signed_up(deployed, name, node=None):
    person = visitor(deployed, node)
    form = {"username": name, "email": f"{name}@example.org"}
    form |= dict.fromkeys(["password1", "password2"], ACCOUNT["password"])
    assert person.submit(f"{deployed.url}/account/sign-up/", data=form).is_redirect
    return person


def new_match(person):
    return person.make("matches/", sides=[["Asha"], ["Ben"]], first_break=0)


@contextmanager
def following(person, path):
    """The numbers of a stream's frames."""
    with person.stream("GET", person.site.url + path) as stream:
        assert stream.status_code == 200
        yield (int(line[4:]) for line in stream.iter_lines() if line.startswith("id: "))


def holds_the_first_release(deployed):
    text = (FIRST_RELEASE / "said.json").read_text("utf-8").replace("SITE", deployed.url)
    kept, asha = json.loads(text, object_hook=timeless), visitor(deployed)
    assert asha.submit(f"{deployed.url}/account/log-in/", data=ACCOUNT).is_redirect
    for path, then in kept["said"].items():
        assert as_far_as(asha.read(path), then) == then, path
    assert asha.umpire(kept["match"], len(CARD) + 1, {"type": "undo"}).status_code == 201
    before = asha.read(kept["game"])["scene"]["seq"]
    asha.strike(kept["game"])
    wait_until(lambda: asha.read(kept["game"])["scene"]["seq"] > before + 1)


def test_two_nodes_that_start_together_upgrade_the_first_releases_data(deployed):
    holds_the_first_release(deployed)


def test_it_speaks_https_and_http2_and_keeps_its_metrics_to_itself(deployed):
    person = visitor(deployed)
    home = person.get(deployed.url)
    assert (home.status_code, home.http_version) == (200, "HTTP/2")
    assert home.headers["Content-Encoding"] == "gzip"
    assert "max-age" in home.headers["Strict-Transport-Security"]
    assert all(cookie.secure for cookie in person.cookies.jar)
    assert new_match(person)["url"].startswith(f"{deployed.url}/matches/")
    assert person.get(f"{deployed.url}/metrics").status_code == 404
    assert person.post("rulings/", content=b" " * 2**20).status_code == 413
    with loopback.client(transport=Loopback(deployed.proxy.plain_port, "http")) as plain:
        assert plain.get(f"http://{HALL}/laws/").headers["Location"].startswith(f"https://{HALL}")
    caddy = psutil.Process(deployed.proxy.process.pid).net_connections()
    listening = {each.laddr for each in caddy if not each.raddr}
    assert listening == {("127.0.0.1", p) for p in (deployed.proxy.port, deployed.proxy.plain_port)}


def test_a_tap_on_either_node_reaches_every_stream_and_is_counted(deployed):
    def counted(name, **labels):
        return [node.metric(name, **labels) for node in deployed.nodes]

    umpires = [visitor(deployed, node) for node in deployed.nodes]
    fan, match = visitor(deployed), new_match(umpires[0])
    before = counted("carrom_tap_seconds_count", status="201")
    with ExitStack() as held:  # on one connection, and more than HTTP/1.1 would allow a browser
        path = f"/matches/{match['id']}/stream/"
        streams = [held.enter_context(following(fan, path)) for _ in range(8)]
        assert [next(frames) for frames in streams] == [0] * 8
        wait_until(lambda: counted("carrom_open_streams") == [4, 4])
        for seq in range(1, 10):
            umpires[seq % 2].umpire(match, seq, {"type": "stroke"})
            assert [next(frames) for frames in streams] == [seq] * 8
    fan.close()
    assert counted("carrom_tap_seconds_count", status="201") == [before[0] + 4, before[1] + 5]
    wait_until(lambda: counted("carrom_open_streams") == [0, 0])
    assert match["id"] not in deployed.proxy.output


def test_a_process_that_dies_keeps_its_counts_and_loses_its_streams(deployed):
    node, held = deployed.web, ExitStack()
    person = visitor(deployed, node)
    match = new_match(person)
    person.umpire(match, 1, {"type": "stroke"})
    taps = node.metric("carrom_tap_seconds_count")
    with held:
        path = f"/matches/{match['id']}/stream/"
        streams = [held.enter_context(following(person, path)) for _ in range(3)]
        assert [next(frames) for frames in streams] == [1] * 3
        wait_until(lambda: node.metric("carrom_open_streams") == 3)
        for child in psutil.Process(node.process.pid).children():
            if "spawn_main" in " ".join(child.cmdline()):
                child.kill()
        wait_until(lambda: node.samples("carrom_open_streams") == [0, 0])
    assert node.metric("carrom_tap_seconds_count") == taps


def test_the_queues_age_grows_while_its_worker_stands_still(deployed):
    def age(queue):
        return deployed.nodes[1].metric("carrom_queue_age_seconds", queue=queue)

    worker = psutil.Process(deployed.companions["worker"].process.pid)
    worker.suspend()
    try:
        wait_until(lambda: age("celery") > 3 and age("slow") == 0)
    finally:
        worker.resume()
    wait_until(lambda: age("celery") == 0)


def test_the_nodes_count_a_rate_together_by_the_visitors_real_address(deployed):
    def ask_for_resets(count, address, node=None):
        person = visitor(deployed, node, address)
        del person.cookies["carrom_browser"]
        headers = {"X-CSRFToken": person.cookies["csrftoken"]}
        return [
            person.post(
                f"{deployed.url}/account/reset/",
                data={"email": f"{uuid4().hex}@example.org"},
                headers=headers | {"X-Forwarded-For": f"192.0.2.{number}"},
            ).status_code
            for number in range(count)
        ]

    for node in deployed.nodes:
        assert ask_for_resets(45, "127.0.0.2", node) == [302] * 45
    assert ask_for_resets(12, "127.0.0.2") == [302] * 10 + [429] * 2
    assert ask_for_resets(1, "127.0.0.3") == [302]


def test_a_reset_mail_has_a_link_that_works(deployed):
    signed_up(deployed, "meera")
    person = visitor(deployed)
    person.submit(f"{deployed.url}/account/reset/", data={"email": "meera@example.org"})
    [mail] = deployed.inbox
    assert (mail["From"], mail["To"]) == (f"carrom@{HALL}", "meera@example.org")
    [link] = re.findall(rf"{deployed.url}/account/reset/\S+", mail.get_content())
    form = person.get(link, follow_redirects=True).url
    new = dict.fromkeys(["new_password1", "new_password2"], "a second try at it")
    assert "meera" in person.submit(form, data=new, follow_redirects=True).text
    login = {"username": "meera", "password": "a second try at it"}
    assert visitor(deployed).submit(f"{deployed.url}/account/log-in/", data=login).is_redirect


def test_a_logo_that_is_changed_on_one_node_is_changed_on_the_other(deployed):
    owner = signed_up(deployed, "dev", deployed.nodes[0])
    page = f"{deployed.url}/clubs/{owner.make('clubs/', name='Hill Club')['slug']}/"
    there, public = visitor(deployed, deployed.nodes[1]), visitor(deployed)

    def shown():
        return re.findall(r'src="(/logos/\w+\.webp)"', there.get(page).text)

    for width in (300, 200):
        before, picture = shown(), io.BytesIO()
        Image.new("RGB", (width, 100), "red").save(picture, "png")
        owner.submit(f"{page}logos/", data={"kind": "own"}, files={"file": picture.getvalue()})
        wait_until(lambda before=before: shown() != before, seconds=logos.KEPT_SECONDS / 2)
        [address] = shown()
        assert Image.open(public.get(deployed.url + address)).size == (width, 100)


def test_a_clock_runs_out_with_nobody_asking_and_the_game_is_reviewed(deployed):
    asha, ben = (visitor(deployed, node) for node in deployed.nodes)
    invite = asha.make("online/invites/", clock="5+0")["id"]
    slug = ben.make(f"online/invites/{invite}/accept/", name="Ben")["id"]
    duel = f"online/games/{slug}/"
    for player in sorted([asha, ben], key=lambda player: player.read(duel)["yours"]) * 2:
        player.strike(duel)
    late, waiting = asha.read(duel)["players"]
    assert (late["runs_in_ms"] is None, waiting["runs_in_ms"] is None) == (False, True)

    with following(visitor(deployed), f"/online/{slug}/stream/") as frames:
        revision = next(frames)
        deployed.sql(  # six minutes pass
            "WITH duel AS (UPDATE online_duel SET due_at = due_at - interval '6 minutes' "
            "WHERE match_id = (SELECT id FROM matches_match WHERE slug = %s) RETURNING match_id) "
            "UPDATE online_seat SET ready_at = ready_at - interval '6 minutes' "
            "WHERE duel_id = (SELECT match_id FROM duel)",
            [slug],
        )
        assert next(frames) > revision
    over = ben.read(duel)
    assert (over["ending"], over["players"][0]["left_ms"]) == ("time", 0)

    review = f"replays/{slug}/reviews/0/"
    public = visitor(deployed)
    public.cookies = asha.cookies
    public.make(review)
    wait_until(lambda: public.read(review)["finished"])


def test_computers_play_a_series(deployed):
    person = visitor(deployed)
    terms = {"first": "easy", "second": "medium", "rules": "casual", "boards": 1, "matches": 2}
    series = f"arena/series/{person.make('arena/series/', **terms)['id']}/"
    wait_until(lambda: person.read(series)["status"] == "finished", 180)
    assert [row["state"] for row in person.read(series)["rows"]] == ["finished"] * 2


def test_both_nodes_have_the_same_daily_board_and_attempt(deployed):
    person = visitor(deployed)
    wait_until(lambda: person.get("daily/").is_success, 180)
    attempt = f"daily/attempts/{person.make('daily/attempts/')['id']}/"
    person.strike(attempt)
    for node in deployed.nodes:
        there = visitor(deployed, node)
        there.cookies = person.cookies
        assert there.read("daily/")["coins"] == person.read("daily/")["coins"] != []
        assert there.read(attempt)["scene"]["seq"] == 1


def refuses(node):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", node.port)) == errno.ECONNREFUSED


def stop_slowly(node):
    """A request that never ends keeps it for its three seconds of grace."""
    with socket.create_connection(("127.0.0.1", node.port)) as stalled:
        stalled.sendall(b"POST / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n")
        assert b"Continue" in stalled.recv(100)
        node.process.terminate()
        wait_until(lambda: refuses(node))
        assert not select.select([stalled], [], [], 0)[0], "it held its port until it had ended"
    node.process.wait(60)


def start_slowly(deployed, node):
    """As if it had a long migration. Caddy would send none of these writes a second time."""
    waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with psycopg.connect(deployed.postgres.url("carrom")) as migrating:
        migrating.execute("SELECT pg_advisory_lock(hashtext('carrom migrates'))")
        node.process = node.launch()
        wait_until(lambda: deployed.sql(waiting))
        assert refuses(node)
        person = visitor(deployed)
        # The node that is left has a spectator, and so more connections than this one.
        with following(visitor(deployed), f"/matches/{new_match(person)['id']}/stream/"):
            assert len({new_match(person)["id"] for _ in range(8)}) == 8


def test_each_node_is_restarted_and_then_killed_with_no_failed_tap(deployed):
    """Nobody sends anything twice here, as a console would."""
    done, statuses = threading.Event(), []

    def umpire(person, match):
        key, seq = {"Authorization": f"Bearer {match['key']}"}, 0
        while not done.wait(0.1):
            tap = {"id": str(uuid4()), "seq": seq + 1, "type": "undo" if seq % 2 else "stroke"}
            answer = person.post(f"matches/{match['id']}/events/", json=tap, headers=key)
            statuses.append(answer.status_code)
            seq += answer.is_success
        assert person.read(f"matches/{match['id']}/")["seq"] == seq

    people = [visitor(deployed) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool, ExitStack() as at_last:
        at_last.callback(done.set)
        at_work = [pool.submit(umpire, person, new_match(person)) for person in people]
        for node in deployed.nodes:
            stop_slowly(node)
            start_slowly(deployed, node)
            wait_until(lambda node=node: node.metric("carrom_tap_seconds_count") > 5)
        for node in deployed.nodes:
            parent = psutil.Process(node.process.pid)
            processes = [parent, *parent.children()]
            for process in processes:
                process.suspend()
            done.wait(1)  # so that it dies with taps in hand
            for process in processes:
                process.kill()
            node.process.wait()
            node.start()
            wait_until(lambda node=node: node.metric("carrom_tap_seconds_count") > 5)
    for each in at_work:
        each.result()
    assert set(statuses) <= {200, 201}, Counter(statuses)


@contextmanager
def phone():
    """Chromium takes the certificate on trust. The other tests check it."""
    with skip_if_missing():
        chromium = program("chromium-headless-shell", "chromium", "google-chrome")
    arguments = ["--ignore-certificate-errors", f"--host-resolver-rules=MAP {HALL} 127.0.0.1"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=arguments)
        yield browser.new_context(**PHONE, reduced_motion="reduce")


def test_the_installed_console_opens_with_both_nodes_away_and_catches_up(deployed):
    with phone() as context:
        page = context.new_page()
        page.goto(f"{deployed.url}/matches/new/")
        page.wait_for_function(KEPT)
        assert page.evaluate("performance.getEntries()[0].nextHopProtocol") == "h2"
        console = Console.set_up(page).saved().tap("Own man in").saved()
        scoreboard = context.new_page()
        scoreboard.goto(f"{console.match_url}live/")
        expect(scoreboard.locator(".score-men").first).to_contain_text("8")

        deployed.stop(deployed.nodes)
        page.reload()
        console.men(8, 9).tap("Two own").men(6, 9).unsaved(1)
        with loopback.client(transport=deployed.proxy.transport()) as stranger:
            away = stranger.get(deployed.url)
        assert (away.status_code, away.headers["Retry-After"]) == (503, "5")
        wait_until(lambda: "http.log.error" in deployed.proxy.output)
        deployed.up()
        console.saved()
        expect(scoreboard.locator(".score-men").first).to_contain_text("6", timeout=60_000)
    assert [node.metric("carrom_disagreements_total") for node in deployed.nodes] == [0, 0]


def test_the_guides_backup_is_restored_on_a_new_server(deployed, tmp_path):
    person = visitor(deployed)
    match = new_match(person)
    game = f"games/{person.make('games/', mode='practice')['id']}/"
    person.umpire(match, 1, {"type": "stroke", "white": 2})
    assert deployed.follow("Back up", tmp_path) == ""
    later = new_match(person)

    dump = (tmp_path / "carrom.dump").read_bytes()
    (tmp_path / "carrom.dump").write_bytes(dump[: len(dump) * 9 // 10])
    assert "pg_restore: error" in deployed.follow("Restore", tmp_path)
    assert visitor(deployed).read(f"matches/{later['id']}/")

    (tmp_path / "carrom.dump").write_bytes(dump)
    deployed.as_new()
    assert deployed.follow("Restore", tmp_path) == ""
    back = visitor(deployed)
    back.cookies = person.cookies
    assert back.get(f"matches/{later['id']}/").status_code == 404
    assert back.umpire(match, 2, {"type": "stroke"}).status_code == 201
    back.strike(game)


def test_a_laptops_data_moves_to_a_new_server_as_the_guide_says(deployed, tmp_path):
    laptop, backup = Site(**ENV), tmp_path / "carrom.zip"
    carrom(laptop, "restore", FIRST_RELEASE / "backup.zip")
    with laptop:
        owner, picture = Visitor(laptop), io.BytesIO()
        owner.submit(f"{laptop.url}/account/log-in/", data=ACCOUNT)
        club = f"/clubs/{owner.make('clubs/', name='ரவி’s Club')['slug']}/"
        Image.new("RGB", (120, 80), "red").save(picture, "png")
        files = {"file": picture.getvalue()}
        owner.submit(f"{laptop.url}{club}logos/", data={"kind": "own"}, files=files)
        carrom(laptop, "backup", backup)

    with pytest.raises(subprocess.CalledProcessError) as refused:
        carrom(deployed.web, "restore", backup)
    assert b"Carrom is running" in refused.value.stderr
    deployed.down()
    with pytest.raises(subprocess.CalledProcessError) as refused:
        carrom(deployed.web, "restore", backup)
    assert b"matches already" in refused.value.stderr

    deployed.as_new()
    (tmp_path / "half.zip").write_bytes(backup.read_bytes()[:20_000])
    with pytest.raises(subprocess.CalledProcessError) as refused:
        carrom(deployed.web, "restore", tmp_path / "half.zip")
    assert b"is damaged" in refused.value.stderr
    assert deployed.follow("Move from a laptop", tmp_path) == ""
    assert deployed.key_file.read_text() == ENV["CARROM_SECRET_KEY"]
    holds_the_first_release(deployed)
    newcomer = signed_up(deployed, "noor")
    [logo] = re.findall(r'src="(/logos/\w+\.webp)"', newcomer.get(deployed.url + club).text)
    assert Image.open(newcomer.get(deployed.url + logo)).size == (120, 80)
    assert newcomer.umpire(new_match(newcomer), 1, {"type": "stroke"}).status_code == 201
