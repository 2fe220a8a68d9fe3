"""Whether this process can simulate a strike yet.

numba makes every caller wait while it loads its cache, which takes a moment, or compiles, which
takes a minute. So a request calls `require` first: a few may share in the loading, and none waits
for the compiler.
"""

import threading

from django.utils.translation import gettext as _

from scoring.web.limits import NotReadyError, Slots
from simulator import ai, physics

SECONDS_FOR_A_LOOK = 10

_loading = Slots(4)
_loaded, _compiling, _looked = threading.Event(), threading.Event(), threading.Event()
_looked.set()


def require() -> None:
    if _loaded.is_set():
        return
    message = _("The board is getting ready. After an installation or upgrade that takes a minute.")
    with _loading.taken(otherwise=message):
        if not _looked.wait(SECONDS_FOR_A_LOOK) or _compiling.is_set():
            raise NotReadyError(message)
        load()


def load() -> None:
    """From the cache, compiling whatever is not there."""
    ai.warm_up()
    physics.simulate(physics.rosette(), physics.Strike(x=0, angle=90, speed=1000))
    _loaded.set()


def begin_check() -> None:
    """Another process is checking the cache. It ends with `end_check`."""
    _looked.clear()


def end_check(*, compiling: bool) -> None:
    if compiling:
        _compiling.set()
    else:
        _compiling.clear()
    _looked.set()


def is_compiling() -> bool:
    return _compiling.is_set()
