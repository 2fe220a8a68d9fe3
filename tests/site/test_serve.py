import subprocess
import sys

import pytest
import uvicorn

from carrom_site import server
from carrom_site.server import UVICORN
from tests.services import loopback
from tests.services.process import wait_until
from tests.services.sample import sample_site


@pytest.fixture(scope="module")
def served():
    with sample_site() as site:
        yield site


@pytest.fixture
def http(served):
    with loopback.client(base_url=served.url) as client:
        yield client


def refusal(site, *arguments, **env):
    ended = subprocess.run(
        site.command(*arguments), env=site.env | env, capture_output=True, text=True, timeout=60
    )
    assert ended.returncode == 1
    assert "Traceback" not in ended.stderr
    return ended.stderr


def test_a_first_start_makes_the_data_folder_and_the_database():
    site = sample_site()
    site.from_nothing = True
    with site:
        assert loopback.post(f"{site.url}/sample/room/enter").status_code == 201


def test_a_port_in_use_gets_a_clear_message(served):
    assert f"Port {served.port} is in use" in refusal(served, "serve", "--port", str(served.port))


def test_a_second_server_on_the_same_data_is_refused(served, http):
    said = refusal(served, "serve", "--port", "0")
    assert f"already running on the data in {served.data_dir}" in said
    assert http.get("/healthz").status_code == 200


def test_it_serves_and_runs_its_tasks_with_only_what_windows_has():
    site = sample_site()
    site.command = lambda *given: [sys.executable, "-m", "tests.site.like_windows", *given]
    with site:
        for task in "enter", "enter_slowly":
            assert loopback.post(f"{site.url}/sample/hall/send/{task}").status_code == 201
        wait_until(lambda: loopback.get(f"{site.url}/sample/hall/count").text == "2")
        assert site.stop() == 0
        assert "Traceback" not in site.output


def test_an_idle_connection_is_kept_for_longer_than_caddy_keeps_it():
    assert uvicorn.Config(**UVICORN).timeout_keep_alive > 2 * 60


def test_a_port_that_cannot_exist_gets_a_clear_message(served):
    assert "no port 70000" in refusal(served, "serve", "--port", "70000")


@pytest.mark.parametrize(
    "setting",
    [
        {"DATABASE_URL": "sqlite:///elsewhere"},
        {"CARROM_PUBLIC_URL": "carrom.example.org"},
        {"CARROM_DATA_DIR": __file__},
        {"CARROM_TIME_ZONE": "Nowhere/Special"},
        {"CARROM_MAX_STREAMS": "plenty"},
        {"REDIS_URL": "localhost"},
    ],
    ids=lambda setting: next(iter(setting)),
)
def test_a_bad_setting_is_named(served, setting):
    assert next(iter(setting)) in refusal(served, "serve", "--port", "0", **setting)


@pytest.mark.parametrize(
    ("count", "cause"), [("0", "from 1 to 6"), ("7", "from 1 to 6"), ("2", "REDIS_URL")]
)
def test_processes_that_cannot_be_run_are_refused_with_the_cause(served, count, cause):
    assert cause in refusal(served, "serve", "--port", "0", "--processes", count)


@pytest.mark.parametrize("command", ["worker", "beat"])
def test_a_worker_or_beat_without_redis_says_what_it_needs(served, command):
    assert "Set REDIS_URL" in refusal(served, command)


def test_a_worker_needs_a_thread(served, redis_url):
    assert "--threads" in refusal(served, "worker", "--threads", "0", REDIS_URL=redis_url)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_a_container_can_listen_on_every_address_and_allows_no_more_host_names():
    with sample_site("--host", "0.0.0.0") as site:
        other = f"http://127.0.0.2:{site.port}/healthz"
        assert loopback.get(other, headers={"Host": "localhost"}).status_code == 200
        assert loopback.get(other).status_code == 400


