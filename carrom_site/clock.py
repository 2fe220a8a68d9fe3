"""A laptop's clock gets corrected. Round clocks and time limits then run on as if it had not.

Leases (`scoring.web.tasks.overdue`), rate limits and online clocks
(`simulator.online.play.outages`) look after themselves.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError, close_old_connections, transaction
from django.db.models import F
from django.utils import timezone

from carrom_site.background import in_thread, steady_now
from scoring import live
from scoring.matches.models import STILL_IN_PLAY, Event, Kind, Match, Status
from scoring.tournaments.models import Fixture, Meet, Tournament

logger = logging.getLogger(__name__)

SECONDS_BETWEEN_LOOKS = 0.25
#: A smaller step is not worth putting right.
STEP = timedelta(seconds=5)


@contextmanager
def watching() -> Iterator[None]:
    """Beside the one beat of a site, so that each correction is made once."""
    stopping = threading.Event()
    in_thread(lambda: _watch(stopping))
    try:
        yield
    finally:
        stopping.set()


def _watch(stopping: threading.Event) -> None:
    lead = timezone.now() - steady_now()
    while not stopping.wait(SECONDS_BETWEEN_LOOKS):
        before, now, after = steady_now(), timezone.now(), steady_now()
        if after - before > timedelta(seconds=1):  # held up between the readings
            continue
        step = now - after - lead
        if abs(step) > STEP:
            try:
                close_old_connections()
                correct(step)
            except DatabaseError:
                continue  # the step is still there at the next look
            logger.warning("The computer's clock was set by %+.0f seconds", step.total_seconds())
        lead += step


@transaction.atomic
def correct(step: timedelta) -> None:
    """Move the times of what is under way with the clock, so that the time left stays the same.

    A game's limit and an interval run from an event, and a card should not end before it began.
    """
    was = timezone.now() - step
    in_play = Match.objects.filter(status=Status.PLAYING, updated_at__gt=was - STILL_IN_PLAY)
    in_play = in_play.filter(imported=None)
    Event.objects.filter(match__in=in_play).update(at=F("at") + step)
    in_play.update(created_at=F("created_at") + step)
    in_play.exclude(kind=Kind.ONLINE).update(updated_at=F("updated_at") + step)  # see `outages`
    for tournament in Tournament.objects.filter(clock_ends__gt=was - STILL_IN_PLAY):
        running = Tournament.objects.filter(pk=tournament.pk)
        Meet.objects.filter(pk=tournament.meet_id).update(seq=F("seq") + 1)
        running.update(clock_ends=F("clock_ends") + step, seq=F("seq") + 1)
        live.publish(tournament.channel)
        live.publish(tournament.meet.channel)
    for name in ("called_at", "left_at"):
        lately = Fixture.objects.filter(tournament__finished=False, **{f"{name}__isnull": False})
        lately.update(**{name: F(name) + step})
    Meet.objects.exclude(next_call_at=None).update(next_call_at=timezone.now())
