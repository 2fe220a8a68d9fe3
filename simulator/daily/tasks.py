from contextlib import suppress

from celery import shared_task

from scoring.web.limits import NotReadyError
from simulator.daily import challenges
from simulator.daily.models import DAY, today


@shared_task
def sweep() -> None:
    """Have today's board and tomorrow's ready."""
    for day in (today(), today() + DAY):
        with suppress(NotReadyError):  # the next sweep makes it, if no visit does
            challenges.ensure(day)
