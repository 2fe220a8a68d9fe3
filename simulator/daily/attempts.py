"""A visitor's one attempt at a board, and their practice on it afterwards."""

from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.matches.models import Kind, Match, Participant
from scoring.players.accounts import personas
from scoring.players.models import Identity, User
from simulator.daily.models import Attempt, Challenge, today
from simulator.games import alone, playing, solo
from simulator.games.models import Game
from simulator.games.table import Move


def of(owner: Identity | None, challenge: Challenge) -> Attempt | None:
    attempts = challenge.attempts.select_related("game__match")
    return attempts.filter(owner=owner).first() if owner else None


def begin(challenge: Challenge, owner: Identity) -> tuple[Attempt, bool]:
    """The owner's attempt at that board, and whether it is new. Only today's can be."""
    if attempt := of(owner, challenge):
        return attempt, False
    if challenge.date != today():
        raise RefusedError("date", _("That day is over. There is a new board today."))
    seats = [Participant(name=personas.persona(owner).name)]
    try:
        with transaction.atomic():
            match = Match(kind=Kind.DAILY, owner=owner)
            game = playing.create(match, solo.DAILY, seats, alone.set_out(challenge.coins))
            guest = owner.user_id is None
            return challenge.attempts.create(owner=owner, game=game, guest=guest), True
    except IntegrityError:  # another tab was first
        return challenge.attempts.get(owner=owner), False


@transaction.atomic
def play(game: Game, uuid: UUID, seq: int, move: Move) -> Game:
    """Make a strike. The last one writes the result, once, under the match's lock."""
    game = alone.play(game, uuid, seq, move)
    unfinished = Attempt.objects.filter(game=game, finished_at=None)
    if game.match.state.over and (attempt := unfinished.first()):
        now = timezone.now()
        ranked = not game.table.coins and now < attempt.challenge.closes_by
        unfinished.update(finished_at=now, score=game.strikes if ranked else None)
    return game


def practise(challenge: Challenge, owner: Identity) -> Game:
    require_closed(challenge)
    return alone.practise(challenge.coins, owner)


def require_closed(challenge: Challenge) -> None:
    if not challenge.closed:
        message = _("This board is still being played. Come back when its day is over.")
        raise RefusedError("date", message)


@transaction.atomic
def keep_one(user: User) -> None:
    """After signing in, settle the days on which the guest and the account both had an attempt.

    The account's stands, better or worse, so there is nothing to choose. But one in which no
    strike has been made is no attempt yet, and gives way.
    """
    for spare in Attempt.objects.filter(owner=None, game__match__owner__user=user):
        owner = spare.game.match.owner
        own = Attempt.objects.filter(owner=owner, challenge=spare.challenge_id)
        Match.objects.filter(simulated__attempt__in=own, seq=0).delete()
        if own.exists():
            spare.game.match.delete()
        else:
            spare.owner = owner
            spare.save(update_fields=["owner"])
