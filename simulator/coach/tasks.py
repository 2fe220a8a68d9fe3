"""A task is a few strikes. Its review then goes to the back of the queue, so all share it."""

from datetime import timedelta

from celery import shared_task

from scoring.web.tasks import enqueue, overdue
from simulator.coach import reviews
from simulator.coach.models import OWED, Review

#: How long a review may stand still before the sweep sends it again.
PATIENCE = timedelta(seconds=10)


def prompt(review: Review) -> None:
    if not review.finished:
        enqueue(advance, review.pk, review.reached)


@shared_task
def advance(review_id: int, reached: int) -> None:
    """It is safe to run twice, late, or at once on two workers."""
    if further := reviews.advance(review_id, reached):
        enqueue(advance, review_id, further)


@shared_task
def sweep() -> None:
    stalled = Review.objects.filter(OWED, overdue("updated_at", PATIENCE, at_most_ahead=PATIENCE))
    for review in stalled.only("reached", "upto"):
        prompt(review)
