"""Time in which nobody could reach the site is nobody's.

While any game is in play, the web server keeps a pulse in the database. Whoever finds that it
has stopped moves every deadline on by the silence, and only then judges one. Workers keep no
pulse: that they are running does not show that a player could move.

A clock that is set forward looks just like an outage. One that is set back leaves the pulse in the
future, and every deadline is moved back with it.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from threading import Event, Thread

from django.db import close_old_connections, connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from scoring import live
from scoring.matches.models import Match, Status
from simulator.games import readiness
from simulator.online.models import Duel, Pulse, Seat

logger = logging.getLogger(__name__)

BEAT = timedelta(seconds=2)
#: A longer gap in the pulse is an outage.
SILENCE = timedelta(seconds=5)
#: Given back as well, for browsers to find the site again.
RECONNECTING = timedelta(seconds=5)


def up_until() -> datetime:
    """The last moment at which the site is known to have been there."""
    now = timezone.now()
    return min(now, Pulse.objects.values_list("at", flat=True).first() or now)


def refund_outage() -> None:
    """Give back an outage, if there has been one. Call it before taking a match's lock."""
    if abs(_since_the_pulse()) > SILENCE:
        beat()


def _since_the_pulse() -> timedelta:
    at = Pulse.objects.values_list("at", flat=True).first()
    return timezone.now() - at if at else timedelta()


@transaction.atomic
def beat() -> None:
    pulse, _first = Pulse.objects.select_for_update().get_or_create(pk=1)
    now = timezone.now()
    gap = now - pulse.at
    if gap > SILENCE:
        # Not to a game whose time had run out already, nor to one that has begun since.
        waiting = Q(duel__due_at__gt=pulse.at, updated_at__lte=pulse.at + SILENCE)
        _move(Match.objects.filter(waiting), gap + RECONNECTING)
    elif gap < -SILENCE:
        # Not a game that has only just begun, by the new time.
        earlier = Match.objects.filter(duel__isnull=False, status=Status.PLAYING).exclude(
            updated_at__range=(now - SILENCE, now + BEAT)
        )
        _move(earlier, gap)
        earlier.update(updated_at=F("updated_at") + gap)
    pulse.at = timezone.now()
    pulse.save()


def _move(matches: QuerySet[Match], by: timedelta) -> None:
    for match in matches.select_for_update(no_key=True, of=["self"]).order_by("pk"):
        Seat.objects.filter(duel=match.pk).update(ready_at=F("ready_at") + by)
        Duel.objects.filter(match=match).update(
            due_at=F("due_at") + by, called_at=F("called_at") + by, revision=F("revision") + 1
        )
        live.publish(match.channel)


@contextmanager
def keeping_pulse() -> Iterator[None]:
    """For a web server, for as long as it answers and a strike can be played."""
    refund_outage()
    connection.close()
    stopping = Event()

    def keep() -> None:
        while not stopping.wait(BEAT.total_seconds()):
            try:
                in_play = Duel.objects.filter(match__status=Status.PLAYING)
                needed = in_play.exists() or _since_the_pulse() < -SILENCE
                if needed and not readiness.is_compiling():
                    beat()
            except Exception as error:
                logger.warning("Could not note that the site is up: %s", error)
            close_old_connections()

    keeper = Thread(target=keep, name="pulse", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join(BEAT.total_seconds())
