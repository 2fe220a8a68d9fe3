from typing import Any

from django import template

from scoring.players.models import Club
from scoring.ratings.leaders import Leaderboard

register = template.Library()

LEADERS = 5


@register.inclusion_tag("history/_ranking.html")
def club_ranking(club: Club) -> dict[str, Any]:
    """The top of a club's leaderboard, for the club's page."""
    return {"club": club, "leaders": Leaderboard(club)[:LEADERS]}
