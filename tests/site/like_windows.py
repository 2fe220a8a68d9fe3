"""The `carrom` command, without what Python lacks on Windows."""

import multiprocessing
import os
import signal
import sys
from types import SimpleNamespace

from carrom_site import cli

POSIX_ONLY = {
    os: "fork nice setpriority getpriority sched_getaffinity sched_setaffinity killpg setsid",
    signal: "SIGHUP SIGQUIT SIGKILL SIGALRM alarm",
}


def spawn_only(method=None, get_context=multiprocessing.get_context):
    if method not in (None, "spawn"):
        raise ValueError(f"cannot find context for {method!r}")
    return get_context("spawn")


if __name__ == "__main__":
    import django

    # Libraries choose by the real platform, so they are loaded first and left as they are.
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "carrom_site.settings")
    django.setup()
    multiprocessing.get_context = spawn_only
    import carrom_site.management.commands.serve  # noqa: F401

    windows = SimpleNamespace(**vars(sys) | {"platform": "win32"})
    for name, module in list(sys.modules.items()):
        if name.startswith(("carrom_site", "scoring", "simulator")):
            for library, lacking in POSIX_ONLY.items():
                if vars(module).get(library.__name__) is library:
                    kept = {k: v for k, v in vars(library).items() if k not in lacking.split()}
                    setattr(module, library.__name__, SimpleNamespace(**kept))
            if vars(module).get("sys") is sys:
                module.sys = windows
    sys.modules["resource"] = None
    cli.main()
