from typing import Any

from django import template

from scoring.players.models import Player
from scoring.ratings import history
from scoring.ratings.models import Standing

register = template.Library()

RECENT = 5


@register.inclusion_tag("ratings/_of_player.html")
def rating_card(player: Player) -> dict[str, Any]:
    """The real-board rating of a club's record, with the games that last moved it."""
    return {
        "club": player.club,
        "standing": Standing.objects.filter(player=player).first(),
        "games": [history.RatedGame.of(row) for row in history.latest_first(player.pk)[:RECENT]],
    }
