from django import template
from django.http import HttpRequest

from scoring.matches.models import Match
from simulator.coach import visits

register = template.Library()


@register.simple_tag
def visit_to(request: HttpRequest, match: Match) -> visits.Visit | None:
    """For a match's page, whose view may not import the simulator."""
    return visits.visit(request, match.simulated) if match.simulated_board else None
