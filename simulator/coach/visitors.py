"""What a visitor may ask of the coach, whether from a page or through the API."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from scoring.players.accounts.identity import current_identity, ensure_identity
from scoring.web import limits
from simulator.coach import guards, reviews, tasks
from simulator.coach.models import Drill, Review


def ask_for_review(request: HttpRequest, slug: str, side: int) -> Review:
    game = guards.coachable(request, slug)
    limits.per_visitor("1200/hour", "reviews", request)
    visitor = ensure_identity(request)
    limits.check("120/hour", "own reviews", str(visitor.pk))
    review = reviews.ask(game, side, visitor)
    tasks.prompt(review)
    return review


def own_drill(request: HttpRequest, slug: str) -> Drill:
    drills = Drill.objects.select_related("game__match", "source__match")
    owned = drills.filter(game__match__owner__isnull=False)
    return get_object_or_404(
        owned, game__match__slug=slug, game__match__owner=current_identity(request)
    )
