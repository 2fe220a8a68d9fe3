from typing import Any

from django import template

from scoring.players.models import Club, Player
from scoring.ratings import payloads
from scoring.ratings.models import Standing

register = template.Library()

RECENT = 5
LEADERS = 5


@register.inclusion_tag("ratings/_of_player.html")
def rating_card(player: Player) -> dict[str, Any]:
    """The real-board rating of a club's record, with the games that last moved it."""
    return {
        "club": player.club,
        "standing": Standing.objects.filter(player=player).first(),
        "games": [payloads.RatedGame.of(row) for row in payloads.rated_games(player.pk)[:RECENT]],
    }


@register.inclusion_tag("ratings/_of_club.html")
def club_ranking(club: Club) -> dict[str, Any]:
    """The top of a club's leaderboard, for the club's page."""
    return {"club": club, "leaders": payloads.Leaderboard(club)[:LEADERS]}
