"""Starting a simulated match and moving in it. People and the computer go through the same door."""

from dataclasses import dataclass, replace
from random import Random
from uuid import UUID, uuid4

import msgspec
from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.history import index
from scoring.laws import ImpossibleEventError, RefusedError
from scoring.laws import match as laws
from scoring.laws.match import casual, games
from scoring.matches import log
from scoring.matches.models import Event, Kind, Match, Participant, StandIn
from scoring.matches.step import RuledStep
from scoring.players.models import Identity
from scoring.web.prepared import EVERY_COLUMN, Prepared
from simulator import physics
from simulator.ai import Level
from simulator.games import moves, solo
from simulator.games.models import COMPUTER, Game

MODES = (Kind.COMPUTER, Kind.LOCAL, Kind.PRACTICE)


@dataclass(frozen=True, slots=True)
class Choice:
    mode: Kind = Kind.COMPUTER
    level: Level = Level.EASY
    rules: str = "classic"
    #: By side. One that is empty or missing gets a default.
    names: tuple[str, ...] = ()


def start(choice: Choice, owner: Identity) -> Game:
    state = solo.OPENING if choice.mode is Kind.PRACTICE else moves.opening(choice.rules)
    level = choice.level if choice.mode is Kind.COMPUTER else ""
    return create(Match(kind=choice.mode, owner=owner), state, _seats(choice), Game(level=level))


@transaction.atomic
def create(match: Match, state: laws.Match, seats: list[Participant], game: Game) -> Game:
    """Store the parts of a new simulated match. `seats` is by side."""
    match.time_zone = match.time_zone or settings.TIME_ZONE
    match.take(state)
    match.save()
    for side, seat in enumerate(seats):
        seat.match, seat.side, seat.seat = match, side, state.seat_of(side)
    Participant.objects.bulk_create(seats)
    game.match = match
    game.take(game.opening)
    game.save()
    return game


def latest(mode: Kind, owner: Identity) -> Game | None:
    """The game that a mode resumes, finished or not: its owner may not have seen how it ended.

    Practice from another position than the rosette has an address of its own.
    """
    games = Game.objects.select_related("match").filter(match__owner=owner, match__kind=mode)
    return games.played_here().filter(start__isnull=True).order_by("pk").last()


@transaction.atomic
def play(game: Game, uuid: UUID, seq: int, move: moves.Move, by: Identity | None) -> Game:
    """Make a person's move, or with no `by` the computer's, and all that follows by itself.

    Raises `log.StaleError` or a `RefusedError`, and then changes nothing.
    """
    game = _locked(game)
    match = game.match
    if by is None:  # which is held to no limit, since a person is waiting for it
        if seq != match.seq + 1:
            raise log.StaleError(match.seq)
    elif log.earlier_event(match, uuid, seq):
        return game
    if game.computer_to_act != (by is None):
        raise ImpossibleEventError("seq", _("It is not your turn."))

    if game.solo:
        step, side = solo.make(move, match.state, game.table), 0
    else:
        step = moves.make_new(move, match.state, game.table)
        side = moves.side_to_act(match.state, game.table) or 0
    advance(game, step, uuid, log.Author.player(match.state.seat_of(side), by))
    return game


def advance(game: Game, step: moves.BoardStep, uuid: UUID, author: log.Author) -> None:
    """Write a step of a locked match, and all that follows by itself, and save the game."""
    match = game.match
    append(game, step, uuid, author)
    if not game.solo:
        for further in moves.follow_ups(step, Random(game.seed + match.seq)):
            append(game, further, uuid4(), log.Author())
    game.due_at = timezone.now() if game.computer_to_act else None
    game.save(update_fields=["snapshot", "due_at", "strikes", "boards_won", "boards_lost"])


@transaction.atomic
def finish(game: Game, by: Identity | None) -> Game:
    """End an open-ended game with a result, whoever's turn it is. It is safe to repeat."""
    game = _locked(game)
    state = game.match.state
    if not (state.over and casual.open_ended(state)):
        state, verdict = casual.finish(state)
        advance(
            game,
            moves.BoardStep("finish", state, game.table, verdict, {}),
            uuid4(),
            log.Author("", by),
        )
    return game


