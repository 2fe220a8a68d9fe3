"""A championship of five events and 300 people on 24 tables, played through on SQLite.

A third of the people are in two events or more. A game lasts 30 minutes on average, by a log-normal
law, and the clock is moved on from result to result. The desk makes each draw as soon as it can.

The lower bound is the largest of all play over the tables, the longest chain of matches that
depend on each other, and the busiest person's play. First come, first served plays the same
matches, with the same lengths, in the order in which they become ready. A result is timed from the
desk's request to its answer, which includes calling the next matches.
"""

import argparse
import os
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from random import Random
from unittest.mock import patch

import django
from django.core.management import call_command

from scoring.draws import queue
from tests.benchmarks.report import p95, report

TABLES, GAME_SECONDS, SPREAD = 24, 1720, 0.3


@dataclass
class Played:
    players: tuple[int, ...]
    length: float
    #: The matches that had to end before it was ready.
    after: set[int]


def championship(dice):
    from tests.players.cast import club_with_organiser
    from tests.tournaments.cast import Championship, plan

    def named(kind, count):
        return [f"{kind}{number}" for number in range(count)]

    men, women, veterans, juniors = map(named, "MWVJ", (160, 48, 32, 40))
    busy = dice.sample(veterans + juniors, 16)
    others = [one for one in men + women + veterans + juniors if one not in busy]
    doubles = [*busy[:8], *dice.sample(others, 84), *named("D", 20)]
    men += busy
    dice.shuffle(men)
    dice.shuffle(doubles)
    pairs = map("&".join, zip(doubles[::2], doubles[1::2], strict=True))
    knockout = plan("knockout", best_of_three_from=1)
    hall = Championship(TABLES, club_with_organiser(f"Club {dice.random()}"))
    return hall, [
        hall.event("Men", " ".join(men), knockout),
        hall.event("Women", " ".join(women), knockout),
        hall.event("Veterans", " ".join(veterans), plan("groups", groups=8), knockout),
        hall.event("Juniors", " ".join(juniors), plan("swiss", rounds=5)),
        hall.event("Doubles", " ".join(pairs), knockout),
    ]


def depends_on(fixture, earlier):
    """Every match of an earlier draw and, in a bracket, those that its sides came through."""
    return {
        other.pk
        for other in earlier
        if other.tournament_id == fixture.tournament_id
        and (
            other.round.draw_id != fixture.round.draw_id
            or (fixture.key and set(other.sides) & set(fixture.sides))
        )
    }


def play(seed):
    """Returns the time to finish, the matches, the clashes, and how long each result took."""
    from django.test import Client

    from scoring.tournaments.models import Fixture

    dice, start = Random(seed), datetime(2026, 3, 14, 9, tzinfo=UTC).timestamp()
    now, played, on_tables, done, clashes, times = start, {}, {}, [], 0, []
    with patch("django.utils.timezone.now", lambda: datetime.fromtimestamp(now, UTC)):
        hall, events = championship(dice)
        desk = Client(HTTP_HOST="localhost")
        desk.force_login(hall.user)
        for event in events:
            event.publish()
        at_tables = Fixture.objects.filter(tournament__meet=hall.pk, at_table=True)
        while seated := list(at_tables.select_related("a", "b", "tournament", "round").all()):
            people = [pk for fixture in seated for pk in fixture.player_ids]
            clashes += len(people) - len(set(people)) + len(seated) - len({f.table for f in seated})
            for fixture in seated:
                if fixture.pk not in played:
                    games = dice.choice([2, 3]) if fixture.options.games > 1 else 1
                    length = sum(
                        GAME_SECONDS * dice.lognormvariate(0, SPREAD) for _ in range(games)
                    )
                    played[fixture.pk] = Played(
                        fixture.player_ids, length, depends_on(fixture, done)
                    )
                    on_tables[fixture] = now + length
            fixture = min(on_tables, key=on_tables.get)
            now = on_tables.pop(fixture)
            game = dice.sample([25, dice.randrange(25)], 2) * (fixture.options.games // 2 + 1)
            line = {f"seen-{fixture.pk}": fixture.revision, f"points-{fixture.pk}": game}
            began = time.perf_counter()
            answer = desk.post(f"/tournaments/{fixture.tournament.slug}/desk/scores/", line)
            times.append(1000 * (time.perf_counter() - began))
            assert answer.status_code == 200, answer.text
            done.append(fixture)
            event = next(event for event in events if event.pk == fixture.tournament_id)
            if not fixture.key and (left := event.programme).upcoming and not left.outstanding:
                event.publish()
        assert all(event.tournament.finished for event in events)
    return now - start, played, clashes, times


def lower_bound(played):
    chain, own = {}, Counter()
    for pk, match in played.items():
        chain[pk] = match.length + max((chain[earlier] for earlier in match.after), default=0)
        own.update(dict.fromkeys(match.players, match.length))
    return sum(m.length for m in played.values()) / TABLES, max(chain.values()), max(own.values())


def first_come_first_served(played):
    now, ready, ends, done = 0, {}, {}, set()
    while len(done) < len(played):
        for pk in sorted(played.keys() - done - ready.keys()):
            if played[pk].after <= done:
                ready[pk] = queue.Queued(pk, 0, played[pk].players, turn=len(ready) + len(done))
        calls = queue.call(list(ready.values()), queue.Room(frozenset(range(TABLES))), now)
        for pk, table in calls.tables.items():
            ready[pk], ends[pk] = (
                replace(ready[pk], table=table, at_table=True),
                now + played[pk].length,
            )
        pk = min(ends, key=ends.get)
        now = ends.pop(pk)
        del ready[pk]
        done.add(pk)
    return now


def main():
    from carrom_site.garbage import collect_briefly

    collect_briefly()  # as every web process does
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3], help="one for each day")
    rows, times, clashes = [], [], 0
    for seed in parser.parse_args().seeds:
        took, played, clashed, timed = play(seed)
        bounds = lower_bound(played)
        ratios = took / max(bounds), first_come_first_served(played) / max(bounds)
        rows.append((seed, len(played), *(s / 3600 for s in (*bounds, took)), *ratios, p95(timed)))
        times, clashes = times + timed, clashes + clashed
    report(
        (
            "seed",
            "matches",
            "play h",
            "chain h",
            "busiest h",
            "took h",
            "queue",
            "first come",
            "ms",
        ),
        rows,
        clashes=clashes,
        over_lower_bound=max(row[6] for row in rows),
        first_come_over_lower_bound=max(row[7] for row in rows),
        result_p95_ms=p95(times),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(CARROM_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="carrom_site.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        main()
