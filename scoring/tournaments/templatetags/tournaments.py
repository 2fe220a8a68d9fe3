from typing import Any

from django import template
from django.http import HttpRequest

from scoring.players.roles import organised_by
from scoring.tournaments import trail
from scoring.tournaments.models import Tournament

register = template.Library()
register.filter("lines", trail.lines)

MOST_DESKS = 3


@register.inclusion_tag("tournaments/_desks.html")
def desks(request: HttpRequest) -> dict[str, Any]:
    """The way back to the latest tournaments that the visitor is still running."""
    running = Tournament.objects.filter(
        club__in=organised_by(request), finished=False, imported_from=""
    )
    return {"tournaments": running.select_related("club")[:MOST_DESKS]}
