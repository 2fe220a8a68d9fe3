"""What happens when nobody moves. It is owed from a duel's `due_at`, with or without a browser."""

from celery import shared_task

from scoring.matches.models import Match
from scoring.web.tasks import enqueue
from simulator.online.lobby import invites, quick
from simulator.online.models import Duel
from simulator.online.play import duels, outages


@shared_task
def catch_up(match_id: int) -> None:
    """It is safe to run twice, late, or at once on two workers."""
    for match in Match.objects.filter(pk=match_id):
        duels.catch_up(match)


@shared_task
def sweep() -> None:
    overdue = Duel.objects.filter(due_at__lte=outages.up_until())
    for match_id in overdue.values_list("pk", flat=True):
        enqueue(catch_up, match_id)
    quick.clear_old()
    invites.clear_old()
