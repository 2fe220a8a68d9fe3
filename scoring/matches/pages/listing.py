"""Which matches the home page shows."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from scoring.matches.models import Match, Status, Umpire
from scoring.players.models import Identity

MOST_ON_THE_HOME_PAGE = 6
#: A match that has been silent for longer was abandoned, and is not worth watching.
STILL_IN_PLAY = timedelta(hours=12)


def to_resume(identity: Identity | None) -> list[Match]:
    """The matches that this visitor umpires and has not signed off, the latest first."""
    if identity is None:
        return []
    admitted = Umpire.objects.filter(identity=identity).values("match")
    own = _listed().filter(Q(owner=identity) | Q(pk__in=admitted))
    return _latest(own.exclude(status=Status.SIGNED))


def in_play(besides: list[Match]) -> list[Match]:
    playing = _listed().filter(status=Status.PLAYING, updated_at__gt=timezone.now() - STILL_IN_PLAY)
    playing = playing.filter(imported=None).exclude(club__closed=True)
    return _latest(playing.exclude(pk__in=[match.pk for match in besides]))


def _listed() -> QuerySet[Match]:
    return Match.umpired.prefetch_related("participants")


def _latest(matches: QuerySet[Match]) -> list[Match]:
    return list(matches.order_by("-updated_at")[:MOST_ON_THE_HOME_PAGE])
