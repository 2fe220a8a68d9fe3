"""Whether a Swiss ever reaches a dead end, and how long a large round takes to rank and pair.

python -m tests.benchmarks.swiss
"""

import statistics
import time
from random import Random

from scoring.draws import Scoring, swiss
from tests.benchmarks.report import report
from tests.draws.events import faults, field, play_swiss

TIGHT = ((6, 5), (8, 7), (10, 9), (12, 9))
EVENTS = 200
METHODS = [swiss.Method(pairing) for pairing in swiss.Pairing]
ROUND, ROUNDS = 8, 11


def dead_ends(size, rounds, method):
    """Events in which any round had a rematch or a second bye, or was called cramped."""
    events = (play_swiss(field(size), rounds, method, Random(seed)) for seed in range(EVENTS))
    return sum(spoilt > 0 for _, spoilt in events)


def pair_and_rank_ms(size, method, events):
    """The median CPU time of round 8 over several events. Pairing ranks the field first."""
    entrants, times = field(size), []
    for seed in range(events):
        results, spoilt = play_swiss(entrants, ROUNDS, method, Random(seed), stop_after=ROUND - 1)
        started = time.process_time()
        draw = swiss.pair(entrants, results, ROUND, ROUNDS, Scoring(), method)
        times.append(1000 * (time.process_time() - started))
        assert spoilt == faults(draw, entrants, results, ROUND) == 0
    return statistics.median(times)


def main():
    stuck = {
        f"dead ends in {EVENTS} events of {size}×{rounds}": [
            dead_ends(size, rounds, method) for method in METHODS
        ]
        for size, rounds in TIGHT
    }
    large = [pair_and_rank_ms(512, method, events=7) for method in METHODS]
    huge = [pair_and_rank_ms(2048, method, events=3) for method in METHODS]
    report(
        ("", *(method.pairing for method in METHODS)),
        [
            *((name, *counts) for name, counts in stuck.items()),
            ("ms to rank and pair 512", *large),
            ("ms to rank and pair 2048", *huge),
        ],
        dead_ends=sum(map(sum, stuck.values())),
        pair_and_rank_512_ms=max(large),
        pair_and_rank_2048_ms=max(huge),
    )


if __name__ == "__main__":
    main()
