"""Celery, live updates and the rate limits reach the same Redis, with the same care."""

import subprocess

import kombu
import pytest
import redis

from carrom_site.environment import broker_url
from scoring.web import limits
from tests.conftest import skip_if_missing
from tests.services.process import free_port, program
from tests.services.redis import Redis


@pytest.fixture(scope="module")
def server():
    """It also listens on a socket, and by TLS with a certificate of its own for 127.0.0.1."""
    server = Redis()
    server.tls_port, server.socket = free_port(), server.folder / "socket"
    server.certificate, key = server.folder / "certificate", server.folder / "key"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    server.options = [
        *["--unixsocket", server.socket, "--tls-port", str(server.tls_port)],
        *["--tls-cert-file", server.certificate, "--tls-key-file", key, "--tls-auth-clients", "no"],
    ]
    with skip_if_missing():
        command = [program("openssl"), *request.split(), "-keyout", key, "-out", server.certificate]
        subprocess.run(command, check=True, capture_output=True)
        with server:
            yield server


def send(url):
    with kombu.Connection(broker_url(url)) as connection:
        connection.ensure_connection(max_retries=0)
        connection.SimpleQueue("sample").put({})


def test_a_certificate_is_checked_and_so_is_the_name_on_it(server):
    trusting = f":{server.tls_port}/0?ssl_ca_certs={server.certificate}"
    send(f"rediss://127.0.0.1{trusting}")
    with pytest.raises(kombu.exceptions.OperationalError, match=r"self.signed"):
        send(f"rediss://127.0.0.1:{server.tls_port}/0")
    with pytest.raises(kombu.exceptions.OperationalError, match="mismatch"):
        send(f"rediss://localhost{trusting}")
    send(f"rediss://127.0.0.1:{server.tls_port}/0?ssl_cert_reqs=none")


@pytest.mark.parametrize(
    ("url", "number"),
    [
        ("unix://{socket}?db=3", 3),
        ("redis://127.0.0.1:{port}?db=4", 4),
        ("redis://127.0.0.1:{port}/5", 5),
        ("unix://{socket}?db=6&username=carrom&password=a%2Fb", 6),
        ("unix://carrom:a%2Fb@{socket}?db=7", 7),
    ],
)
def test_the_database_that_is_named_is_the_one_used(server, settings, monkeypatch, url, number):
    monkeypatch.setattr(limits, "_redis_away_until", 0)
    monkeypatch.setattr(limits, "SECONDS_FOR_REDIS", 10)
    with redis.Redis("127.0.0.1", server.port, db=number) as database:
        database.execute_command("ACL SETUSER carrom on >a/b ~* &* +@all")
        settings.REDIS_URL = url.format_map(vars(server))
        send(settings.REDIS_URL)
        limits.check("1/hour", "sample", "1")
        assert (database.llen("sample"), len(database.keys("LIMITS*"))) == (1, 1)
