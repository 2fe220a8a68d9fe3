from celery import shared_task

from simulator.daily import challenges
from simulator.daily.models import DAY, today


@shared_task
def sweep() -> None:
    """Have today's board and tomorrow's ready."""
    for day in (today(), today() + DAY):
        challenges.ensure(day)
