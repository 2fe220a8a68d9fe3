"""Many strikes on one position, for search. Importing this module imports numba.

Strikes are made from the bottom: give the top player `turned(coins)`. Nothing is checked here,
and the results are those of `simulate`, bit for bit.

From Python, `simulate_many` does it all, and holds the GIL for none of the work:

>>> from simulator.physics import rosette
>>> outcomes = simulate_many(positions(rosette()), np.array([[0, 90, 3000], [0, 270, 100]]))
>>> outcomes.touched.tolist(), outcomes.rest.shape, outcomes.pockets.shape
([True, False], (2, 20, 2), (2, 20))

Compiled code calls `play`, with a `workspace()` made in Python, one for each thread. It must be
decorated with `simulator.physics.compiling.compiled`, which keeps its cache fresh.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.physics.compiling import kernel
from simulator.physics.engine import loop
from simulator.physics.engine.board import STRIKER_ROW, Floats, Workspace, workspace
from simulator.physics.geometry import ON_BOARD, POCKETS
from simulator.physics.pieces import Coins

__all__ = ["ON_BOARD", "Outcomes", "Workspace", "play", "positions", "simulate_many", "workspace"]

#: The columns of an array of strikes.
X, ANGLE, SPEED = range(3)


class Outcomes(NamedTuple):
    """A row for each strike. In each, the discs are the coins in order and then the striker."""

    #: [strike, disc, x or y]: where each came to rest. One that fell is at its pocket's centre.
    rest: Floats
    #: [strike, disc]: an index into `geometry.POCKETS`, or `ON_BOARD`.
    pockets: NDArray[np.int8]
    #: [strike]: the striker touched a coin.
    touched: NDArray[np.bool_]


def positions(coins: Coins) -> Floats:
    """The coins as the engine takes them: a row of x and y for each."""
    return np.array([(coin.x, coin.y) for coin in coins], dtype=np.float64).reshape(-1, 2)


def simulate_many(coins: Floats, strikes: Floats) -> Outcomes:
    """Play each row of `strikes` (x, angle, speed) from the same position."""
    coins = np.ascontiguousarray(coins, dtype=np.float64)
    strikes = np.ascontiguousarray(strikes, dtype=np.float64)
    if coins.shape[1:] != (2,) or strikes.shape[1:] != (3,):
        raise ValueError("Coins are rows of x and y, and strikes are rows of x, angle and speed.")
    count, discs = len(strikes), len(coins) + 1
    outcomes = Outcomes(
        np.empty((count, discs, 2)), np.empty((count, discs), np.int8), np.empty(count, np.bool_)
    )
    _play_each(workspace(), coins, strikes, *outcomes)
    return outcomes


@kernel
def play(
    work: Workspace,
    coins: Floats,
    x: float,
    angle: float,
    speed: float,
    rest: Floats,
    pockets: NDArray[np.int8],
) -> bool:
    """Play one strike on `coins` (n rows of x, y), and say whether the striker touched any.

    Fills the first n + 1 rows of `rest` and `pockets` as in `Outcomes`: row n is the striker.
    """
    board = work[0]
    loop.begin(board, coins, x, angle, speed)
    while loop.unfinished(board):
        loop.step(board)
    for row in range(len(coins) + 1):
        disc = STRIKER_ROW if row == len(coins) else row + 1
        pockets[row] = board.pocket[disc]
        if board.pocket[disc] == ON_BOARD:
            rest[row, 0], rest[row, 1] = board.x[disc], board.y[disc]
        else:
            rest[row, 0], rest[row, 1] = POCKETS[board.pocket[disc]]
    return bool(board.touched)


@kernel
def _play_each(
    work: Workspace,
    coins: Floats,
    strikes: Floats,
    rest: Floats,
    pockets: NDArray[np.int8],
    touched: NDArray[np.bool_],
) -> None:
    for row in range(len(strikes)):
        x, angle, speed = strikes[row, X], strikes[row, ANGLE], strikes[row, SPEED]
        touched[row] = play(work, coins, x, angle, speed, rest[row], pockets[row])
