"""The rating for online play. Each game is counted as it ends, and is never recomputed."""

from django.db import transaction
from django.utils import timezone

from scoring import glicko
from scoring.glicko import Career, Rating
from scoring.matches.models import Match
from scoring.players.models import Player
from scoring.ratings.models import Change, Pool, Standing, today

__all__ = ["Change", "Rating", "changes", "count", "rating_of"]

#: From here, only games against settled players count. Anybody can make any number of newcomers.
MOST_AMONG_NEWCOMERS = 1900


def rating_of(player: Player | None) -> Rating:
    """Today's, so its deviation has grown with any absence. A newcomer's is 1500?."""
    return _career(player).rating_on(today())


@transaction.atomic
def count(match: Match) -> None:
    """Rate a singles match that has just ended. A second call changes nothing.

    Nor does a match against oneself, which comes about if a guest logs in as their opponent.
    It may count for one side only.
    """
    seats = match.participants.select_related("player__persona_of").order_by("side")
    one, other = (seat.player for seat in seats)
    if one is None or other is None:
        raise ValueError("A rated match needs a player on each side.")
    if one == other or (one.claimed_by_id and one.claimed_by_id == other.claimed_by_id):
        return
    both = Player.objects.filter(pk__in=[one.pk, other.pk]).order_by("pk")
    list(both.select_for_update(no_key=True))  # A newcomer has no standing to lock.
    if match.rating_changes.exists():
        return
    now, players, careers = timezone.now(), (one, other), (_career(one), _career(other))
    for side, step in enumerate(glicko.play(*careers, match.winner, now.date())):
        player, opponent = players[side], players[1 - side]
        settled = not careers[1 - side].rating_on(now.date()).provisional
        if not (settled or _counts_against_newcomer(player, careers[side], opponent)):
            continue
        Standing.of(player.pk, Pool.ONLINE, step.after, now).save()
        match.rating_changes.create(
            player=player, pool=Pool.ONLINE, side=side, **Change.columns_of(step, now)
        )


def changes(match: Match) -> dict[int, Change]:
    """By side. A side for which the match has not been counted is left out."""
    return {change.side: change for change in match.rating_changes.all()}


def _counts_against_newcomer(player: Player, career: Career, opponent: Player) -> bool:
    """Whatever the result: a loss too narrows the deviation, and so helps to earn a rank."""
    if _has_account(opponent):
        return career.strength.value < MOST_AMONG_NEWCOMERS
    # One game gives guests, who mostly meet each other, a rating to be paired by.
    return not _has_account(player) and not career.games


def _has_account(player: Player) -> bool:
    """Not so a guest's persona that a login has left behind, whoever has claimed it."""
    return player.persona_of is not None and player.persona_of.user_id is not None


def _career(player: Player | None) -> Career:
    known = Standing.objects.filter(pool=Pool.ONLINE, player=player).first() if player else None
    return known.career if known else Career()
