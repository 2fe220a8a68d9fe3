"""What ratings cost a club of 200 players with 100 tournaments of 50 fixtures each, on SQLite.

"Locked" is the longest transaction of a recomputation, during which the desk could not write.
"""

import os
import statistics
import tempfile
import time
from contextlib import contextmanager
from datetime import date, timedelta
from random import Random
from unittest.mock import patch

import django
from django.core.management import call_command

from tests.benchmarks.report import report

TOURNAMENTS, PLAYERS, ENTRIES, ROUNDS = 100, 200, 20, 5
REPEATS = 7


def long_history():
    from scoring.players.clubs import found_club
    from scoring.players.models import Player
    from scoring.tournaments.models import Entry, Fixture
    from scoring.tournaments.plans import Plan
    from scoring.tournaments.setup import Details, create

    dice, club = Random(5), found_club("Old Club", None)
    players = Player.objects.bulk_create(Player(name=f"P{n}", club=club) for n in range(PLAYERS))
    for week in range(TOURNAMENTS):
        details = Details(f"Week {week}", date(2024, 1, 1) + timedelta(weeks=week))
        tournament = create(club, "Desk", details, [Plan()], tables=ENTRIES // 2)
        entries = Entry.objects.bulk_create(
            Entry(tournament=tournament, player=player, checked_in=True)
            for player in dice.sample(players, ENTRIES)
        )
        seats, stage = [entry.pk for entry in entries], tournament.stages.get()
        for number in range(1, ROUNDS + 1):
            draw = stage.draws.create(number=number, status="published", seats=seats, basis=seats)
            played = {"tournament": tournament, "round": draw.rounds.create(number=number)}
            played |= {"outcome": "played", "winner": 0, "games": [[25, 9]]}
            dice.shuffle(entries)
            Fixture.objects.bulk_create(
                Fixture(position=n, a=entries[2 * n], b=entries[2 * n + 1], **played)
                for n in range(ENTRIES // 2)
            )
    return club


def ms(work, *args):
    started = time.perf_counter()
    work(*args)
    return 1000 * (time.perf_counter() - started)


def correct(tournament):
    """Reverse its first result. The times at the desk, in the worker, and the longest locked."""
    from scoring.ratings import real_boards
    from scoring.tournaments.stages import results
    from scoring.web.tasks import WriteTurns

    fixture, held = tournament.fixtures.first(), []
    score = results.Score(games=((25, 9) if fixture.winner else (9, 25),))
    desk = ms(results.enter, tournament, "Desk", {fixture.pk: score}, True)

    writing = WriteTurns.writing

    @contextmanager
    def timed(turns):
        with writing(turns):
            began = time.perf_counter()
            yield
        held.append(time.perf_counter() - began)

    with patch.object(WriteTurns, "writing", timed):
        worker = ms(real_boards.recompute, tournament.club_id)
    return desk, worker, 1000 * max(held)


def medians(tournament):
    samples = [correct(tournament) for _ in range(REPEATS)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]


def main():
    from scoring.ratings import real_boards, tasks
    from scoring.tournaments import ratings

    club = long_history()
    tasks.owe(club.pk)
    scratch = ms(real_boards.recompute, club.pk)
    newest, oldest = club.tournaments.first(), club.tournaments.last()
    latest, earliest = medians(newest), medians(oldest)
    seeding = statistics.median(ms(ratings.for_seeding, newest) for _ in range(REPEATS))
    report(
        ("ms", "desk", "worker", "locked"),
        [("a result in the newest", *latest), ("a result in the oldest", *earliest)],
        newest_ms=latest[1],
        oldest_ms=earliest[1],
        oldest_locked_ms=earliest[2],
        from_scratch_ms=scratch,
        seeding_ms=seeding,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(CARROM_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="carrom_site.settings")
        django.setup()
        call_command("migrate", verbosity=0)
        main()
