"""A server that a test starts on loopback, and that ends with it."""

import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path


class MissingProgramError(Exception):
    pass


def program(*names, path=None):
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    raise MissingProgramError(f"{names[0]} is not installed")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=60):
    """Return the condition's first true value. The deadline only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition} did not come true in {seconds} seconds")
        time.sleep(0.03)
    return value


class Service:
    """Keeps its port and folder from one start() to the next, until the `with` block ends."""

    stop_signal = signal.SIGINT

    def __init__(self):
        self.port = free_port()
        self.process = None
        self._folder = tempfile.TemporaryDirectory(prefix=f"carrom-{type(self).__name__.lower()}-")
        self.folder = Path(self._folder.name)

    def launch(self):
        raise NotImplementedError

    def is_ready(self):
        raise NotImplementedError

    @property
    def output(self):
        return (self.folder / "output.log").read_text()

    def spawn(self, command, **options):
        with (self.folder / "output.log").open("a") as log:
            return subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **options
            )

    def start(self):
        self.process = self.launch()
        wait_until(lambda: self.process.poll() is not None or self.is_ready())
        if self.process.poll() is not None:
            raise RuntimeError(f"{type(self).__name__} did not start:\n{self.output}")

    def stop(self):
        """Ask it to end, as Ctrl-C does, and return its exit status."""
        self.process.send_signal(self.stop_signal)
        try:
            return self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        with self._folder:
            if self.process:
                self.stop()
