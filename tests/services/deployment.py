"""All of docker-compose.yml and a second web node, with a stand-in for `docker compose`."""

import contextlib
import os
import re
import shlex
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from email import message_from_bytes, policy

import psycopg
from aiosmtpd.controller import Controller
from prometheus_client.parser import text_string_to_metric_families

from tests.services import loopback
from tests.services.background import Beat, Worker
from tests.services.caddy import Caddy
from tests.services.postgres import Postgres, server_programs
from tests.services.process import free_port, program
from tests.services.redis import Redis
from tests.services.site import ROOT, Site
from tests.services.stack import SERVICES

#: `exec` and `run` leave out their options and the service, and run the rest here.
DOCKER = """
docker() {
    shift 2
    while [ "${1#-}" != "$1" ]; do shift; done
    shift
    "$@"
}
carrom() { "$PYTHON" "$MANAGE" "$@"; }
"""


class Node(Site):
    stop_signal = signal.SIGTERM

    def __init__(self, *arguments, **env):
        self.metrics_port = free_port()
        super().__init__("--metrics", str(self.metrics_port), *arguments, **env)
        self.env["TMPDIR"] = str(self.folder)  # for what a kill leaves behind

    def metric(self, name, **labels):
        """The sum of the samples with those labels."""
        return sum(self.samples(name, **labels))

    def samples(self, name, **labels):
        text = loopback.get(f"http://127.0.0.1:{self.metrics_port}/metrics").text
        every = (each for kind in text_string_to_metric_families(text) for each in kind.samples)
        return [s.value for s in every if s.name == name and labels.items() <= s.labels.items()]


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


class Deployment(contextlib.ExitStack):
    """Only PostgreSQL runs until `up`. The nodes have folders of their own, and the same key."""

    def __enter__(self):
        program("caddy")
        self.postgres = self.enter_context(Postgres())
        self.sql("CREATE DATABASE carrom", database="postgres")
        self.inbox, self.redis, self.proxy = Inbox(), Redis(), Caddy()
        mail = Controller(self.inbox, hostname="127.0.0.1", port=free_port())
        mail.start()
        self.callback(mail.stop)
        self.url = self.proxy.url
        env = {
            "CARROM_PUBLIC_URL": self.url,
            "DATABASE_URL": self.postgres.url("carrom"),
            "EMAIL_URL": f"smtp://127.0.0.1:{mail.port}",
            "REDIS_URL": self.redis.url,
            "TZ": "UTC",
        }
        self.web = Node(*SERVICES["web"]["command"][-2:], **env)
        self.web.data_dir.mkdir()
        self.key_file = self.web.data_dir / "secret_key"
        self.nodes = self.proxy.nodes = [self.web, Node(**env)]
        self.companions = {}
        for name in ("worker", "slow-worker", "beat"):
            _carrom, command, *arguments = SERVICES[name]["command"]
            kind = {"worker": Worker, "beat": Beat}[command]
            self.companions[name] = kind(self.web, *arguments)
        self.parts = [self.redis, *self.nodes, *self.companions.values(), self.proxy]
        for part in self.parts:
            self.push(part)
        return self

    def sql(self, statement, values=None, database="carrom"):
        with psycopg.connect(self.postgres.url(database), autocommit=True) as connection:
            cursor = connection.execute(statement, values)
            return cursor.fetchall() if cursor.description else None

    def up(self):
        self.nodes[1].env["CARROM_SECRET_KEY"] = self.key_file.read_text().strip()
        for group in ([self.redis], self.nodes, [*self.companions.values(), self.proxy]):
            together(lambda part: part.start(), [part for part in group if not running(part)])

    def stop(self, parts):
        together(lambda part: part.stop(), filter(running, parts))

    def down(self):
        self.stop(self.parts[1:])
        self.stop([self.redis])

    def as_new(self):
        """As a server that has never been started."""
        self.down()
        self.sql("DROP DATABASE carrom", database="postgres")
        self.sql("CREATE DATABASE carrom", database="postgres")
        self.key_file.unlink()

    def follow(self, heading, folder):
        """Run the guide's commands under that heading. Gives the errors, if any failed."""
        guide = (ROOT / "docs/deployment.md").read_text("utf-8")
        block = re.search(rf"^#+ {heading}\n.*?```sh\n(.*?)```", guide, re.DOTALL | re.MULTILINE)
        errors = ""
        for line in re.split(r"(?<!\\)(?<!&&)\n", block[1].strip()):
            match shlex.split(line, comments=True):
                case ["docker", "compose", "down"]:
                    self.down()
                case ["docker", "compose", "up", *_, "postgres"]:
                    assert running(self.postgres)
                case ["docker", "compose", "up", *_]:
                    self.up()
                case ["docker", "compose", "build"]:
                    pass
                case _:
                    errors += self._shell(line, folder)
        return errors

    def _shell(self, line, folder):
        env = self.web.env | {
            "PATH": os.pathsep.join([str(server_programs()), *os.get_exec_path()]),
            "PGHOST": "127.0.0.1",
            "PGPORT": str(self.postgres.port),
            "PYTHON": sys.executable,
            "MANAGE": str(ROOT / "manage.py"),
        }
        script = DOCKER + line.replace("/data/", f"{self.web.data_dir}/")
        ended = subprocess.run(
            ["sh", "-c", script], env=env, cwd=folder, capture_output=True, text=True, input=""
        )
        return f"{line}: {ended.stderr}" if ended.returncode else ""


def running(part):
    return part.process is not None and part.process.poll() is None


def together(job, parts):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(job, parts))
