"""The page that scoring and the simulator make together."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring.matches.access import visible
from scoring.matches.pages.views import match_context
from simulator.coach.access import visit


@require_safe
def match_detail(request: HttpRequest, slug: str) -> HttpResponse:
    match = visible(request, slug)
    context = match_context(request, match)
    if match.simulated_board:
        context["visit"] = visit(request, match.simulated)
        return render(request, "coach/match.html", context)
    return render(request, "matches/pages/match.html", context)
