"""Has the simulator's compiled code ready before the first strike, at no cost to an umpire.

Compiling holds the GIL for a long while, and loading numba's cache does not. So a child process
with a low priority fills the cache, and the server only loads it. This module is that child too.
"""

import contextlib
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

import platformdirs
from django.conf import settings
from filelock import FileLock

from carrom_site.background import in_thread, wait_or_leave
from simulator import ai

logger = logging.getLogger(__name__)

COMPILE = [sys.executable, "-m", "carrom_site.kernels"]


@contextlib.contextmanager
def warming_up() -> Iterator[None]:
    """Warm up in the background, and give up if the block ends first."""
    if not settings.WARM_UP:
        yield
        return
    compiler = subprocess.Popen(
        COMPILE,
        cwd=Path(__file__).resolve().parents[1],
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,  # Ctrl-C is for the server, which then ends its child
    )
    stopping = threading.Event()

    def load() -> None:
        _, complaint = compiler.communicate()
        if stopping.is_set():
            return
        if compiler.returncode:
            logger.error("Could not compile the simulator:\n%s", complaint.decode(errors="replace"))
        else:
            ai.warm_up()

    loader = in_thread(load)
    try:
        yield
    finally:
        stopping.set()
        compiler.kill()
        wait_or_leave(loader)


def fill_cache() -> None:
    """Of the servers that start together, one compiles and the rest find it done."""
    if sys.platform != "win32":
        os.nice(10)
    with FileLock(platformdirs.user_cache_path("carrom", appauthor=False) / "compile.lock"):
        ai.warm_up()


if __name__ == "__main__":
    fill_cache()
