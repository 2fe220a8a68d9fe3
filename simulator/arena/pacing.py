"""How long a browser takes to show a move. A live match waits that long, so nobody falls behind.

The times are those of board.js and sitting.js.
"""

from datetime import timedelta

from simulator.games import scene
from simulator.games.models import Game

#: For the page to open before the break.
BEFORE_THE_BREAK = timedelta(seconds=3)

AIMING = 1.1
LAST_COIN_DROPS = 0.42
#: Coins glide back, and there is a pause to read why.
PUTTING_BACK = 0.6 + 1.2
BOARDS_RESULT = 3.0
#: Lets a browser that was held up make good the delay.
SLACK = 0.3


def time_to_watch(game: Game, since: int) -> timedelta:
    return timedelta(seconds=SLACK + sum(map(_seconds, scene.update(game, since).moves)))


def _seconds(move: scene.Move) -> float:
    seconds = AIMING + move.motion["duration"] + LAST_COIN_DROPS if move.motion else 0
    if move.call.centre or not move.motion:
        seconds += PUTTING_BACK
    if move.scene.board_to is not None:
        seconds += BOARDS_RESULT
    return seconds
