"""The series that a person started. They are public, so they stay when that person leaves."""

from typing import Any

from django.dispatch import receiver

from scoring.players.models import Identity
from scoring.transfer import hooks
from simulator.arena import running
from simulator.arena.models import Series, Status

SERIES = {"at": "created_at", "id": "slug", "first": "first", "second": "second"}
hooks.holdings.append(hooks.Holding(Series, "owner", "arena_series", SERIES))


@receiver(hooks.leaving)
def cancel_series(identity: Identity, **signal: Any) -> None:
    """Nobody else could."""
    for series in identity.series.filter(status=Status.RUNNING):
        running.cancel(series)
