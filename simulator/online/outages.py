"""Time in which nobody could reach the site is nobody's.

While any game has a deadline, the web server keeps a pulse in the database. Whoever finds that it
has stopped moves every deadline on by the silence, and only then judges one. Workers keep no
pulse: that they are running does not show that a player could move.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from threading import Event, Thread

from django.db import close_old_connections, connection, transaction
from django.db.models import F
from django.utils import timezone

from scoring import live
from scoring.matches.models import Match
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


def make_good() -> None:
    """Give back an outage, if there has been one. Call it before taking a match's lock."""
    if timezone.now() - up_until() > SILENCE:
        beat()


@transaction.atomic
def beat() -> None:
    pulse, _first = Pulse.objects.select_for_update().get_or_create(pk=1)
    now = timezone.now()
    if now - pulse.at > SILENCE:
        _give_back(pulse.at, now - pulse.at + RECONNECTING)
    pulse.at = timezone.now()
    pulse.save()


def _give_back(since: datetime, lost: timedelta) -> None:
    """Not to a game whose time had run out already, nor to one that has begun since."""
    waiting = Match.objects.filter(duel__due_at__gt=since, updated_at__lte=since + SILENCE)
    for match in waiting.select_for_update(no_key=True, of=["self"]).order_by("pk"):
        Seat.objects.filter(duel=match.pk).update(ready_at=F("ready_at") + lost)
        Duel.objects.filter(match=match).update(
            due_at=F("due_at") + lost, called_at=F("called_at") + lost, revision=F("revision") + 1
        )
        live.publish(match.channel)


@contextmanager
def keeping_pulse() -> Iterator[None]:
    """For a web server, for as long as it answers."""
    make_good()
    connection.close()
    stopping = Event()

    def keep() -> None:
        while not stopping.wait(BEAT.total_seconds()):
            try:
                if Duel.objects.filter(due_at__isnull=False).exists():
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
