"""Kills the web process, a worker, Redis and PostgreSQL in turn, in the middle of play.

Umpires tap, spectators watch, and people play Hard and each other, all much faster than life, so
that requests and tasks are in flight. Each kill is a SIGKILL at a random moment, and the part is
started again up to two seconds later.

- `lost`: events that the site acknowledged, and that the database lacks at the end.
- `doubled`: events of a person beyond those that they sent, and strikes made out of turn.
- `stuck`: people who had not got going again 40 s after a restart, summed over the kills, and
  umpires who could not record while Redis was down.
"""

import argparse
import asyncio
import itertools
import time
from collections import Counter, defaultdict

import psycopg
import uvloop

from tests.benchmarks.hall import Hall, Player, Rival, Umpire, gathered, seat_spectators
from tests.benchmarks.report import report
from tests.services.stack import Stack

VICTIMS = ("web", "worker", "redis", "postgres")
PATIENCE_SECONDS = 40
#: More steps than could have been under way before the kill.
STEPS = 3
MOST_SECONDS_A_ROUND = 600


async def laggards(people):
    """How many fail to get on, given time."""
    goals = [(person, person.progress + STEPS) for person in people]
    deadline = time.monotonic() + PATIENCE_SECONDS
    while behind := [person for person, goal in goals if person.progress < goal]:
        if time.monotonic() > deadline:
            print("Stuck:", *(type(person).__name__ for person in behind))
            break
        await asyncio.sleep(0.1)
    return len(behind)


async def gather_people(hall):
    umpires = await gathered(Umpire(hall).arrive() for _ in range(6))
    players = await gathered(Player(hall, think=0.4, watch=False).arrive() for _ in range(3))
    players += await Rival.pair(hall, think=0.8)
    spectators = await seat_spectators(hall, umpires, 12)
    for work in [umpire.work(0.3) for umpire in umpires] + [player.work() for player in players]:
        hall.run(work)
    return umpires, players, spectators


async def kill_in_turn(stack, victims, stuck, recoveries):
    """One round of kills. Each has people of its own, so that no match runs out."""
    async with asyncio.timeout(MOST_SECONDS_A_ROUND), Hall(stack.web.url) as hall:
        hall.rng.seed(sum(map(len, recoveries.values())))
        umpires, players, spectators = await gather_people(hall)
        everybody = umpires + players + spectators
        stuck["before any kill"] += await laggards(everybody)
        for victim in victims:
            await asyncio.sleep(hall.rng.uniform(0, 1))
            stack.kill(victim)
            if victim == "redis":
                stuck[victim] += await laggards(umpires)
            await asyncio.sleep(hall.rng.uniform(0, 2))
            await asyncio.to_thread(stack.parts[victim].start)
            back = time.monotonic()
            stuck[victim] += await laggards(everybody)
            recoveries[victim].append(time.monotonic() - back)
    return umpires, players


def audit(url, umpires, players):
    """Hold what people were told against the database."""
    with psycopg.connect(url) as database:
        events = database.execute(
            "SELECT slug, event.seq, uuid, author_id IS NOT NULL"
            " FROM matches_event event JOIN matches_match match ON match.id = match_id"
        ).fetchall()
    acknowledged = {event for person in umpires + players for event in person.acknowledged}
    sent = Counter({umpire.slug: len(umpire.sent) for umpire in umpires})
    for player in players:
        sent.update({slug: len(moves) for slug, moves in player.sent.items()})
    by_people = Counter(slug for slug, _seq, _uuid, by_a_person in events if by_a_person)
    lost = len(acknowledged - {event[:3] for event in events})
    doubled = (by_people - sent).total() + sum(player.out_of_turn for player in players)
    return len(acknowledged), lost, doubled


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--kills", type=int, default=50)
    victims = list(itertools.islice(itertools.cycle(VICTIMS), parser.parse_args().kills))
    stuck, recoveries, umpires, players = Counter(), defaultdict(list), [], []
    with Stack(durable=True, CARROM_WARM_UP="on", CARROM_RATE_LIMITS="off") as stack:
        for first in range(0, len(victims), len(VICTIMS)):
            round_ = victims[first : first + len(VICTIMS)]
            people = uvloop.run(kill_in_turn(stack, round_, stuck, recoveries))
            umpires += people[0]
            players += people[1]
        acknowledged, lost, doubled = audit(stack.parts["postgres"].url(), umpires, players)
    report(
        ("killed", "kills", "stuck", "all playing again, worst s"),
        [(name, len(times), stuck[name], max(times)) for name, times in recoveries.items()],
        kills=len(victims),
        acknowledged=acknowledged,
        lost=lost,
        doubled=doubled,
        stuck=stuck.total(),
    )


if __name__ == "__main__":
    main()
