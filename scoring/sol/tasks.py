from datetime import timedelta

from celery import shared_task
from django.utils import timezone

from scoring.sol.models import Upload
from scoring.sol.uploads import carry_out, unclaimed
from scoring.web.tasks import enqueue

LIFE = timedelta(days=1)


@shared_task
def sweep() -> None:
    """Send again what a crash has left, and forget old uploads."""
    now = timezone.now()
    for pk in unclaimed().values_list("pk", flat=True):
        enqueue(carry_out, pk)
    old = Upload.objects.filter(created__lt=now - LIFE).exclude(status=Upload.Status.RUNNING)
    if old.exists():  # a delete would take the write lock even for nothing
        old.delete()
