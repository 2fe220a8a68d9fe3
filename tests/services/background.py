import signal

from tests.services.process import Service


class Companion(Service):
    """A `carrom` command with the environment, and so the database and Redis, of a Site.

    with Site(REDIS_URL=redis_url) as site, Worker(site), Beat(site):
        ...
    """

    stop_signal = signal.SIGTERM  # A shell's background job inherits a deaf ear for Ctrl-C.

    def __init__(self, site, *arguments):
        super().__init__()
        self.site = site
        self.arguments = arguments

    def launch(self):
        (self.folder / "output.log").write_text("")  # an earlier run's greeting is no sign of life
        command = self.site.command(self.name, *self.arguments)
        return self.spawn(command, env=self.site.env, cwd=self.folder)

    def is_ready(self):
        return "Ctrl-C stops it" in self.output


class Worker(Companion):
    name = "worker"


class Beat(Companion):
    name = "beat"
