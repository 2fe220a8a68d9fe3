from celery import shared_task
from django.utils import timezone

from scoring.tournaments.changes import changing_hall
from scoring.tournaments.models import Meet


@shared_task
def sweep() -> None:
    """Call the matches for which a rest, or a round's "not before", has run out."""
    for meet in Meet.objects.filter(next_call_at__lte=timezone.now()):
        with changing_hall(meet, None):
            pass
