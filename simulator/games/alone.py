"""Games for one, which may begin from any position."""

from dataclasses import replace
from uuid import UUID, uuid4

import msgspec
from django.db import transaction
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.matches import log
from scoring.matches.models import Kind, Match, Participant, StandIn
from scoring.players.models import Identity
from simulator import physics
from simulator.games import playing, solo
from simulator.games.models import Game
from simulator.games.table import Move, Table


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
    return playing.create(match, replace(solo.OPENING, rules=rules), seats, set_out(coins))


def again(game: Game, owner: Identity) -> Game:
    """A new practice game from where that one began."""
    if game.match.kind != Kind.PRACTICE:
        raise RefusedError("mode", _("Only a practice board can be set up again."))
    if game.start is None:
        return playing.start(playing.Choice(Kind.PRACTICE), owner)
    return practise(game.opening.coins, owner, game.match.state.rules)


def set_out(coins: physics.Coins) -> Game:
    """An unsaved game that begins with these coins."""
    return Game(start=msgspec.to_builtins(Table(coins)))


@transaction.atomic
def play(game: Game, uuid: UUID, seq: int, move: Move) -> Game:
    """As `playing.play`, with what follows by itself on a board for one."""
    game = playing.play(game, uuid, seq, move, by=game.match.owner)
    if step := solo.follow_up(game.match.state, game.table, game.opening):
        playing.append(game, step, uuid4(), log.Author())
        game.save(update_fields=["snapshot", "strikes"])
    return game