@transaction.atomic
def rename(game: Game, names: tuple[str, ...]) -> Game:
    """Correct the names, which are given as in a `Choice`."""
    game = _locked(game)
    match = game.match
    for side, seat in enumerate(_seats(Choice(Kind(match.kind), names=names))):
        match.participants.filter(side=side).update(name=seat.name, stand_in=seat.stand_in)
    index.locked_match(match)
    return game


def abort(game: Game, author: log.Author) -> None:
    """End a locked match with no result."""
    state, verdict = games.abort(game.match.state)
    advance(game, moves.BoardStep("abort", state, game.table, verdict, {}), uuid4(), author)


def append(game: Game, step: moves.BoardStep, uuid: UUID, author: log.Author) -> None:
    """Write a step to the log of a locked match. The caller then saves the game."""
    before = game.match.state
    event = Event(
        uuid=uuid,
        type=step.type,
        data=msgspec.to_builtins(step.data | {"table": step.table}),
        game=before.current + 1,
        board=len(before.game.boards) + 1,
    )
    log.append(game.match, event, RuledStep(step.state, step.verdict), author)
    game.take(step.table)


_game_of = Prepared(Game.objects.all, ["match"], {"": EVERY_COLUMN})


def _locked(game: Game) -> Game:
    match = log.lock(game.match)
    [game] = _game_of(match.pk)
    game.match = match
    return game


def _seats(choice: Choice) -> list[Participant]:
    local = choice.mode is Kind.LOCAL
    stand_ins = [StandIn.PLAYER_1, StandIn.PLAYER_2] if local else [StandIn.PLAYER]
    given = dict(enumerate(choice.names))
    seats = [
        Participant(name=given[side]) if given.get(side) else Participant(stand_in=stand_in)
        for side, stand_in in enumerate(stand_ins)
    ]
    if choice.mode is Kind.COMPUTER:
        seats.insert(COMPUTER, Participant(stand_in=StandIn.COMPUTER))
    return seats


def practise(coins: physics.Coins, owner: Identity, rules: str = solo.RULES) -> Game:
    """Start practice from a position. It sets no personal best, and opens at /play/?game=SLUG.

    With `rules` of "icf", the striker stands and points as the Laws allow, so backward too.
    Raises `RefusedError` unless the coins can lie like that and can be played.
    """
    physics.check_coins(coins)
    if not coins:
        raise RefusedError("coins", _("There is no coin to pocket."))
    if not physics.striker_spots(coins, rules):
        raise RefusedError("coins", _("The coins leave no room for the striker."))
    match, seats = Match(kind=Kind.PRACTICE, owner=owner), [Participant(stand_in=StandIn.PLAYER)]
    return create(match, replace(solo.OPENING, rules=rules), seats, set_out(coins))


def practise_again(game: Game, owner: Identity) -> Game:
    """A new practice game from where that one began."""
    if game.match.kind != Kind.PRACTICE:
        raise RefusedError("mode", _("Only a practice board can be set up again."))
    if game.start is None:
        return start(Choice(Kind.PRACTICE), owner)
    return practise(game.opening.coins, owner, game.match.state.rules)


def set_out(coins: physics.Coins) -> Game:
    """An unsaved game that begins with these coins."""
    return Game(start=msgspec.to_builtins(moves.BoardState(coins)))


@transaction.atomic
def play_solo(game: Game, uuid: UUID, seq: int, move: moves.Move) -> Game:
    """As `gameplay.play`, with what follows by itself on a board for one."""
    game = play(game, uuid, seq, move, by=game.match.owner)
    if step := solo.follow_up(game.match.state, game.table, game.opening):
        append(game, step, uuid4(), log.Author())
        game.save(update_fields=["snapshot", "strikes"])
    return game
