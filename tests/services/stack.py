"""What docker-compose.yml runs, as plain processes with the same commands."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import psutil
import yaml

from tests.services.background import Beat, Worker
from tests.services.postgres import Postgres
from tests.services.redis import Redis
from tests.services.site import ROOT, Site

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


class Stack(contextlib.ExitStack):
    """Its `parts` go by their names in that file. Keywords go to the environment."""

    def __init__(self, durable=False, **env):
        super().__init__()
        self.durable, self.env = durable, env

    def __enter__(self):
        try:
            self._start()
        except BaseException:
            self.close()
            raise
        return self

    def _start(self):
        postgres, redis = self.enter_context(Postgres(self.durable)), self.enter_context(Redis())
        # Not the file's --host, which would open the site to the network.
        processes = SERVICES["web"]["command"][-2:]
        self.web = Site(*processes, DATABASE_URL=postgres.url(), REDIS_URL=redis.url, **self.env)
        self.parts = {"postgres": postgres, "redis": redis, "web": self.enter_context(self.web)}
        companions = {}
        for name in ("worker", "slow-worker", "beat"):
            _carrom, command, *arguments = SERVICES[name]["command"]
            companions[name] = {"worker": Worker, "beat": Beat}[command](self.web, *arguments)
        with ThreadPoolExecutor() as together:
            list(together.map(self.enter_context, companions.values()))
        self.parts |= companions

    def second_web(self):
        return self.enter_context(Site(env=self.web.env))

    def processes(self, name):
        parent = psutil.Process(self.parts[name].process.pid)
        return [parent, *parent.children(recursive=True)]

    def kill(self, name):
        """As when a container dies: every process of it, with no chance to tidy up."""
        _parent, *children = self.processes(name)
        self.parts[name].kill()
        for child in children:
            with contextlib.suppress(psutil.NoSuchProcess):
                child.kill()
        psutil.wait_procs(children, 5)
