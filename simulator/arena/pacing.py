"""A live match waits for as long as a browser takes to show each move, so nobody falls behind."""

from datetime import timedelta

from simulator.games import pacing, scene
from simulator.games.models import Game

#: For the page to open before the break.
BEFORE_THE_BREAK = timedelta(seconds=3)


def time_to_watch(game: Game, since: int) -> timedelta:
    return sum(map(_length, scene.update(game, since).moves), timedelta())


def _length(move: scene.Move) -> timedelta:
    if move.motion is None:
        return pacing.showing(0, to_read=True)
    shown = pacing.AIMING + pacing.showing(move.motion["duration"], to_read=bool(move.call.centre))
    return shown if move.scene.board_to is None else shown + pacing.BETWEEN_BOARDS
