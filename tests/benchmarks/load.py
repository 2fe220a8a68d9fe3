"""A championship on the server stack, and a club's hall on one laptop.

Umpires tap their consoles every 5 s, spectators follow the boards' scoreboards, and people play
Hard, thinking for about 4 s after watching each strike. Everything runs on this machine, the crowd
too, with the rate limits on and PostgreSQL waiting for the disk.

Tap to screen runs from sending a tap until a spectator has received the whole frame that shows it,
for every tap and spectator. An error is a failed or refused request, a dropped stream, or a tap
that a spectator never saw. Memory is the peak of the summed resident sets of web, workers and beat.
"""

import argparse
import asyncio
import statistics
import time
from dataclasses import dataclass

import psutil
import uvloop

from carrom_site.server import make_room
from tests.benchmarks.hall import Hall, Player, Umpire, gathered, seat_spectators
from tests.benchmarks.report import p95, report
from tests.services.site import Site
from tests.services.stack import Stack

TAP_EVERY, THINK = 5, 4
SETTLE_SECONDS, LAST_FRAMES_SECONDS, MOST_SECONDS_TO_GATHER = 15, 3, 240


@dataclass
class Crowd:
    boards: int
    spectators: int
    games: int


CROWDS = {"server": Crowd(200, 5000, 50), "laptop": Crowd(30, 300, 8)}


def cpu_seconds(processes):
    return sum(sum(each.cpu_times()[:2]) for each in processes if each.is_running())


async def measure(url, crowd, seconds, ours, others):
    async with Hall(url) as hall:
        async with asyncio.timeout(MOST_SECONDS_TO_GATHER):
            umpires = await gathered(Umpire(hall).arrive() for _ in range(crowd.boards))
            players = await gathered(Player(hall, THINK).arrive() for _ in range(crowd.games))
            spectators = await seat_spectators(hall, umpires, crowd.spectators)
        for work in [umpire.work(TAP_EVERY) for umpire in umpires] + [p.work() for p in players]:
            hall.run(work)
        await asyncio.sleep(SETTLE_SECONDS)

        parts = ours() | others() | {"crowd": [psutil.Process()]}
        before = {name: cpu_seconds(processes) for name, processes in parts.items()}
        for player in players:
            player.waits.clear()
        began, rss = time.perf_counter(), 0
        for _ in range(seconds):
            await asyncio.sleep(1)
            rss = max(rss, sum(p.memory_info().rss for part in ours().values() for p in part))
        ended = time.perf_counter()
        seconds = ended - began
        cpu = {name: (cpu_seconds(parts[name]) - before[name]) / seconds for name in parts}
        await asyncio.sleep(LAST_FRAMES_SECONDS)

        delays = []
        for spectator in spectators:
            for seq, tapped in spectator.umpire.tapped_at.items():
                if began <= tapped < ended:
                    delays.append(1000 * (spectator.seen_at.get(seq, time.perf_counter()) - tapped))
                    hall.errors["never seen"] += seq not in spectator.seen_at
        taps = sum(began <= at < ended for umpire in umpires for at in umpire.tapped_at.values())
        print("Cores in use:", ", ".join(f"{name} {cores:.2f}" for name, cores in cpu.items()))
        if +hall.errors:
            print("Errors:", dict(+hall.errors))
        return {
            "taps_a_second": taps / seconds,
            "tap_to_screen_median_ms": statistics.median(delays),
            "tap_to_screen_p95_ms": p95(delays),
            "computer_wait_p95_ms": p95([ms for player in players for ms in player.waits]),
            "errors": hall.errors.total(),
            "server_rss_mb": rss / 1e6,
        }


def on_a_server(crowd, seconds):
    with Stack(durable=True, CARROM_WARM_UP="on") as stack:

        def some(*names):
            return lambda: {name: stack.processes(name) for name in names}

        ours, others = some("web", "worker", "slow-worker", "beat"), some("postgres", "redis")
        return uvloop.run(measure(stack.web.url, crowd, seconds, ours, others))


def on_a_laptop(crowd, seconds):
    with Site(CARROM_WARM_UP="on") as site:
        serve = psutil.Process(site.process.pid)
        return uvloop.run(measure(site.url, crowd, seconds, lambda: {"serve": [serve]}, dict))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=int, default=60, help="measured, for each set-up")
    parser.add_argument("--only", choices=CROWDS)
    asked = parser.parse_args()
    make_room(CROWDS["server"].spectators)
    runs = {
        name: run(CROWDS[name], asked.seconds)
        for name, run in {"server": on_a_server, "laptop": on_a_laptop}.items()
        if asked.only in (None, name)
    }
    report(
        ("", *runs),
        [(row, *(getattr(CROWDS[name], row) for name in runs)) for row in Crowd.__annotations__]
        + [(row, *(run[row] for run in runs.values())) for row in next(iter(runs.values()))],
        **runs.get("server", {}),
        **{f"laptop_{name}": value for name, value in runs.get("laptop", {}).items()},
    )


if __name__ == "__main__":
    main()
