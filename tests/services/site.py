import functools
import os
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import django
import httpx
from filelock import FileLock

from tests.services.process import Service

ROOT = Path(__file__).resolve().parents[2]
#: A name for loopback that the test browser does not trust, as it would not trust a hall's address.
HALL = "hall.test"
DATABASE = "carrom.sqlite3"

# Making a client for each try would take the processor from the site that is starting.
_prober = httpx.Client(trust_env=False, headers={"Connection": "close"})


class Site(Service):
    """A real `carrom serve` with a data folder of its own.

    Arguments go to the command, and keywords to its environment:

        with Site(DATABASE_URL=postgres_url, CARROM_RATE_LIMITS="off") as site:
            loopback.get(f"{site.url}/healthz")
    """

    #: Otherwise it starts on a copy of a migrated database, which takes half as long.
    from_nothing = False

    def __init__(self, *arguments, env=None, **overrides):
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.arguments = arguments
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("CARROM_", "DJANGO_", "DATABASE_URL", "REDIS_URL"))
        }
        usual = {"CARROM_DATA_DIR": str(self.folder / "data"), "CARROM_WARM_UP": "off"}
        self.env = inherited | usual | (env or {}) | overrides
        self.data_dir = Path(self.env["CARROM_DATA_DIR"])

    def command(self, *arguments):
        return [sys.executable, ROOT / "manage.py", *arguments]

    def launch(self):
        database = self.data_dir / DATABASE
        if not (self.from_nothing or self.env.get("DATABASE_URL") or database.exists()):
            self.data_dir.mkdir(parents=True, exist_ok=True)
            database.write_bytes(migrated_sqlite())
        serve = self.command("serve", "--port", str(self.port), *self.arguments)
        return self.spawn(serve, env=self.env)

    def is_ready(self):
        try:
            return _prober.get(f"{self.url}/healthz").is_success
        except httpx.TransportError:
            return False


@functools.cache
def migrated_sqlite():
    """The bytes of an empty database. Processes and runs share it until a migration changes."""
    migrations = sorted(ROOT.glob("[!.]*/*/migrations/*.py"))
    sources = b"".join(path.read_bytes() for path in migrations) + django.__version__.encode()
    kept = ROOT / ".tests_cache" / f"{sha256(sources).hexdigest()}.sqlite3"
    kept.parent.mkdir(exist_ok=True)
    with FileLock(kept.parent / "lock"):
        if not kept.exists():
            site = Site()
            with site._folder:
                subprocess.run(site.command("migrate", "-v", "0"), env=site.env, check=True)
                shutil.move(site.data_dir / DATABASE, kept)
    return kept.read_bytes()
