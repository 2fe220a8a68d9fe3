from datetime import date

from celery import shared_task

from scoring.ratings import real_boards
from scoring.ratings.models import Owed
from scoring.web.tasks import enqueue


def owe(club_id: int, since: date = date.min) -> None:
    """All that the desk waits for: one row, in the transaction of its own change."""
    Owed.objects.create(club_id=club_id, since=since)
    enqueue(recompute, club_id)


@shared_task
def recompute(club_id: int) -> None:
    real_boards.recompute(club_id)


@shared_task
def sweep() -> None:
    for club_id in Owed.objects.values_list("club", flat=True).distinct():
        enqueue(recompute, club_id)
