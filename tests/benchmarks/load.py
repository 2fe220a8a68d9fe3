"""A championship on the server stack, and a club's hall on one laptop.

The boards are the tables of one meet, with five events. Umpires scan their tables' codes and tap
every 5 s. As in a real hall, one match in thirty ends during the run: its card is signed, and the
next is called. Two desks and a projector follow the hall. Spectators open their pages, in three
languages: half follow a scoreboard, three tenths an event's standings and the rest a player's day.
Other people play Hard, thinking for about 4 s after watching each strike. Everything runs on this
machine, the crowd too, with the rate limits on and PostgreSQL waiting for the disk.

Tap to screen runs from sending a tap until a spectator has received the whole frame that shows it,
for every tap and every spectator of its scoreboard. An error is a failed or refused request, a
dropped stream, or a tap that a spectator never saw. Memory is the peak of the summed resident sets
of web, workers and beat. Card to standings runs from signing a card until each page of its event's
standings has changed. Then comes the rush: the desk publishes the first round of a sixth event, and
all who follow standings or a day reload at once. A page that takes over 300 s is an error.
"""

import argparse
import asyncio
import gc
import statistics
import time
from dataclasses import dataclass

import psutil
import uvloop

from carrom_site.server import make_room
from tests.benchmarks import championship
from tests.benchmarks.championship import Stands, TableUmpire
from tests.benchmarks.hall import Hall, Player, gathered
from tests.benchmarks.report import p95, report
from tests.services.site import Site
from tests.services.stack import Stack

TAP_EVERY, THINK = 5, 4
SETTLE_SECONDS, LAST_FRAMES_SECONDS, MOST_SECONDS_TO_GATHER = 10, 3, 480


@dataclass
class Crowd:
    meet_boards: int
    spectators: int
    games: int


CROWDS = {"server": Crowd(200, 10_000, 50), "laptop": Crowd(30, 300, 8)}


def cpu_seconds(processes):
    return sum(sum(each.cpu_times()[:2]) for each in processes if each.is_running())


def delays(spectators, began, ended):
    """For each tap in that time and each of its spectators: milliseconds, or None if never seen."""
    return [
        spectator.seen_at.get(seq) and 1000 * (spectator.seen_at[seq] - tapped)
        for spectator in spectators
        for seq, tapped in spectator.tapped_at.items()
        if began <= tapped < ended
    ]


async def gather(hall, meet, crowd, seconds):
    def taps_left(number):
        taps = (SETTLE_SECONDS + hall.rng.uniform(0, seconds)) / TAP_EVERY
        return None if number % 30 else round(taps)

    arriving = (TableUmpire(hall, code, taps_left(n)) for n, code in enumerate(meet["codes"]))
    umpires = await gathered((umpire.arrive() for umpire in arriving), at_once=4)
    players = await gathered(Player(hall, THINK).arrive() for _ in range(crowd.games))
    stands = await Stands(hall, meet, umpires).fill(crowd.spectators)
    await championship.switch_on_projector(hall, meet)
    return umpires, players, stands


async def measure(site, crowd, seconds, ours, others):
    meet = championship.lay_on(site, crowd.meet_boards)
    async with Hall(site.url) as hall:
        async with asyncio.timeout(MOST_SECONDS_TO_GATHER):
            umpires, players, stands = await gather(hall, meet, crowd, seconds)
        gc.disable()  # A collection here would stop the whole crowd, and count against the site.
        print("Everyone is in.", flush=True)
        for work in [umpire.work(TAP_EVERY) for umpire in umpires] + [p.work() for p in players]:
            hall.run(work)
        for _desk in range(2):
            hall.run(championship.open_desk(hall, meet))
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
        sizes = {name: [p.memory_info().rss // 10**6 for p in ps] for name, ps in ours().items()}
        await asyncio.sleep(LAST_FRAMES_SECONDS)

        waits = [ms for player in players for ms in player.waits]
        cards = [card for umpire in umpires for card in umpire.signed]
        lags = stands.lags([(event, at) for event, at in cards if at < ended - SETTLE_SECONDS])
        rush_began = time.perf_counter()
        reloads = await stands.rush()
        rush_ended = time.perf_counter()
        await asyncio.sleep(LAST_FRAMES_SECONDS)

        usual = delays(stands.at_scoreboards, began, ended)
        rushed = delays(stands.at_scoreboards, rush_began, rush_ended)
        hall.errors["never seen"] += (usual + rushed).count(None)
        tapped = (at for u in umpires for match in u.tapped.values() for at in match.values())
        print("Cores in use:", ", ".join(f"{name} {cores:.2f}" for name, cores in cpu.items()))
        print("Megabytes:", sizes)
        if +hall.errors:
            print("Errors:", dict(+hall.errors))
        return {
            "taps_a_second": sum(began <= at < ended for at in tapped) / seconds,
            "cards_signed": len(cards),
            "tap_to_screen_median_ms": statistics.median(filter(None, usual)),
            "tap_to_screen_p95_ms": p95(list(filter(None, usual))),
            "card_to_standings_p95_ms": p95(lags) if lags else None,
            "computer_wait_p95_ms": p95(waits),
            "rush_reloads": reloads,
            "rush_seconds": rush_ended - rush_began,
            "rush_tap_to_screen_p95_ms": p95(list(filter(None, rushed))),
            "errors": hall.errors.total(),
            "server_rss_mb": rss / 1e6,
        }


def on_a_server(crowd, seconds):
    with Stack(durable=True, CARROM_WARM_UP="on") as stack:

        def some(*names):
            return lambda: {name: stack.processes(name) for name in names}

        ours, others = some("web", "worker", "slow-worker", "beat"), some("postgres", "redis")
        return uvloop.run(measure(stack.web, crowd, seconds, ours, others))


def on_a_laptop(crowd, seconds):
    with Site(CARROM_WARM_UP="on") as site:
        serve = psutil.Process(site.process.pid)
        return uvloop.run(measure(site, crowd, seconds, lambda: {"serve": [serve]}, dict))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=int, default=60, help="measured, for each set-up")
    parser.add_argument("--only", choices=CROWDS)
    parser.add_argument(
        "--crowd", type=int, nargs=3, metavar=("BOARDS", "SPECTATORS", "GAMES"), help="for --only"
    )
    asked = parser.parse_args()
    if asked.crowd:
        CROWDS[asked.only] = Crowd(*asked.crowd)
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
