"""The rating for online play. Each game is counted as it ends, and is never recomputed."""

from django.db import transaction
from django.utils import timezone

from scoring import glicko
from scoring.glicko import Career, Rating
from scoring.matches.models import Match
from scoring.players.models import Player
from scoring.ratings.models import Change, Pool, Standing, today

__all__ = ["Change", "Rating", "changes", "count", "rating_of"]


def rating_of(player: Player | None) -> Rating:
    """Today's, so its deviation has grown with any absence. A newcomer's is 1500?."""
    known = Standing.objects.filter(pool=Pool.ONLINE, player=player).first() if player else None
    return known.rating if known else Career().rating_on(today())


@transaction.atomic
def count(match: Match) -> None:
    """Rate a singles match that has just ended. A second call changes nothing.

    Nor does a match against oneself, which comes about if a guest logs in as their opponent.
    """
    seats = match.participants.select_related("player").order_by("side")
    one, other = (seat.player for seat in seats)
    if one is None or other is None:
        raise ValueError("A rated match needs a player on each side.")
    if one == other or (one.claimed_by_id and one.claimed_by_id == other.claimed_by_id):
        return
    held = {pk: _held(pk) for pk in sorted((one.pk, other.pk))}
    if match.rating_changes.exists():
        return
    now = timezone.now()
    steps = glicko.play(held[one.pk].career, held[other.pk].career, match.winner, now.date())
    for side, (player, step) in enumerate(zip((one, other), steps, strict=True)):
        Standing.of(player.pk, Pool.ONLINE, step.after, now).save(force_update=True)
        match.rating_changes.create(
            player=player, pool=Pool.ONLINE, side=side, **Change.columns_of(step, now)
        )


def changes(match: Match) -> dict[int, Change]:
    """By side. Empty for a match that has not been counted."""
    return {change.side: change for change in match.rating_changes.all()}


def _held(player_id: int) -> Standing:
    locked = Standing.objects.select_for_update()
    return locked.get_or_create(player_id=player_id, defaults={"pool": Pool.ONLINE})[0]
