"""How long a daily board takes to make, which is what a first visit waits when no worker has run.

The figures are processor time, with the physics already compiled.
"""

import os
import statistics
import time
from random import Random

import django

from simulator import ai
from tests.benchmarks.report import p95, report

BOARDS = 30


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from simulator.daily import challenges

    ai.warm_up()
    times, pars = [], []
    for seed in range(BOARDS):
        began = time.process_time()
        pars.append(challenges.generate(Random(seed)).par)
        times.append(1000 * (time.process_time() - began))
    figures = {
        "generate_median_ms": statistics.median(times),
        "generate_p95_ms": p95(times),
        "mean_par": statistics.fmean(pars),
    }
    report(("", f"{BOARDS} boards"), figures.items(), **figures)


if __name__ == "__main__":
    main()
