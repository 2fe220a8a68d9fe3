"""How long the list, a profile and head to head take with 100,000 matches stored, and with 10,000.

Each archive has a real `carrom serve` on SQLite, asked over HTTP by the guest who plays most. The
two are asked in turn, so that a change in the machine's speed falls on both alike. `growth` is the
slowest page's p95 among 100,000 matches over the slowest page's among 10,000.
"""

import gc
import os
import statistics
import tempfile
import time
from pathlib import Path
from shutil import copytree

import django
import httpx
from django.core.management import call_command

from tests.benchmarks.report import p95, report
from tests.services.site import Site

FEW, MANY = 10_000, 100_000
SAMPLES = 40


def queries(client, pages):
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    counts = {}
    for name, address in pages.items():
        with CaptureQueriesContext(connection) as captured:
            assert client.get(address).status_code == 200
        counts[name] = len(captured)
    return counts


def store(data, copy):
    """Leaves the large archive in `data` and the small one in `copy`."""
    from django.db import connection

    from scoring.history.models import Listing
    from tests.history.archive import Archive

    archive, counts = Archive(), []
    client = archive.browser()
    for size in (FEW, MANY):
        archive.grow_to(size)
        assert Listing.objects.count() == size
        counts.append(queries(client, archive.pages()))
        connection.close()
        if size == FEW:
            copytree(data, copy)
    return archive.pages(), counts, {name: one.value for name, one in client.cookies.items()}


def ms(client, address):
    began = time.perf_counter()
    client.get(address).raise_for_status()
    return 1000 * (time.perf_counter() - began)


def main(data, copy):
    pages, counts, cookies = store(data, copy)
    few, many = times = [{name: [] for name in pages} for _size in (FEW, MANY)]
    with Site(CARROM_DATA_DIR=str(copy)) as small, Site(CARROM_DATA_DIR=str(data)) as large:
        clients = [
            httpx.Client(base_url=site.url, cookies=cookies, trust_env=False, timeout=60)
            for site in (small, large)
        ]
        for sample in range(-1, SAMPLES):  # The first only loads the templates.
            for name, address in pages.items():
                for client, taken in zip(clients, times, strict=True):
                    taken[name] += [ms(client, address)] * (sample >= 0)
    slowest_of_few, slowest = (max(map(p95, taken.values())) for taken in times)
    report(
        ("page", "queries", "at 10,000", "median ms", "at 10,000", "p95 ms", "at 10,000"),
        [
            (
                name,
                *(count[name] for count in counts[::-1]),
                *(of(taken[name]) for of in (statistics.median, p95) for taken in (many, few)),
            )
            for name in pages
        ],
        slowest_page_p95_ms=slowest,
        growth=slowest / slowest_of_few,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "many")
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(CARROM_DATA_DIR=str(data), DJANGO_SETTINGS_MODULE="carrom_site.settings")
        gc.set_threshold(20_000)  # as the `carrom` command does
        django.setup()
        call_command("migrate", verbosity=0)
        main(data, Path(folder, "few"))
