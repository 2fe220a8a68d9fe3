"""A visitor's wins, losses and best score."""

from dataclasses import dataclass

from django.db.models import Count, Min, Q, Sum

from scoring.matches.models import Kind
from scoring.players.models import Identity
from simulator.games.models import LEVELS, Game


@dataclass(frozen=True, slots=True)
class Tally:
    """As side 0 sees it."""

    won: int = 0
    lost: int = 0
    boards_won: int = 0
    boards_lost: int = 0


@dataclass(frozen=True, slots=True)
class Record:
    levels: dict[str, Tally]
    two_players: Tally
    #: The fewest strikes that cleared the rosette in practice without a hint.
    best: int | None


def record_of(owner: Identity | None) -> Record:
    games = Game.objects.played_here().filter(match__owner=owner) if owner else Game.objects.none()
    rows = (
        games.filter(match__kind__in=[Kind.COMPUTER, Kind.LOCAL])
        .values_list("level")
        .annotate(
            won=Count("pk", filter=Q(match__winner=0)),
            lost=Count("pk", filter=Q(match__winner=1)),
            all_boards_won=Sum("boards_won"),
            all_boards_lost=Sum("boards_lost"),
        )
    )
    tallies = {level: Tally(*counts) for level, *counts in rows}
    cleared = games.filter(match__kind=Kind.PRACTICE, match__winner=0, hints=0, start__isnull=True)
    return Record(
        {level: tallies.get(level, Tally()) for level in LEVELS},
        tallies.get("", Tally()),
        cleared.aggregate(best=Min("strikes"))["best"],
    )
