from datetime import date
from typing import Any

from celery import shared_task
from django.db.models.signals import post_delete
from django.dispatch import receiver

from scoring.players.records import start_changed
from scoring.ratings import boards
from scoring.ratings.models import Owed
from scoring.tournaments.changing import results_changed
from scoring.tournaments.models import Tournament
from scoring.web.tasks import enqueue


@receiver([results_changed, start_changed])
def owe(club_id: int, since: date = date.min, **signal: Any) -> None:
    """All that the desk waits for: one row, in the transaction of its own change."""
    Owed.objects.create(club_id=club_id, since=since)
    enqueue(recompute, club_id)


@receiver(post_delete, sender=Tournament)
def forget(instance: Tournament, **signal: Any) -> None:
    owe(instance.club_id, instance.date)


@shared_task
def recompute(club_id: int) -> None:
    boards.recompute(club_id)


@shared_task
def sweep() -> None:
    for club_id in Owed.objects.values_list("club", flat=True).distinct():
        enqueue(recompute, club_id)