def test_a_damaged_database_is_reported_and_left_alone(served, tmp_path):
    database = tmp_path / "carrom.sqlite3"
    database.write_text("Not a database. " * 100)
    assert str(database) in refusal(served, "serve", "--port", "0", CARROM_DATA_DIR=str(tmp_path))
    assert database.read_text() == "Not a database. " * 100


def test_sqlite_syncs_fully_and_keeps_its_log_open_between_requests(served, http):
    pragmas = http.get("/sample/pragmas").json()
    assert pragmas == {"journal_mode": "wal", "synchronous": 2, "busy_timeout": 20_000}
    log = served.data_dir / "carrom.sqlite3-wal"
    sizes = []
    for _ in range(5):
        http.post("/sample/room/enter")
        sizes.append(log.stat().st_size)
    assert sizes == sorted(set(sizes))


def test_an_error_is_logged_and_shows_the_visitor_no_code(served, http):
    response = http.get("/sample/broken")
    assert response.status_code == 500
    assert "ZeroDivisionError" not in response.text
    assert "ZeroDivisionError" in served.output


def test_an_unknown_host_name_is_refused(http):
    assert http.get("/healthz", headers={"Host": "other.example.org"}).status_code == 400


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_request_is_refused(http, chunked):
    body = b" " * (256 * 1024 + 1)
    response = http.post("/sample/echo", content=iter([body]) if chunked else body)
    assert response.status_code == 413
    assert "256 KB" in response.json()["detail"]


def test_a_guest_outlives_a_killed_server(served, http):
    first = http.get("/sample/players?name=Asha")
    cookie = first.headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert f"Max-Age={400 * 86400}" in cookie
    assert "Secure" not in cookie
    served.kill()
    served.start()
    assert http.get("/sample/players?name=Asha").json() == first.json()


def test_an_https_site_passes_the_deployment_checks_and_answers_only_through_its_proxy():
    with sample_site(CARROM_PUBLIC_URL="https://carrom.example.org") as site:
        url, host = f"{site.url}/sample/players", {"Host": "carrom.example.org"}
        plain = loopback.get(url, headers=host)
        proxied = loopback.get(url, headers=host | {"X-Forwarded-Proto": "https"})
        real = site.env | {"DJANGO_SETTINGS_MODULE": "carrom_site.settings"}
        subprocess.check_call(site.command("check", "--deploy", "--fail-level=WARNING"), env=real)
    assert plain.headers["Location"] == "https://carrom.example.org/sample/players"
    assert "Secure" in proxied.headers["Set-Cookie"]
    assert proxied.headers["Strict-Transport-Security"].startswith(f"max-age={30 * 86400};")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other ceilings")
@pytest.mark.parametrize(("ceiling", "streams"), [(1024, 824), (2048, 1500)])
def test_there_are_as_many_streams_as_the_system_allows_open_files(ceiling, streams):
    script = (
        f"import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (256, {ceiling}));"
        "from carrom_site.server import make_room; print(make_room(1500))"
    )
    assert int(subprocess.check_output([sys.executable, "-c", script])) == streams


def test_lan_prints_an_address_that_is_allowed_and_used_in_links():
    addresses = server.reachable(server.own_addresses())
    if not addresses:
        pytest.skip("this computer is on no network")
    with sample_site("--lan", PYTHONUTF8="1") as site:
        host = f"{addresses[0]}:{site.port}"
        assert f"http://{host}/" in site.output
        assert "█" in site.output
        assert loopback.get(f"{site.url}/healthz", headers={"Host": host}).status_code == 200
        assert loopback.get(f"{site.url}/sample/link").text == f"http://{host}/there/"


def test_the_halls_network_is_preferred_to_a_containers():
    found = ["127.0.0.1", "169.254.3.3", "172.17.0.1", "10.1.2.3", "192.168.1.5"]
    assert server.reachable(found) == ["192.168.1.5", "10.1.2.3", "172.17.0.1", "169.254.3.3"]
