"""Each day's board: making it, a visitor's one attempt at it, and their practice afterwards."""

from dataclasses import dataclass
from datetime import date
from math import dist
from random import Random
from secrets import SystemRandom
from statistics import median_high
from uuid import UUID

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.laws import Piece, RefusedError
from scoring.matches.models import Kind, Match, Participant
from scoring.players.accounts import personas
from scoring.players.models import Identity, User
from scoring.web.limits import Slots
from simulator import ai, physics
from simulator.daily.models import Attempt, Challenge, today
from simulator.games import gameplay, readiness, solo
from simulator.games.models import Game
from simulator.games.moves import BoardState, Move
from simulator.physics import Coin, Coins, Strike
from simulator.physics.geometry import COIN_RADIUS

PIECES = (Piece.QUEEN, *[Piece.WHITE, Piece.BLACK] * 4)
#: Coins lie ahead of the striker's line, and clear of the frame and the pockets.
REACH, NEAREST = 310.0, -190.0
APART = 3 * COIN_RADIUS
#: How often Hard plays a board to set its par.
RUNS = 7
#: Of a crowd that arrives before the board, one makes it and the rest are asked to come back.
_searching = Slots(1)


@dataclass(frozen=True, slots=True)
class PlayedStrike:
    """A strike and what it left, which stays true whatever becomes of the physics."""

    #: Null where the board was set up again.
    strike: Strike | None
    table: BoardState
    physics: int | None


@dataclass(frozen=True, slots=True)
class Puzzle:
    coins: Coins
    par: int
    #: The best of Hard's runs.
    proof: tuple[PlayedStrike, ...]


def generate(dice: Random) -> Puzzle:
    """A board that Hard cleared in every run, wobble and all. Par is its median."""
    while True:
        coins = scatter(dice)
        runs = [clear(coins, dice) for _run in range(RUNS)]
        if all(runs):
            par = median_high(run[-1].table.strikes for run in runs)
            return Puzzle(coins, par, min(runs, key=lambda run: run[-1].table.strikes))


def scatter(dice: Random) -> Coins:
    coins: list[Coin] = []
    while len(coins) < len(PIECES):
        spot = round(dice.uniform(-REACH, REACH), 1), round(dice.uniform(NEAREST, REACH), 1)
        if all(dist(spot, (coin.x, coin.y)) >= APART for coin in coins):
            coins.append(Coin(PIECES[len(coins)], *spot))
    return tuple(coins)


def clear(coins: Coins, dice: Random) -> tuple[PlayedStrike, ...]:
    """One attempt by Hard, ruled on as a person's is. Empty if it failed."""
    state, table, run = solo.DAILY, BoardState(coins), []
    while not state.over and physics.striker_spots(table.coins, solo.RULES):
        strike = ai.challenge_strike(ai.Level.HARD, table.coins, dice.getrandbits(64))
        step = solo.make(strike, state, table)
        state, table = step.state, step.table
        run.append(PlayedStrike(strike, table, physics.VERSION))
    return () if table.coins else tuple(run)


def ensure(day: date) -> Challenge:
    """That day's board, made if need be. Of several made at once, the first stored is the one.

    Call it outside any transaction: on SQLite that would stop every write while it searches.
    Raises `NotReadyError` rather than wait for another search, or for the compiler.
    """
    stored = Challenge.objects.filter(date=day)
    if challenge := stored.first():
        return challenge
    with _searching.taken(otherwise=_("Today’s board is being set out.")):
        readiness.require()
        if challenge := stored.first():
            return challenge
        puzzle = msgspec.to_builtins(generate(SystemRandom()))
        made = {"position": puzzle["coins"], "par": puzzle["par"], "proof": puzzle["proof"]}
        return Challenge.objects.get_or_create(date=day, defaults=made)[0]


def of_day(day: date | None = None) -> Challenge:
    """Today's board, or an earlier one. Whether a later one exists is not given away."""
    current = today()
    if day is None or day == current:
        return ensure(current)
    if challenge := past().filter(date=day).first():
        return challenge
    raise Http404(_("There is no board for that day."))


def past() -> QuerySet[Challenge]:
    return Challenge.objects.filter(date__lt=today()).order_by("-date")


def attempt_of(owner: Identity | None, challenge: Challenge) -> Attempt | None:
    attempts = challenge.attempts.select_related("game__match")
    return attempts.filter(owner=owner).first() if owner else None


def begin_attempt(challenge: Challenge, owner: Identity) -> tuple[Attempt, bool]:
    """The owner's attempt at that board, and whether it is new. Only today's can be."""
    if attempt := attempt_of(owner, challenge):
        return attempt, False
    if challenge.date != today():
        raise RefusedError("date", _("That day is over. There is a new board today."))
    seats = [Participant(name=personas.persona(owner).name)]
    try:
        with transaction.atomic():
            match = Match(kind=Kind.DAILY, owner=owner)
            game = gameplay.create(match, solo.DAILY, seats, gameplay.set_out(challenge.coins))
            guest = owner.user_id is None
            return challenge.attempts.create(owner=owner, game=game, guest=guest), True
    except IntegrityError:  # another tab was first
        return challenge.attempts.get(owner=owner), False


@transaction.atomic
def play(game: Game, uuid: UUID, seq: int, move: Move) -> Game:
    """Make a strike. The last one writes the result, once, under the match's lock."""
    game = gameplay.play_solo(game, uuid, seq, move)
    unfinished = Attempt.objects.filter(game=game, finished_at=None)
    if game.match.state.over and (attempt := unfinished.first()):
        now = timezone.now()
        ranked = not game.table.coins and now < attempt.challenge.closes_by
        unfinished.update(finished_at=now, score=game.strikes if ranked else None)
    return game


def practise(challenge: Challenge, owner: Identity) -> Game:
    require_closed(challenge)
    return gameplay.practise(challenge.coins, owner)


def require_closed(challenge: Challenge) -> None:
    if not challenge.closed:
        message = _("This board is still being played. Come back when its day is over.")
        raise RefusedError("date", message)


@transaction.atomic
def keep_one_attempt(user: User) -> None:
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
