"""A disc against a pocket: it drops once its centre is over the hole, however fast it goes."""

from simulator.physics.compiling import inlined
from simulator.physics.engine.board import NEVER, Board
from simulator.physics.engine.sliding import distance_to_circle, halt
from simulator.physics.geometry import POCKET_OFFSET, POCKET_RADIUS

#: No part of a pocket is nearer than this to either of the board's axes.
MOUTH = POCKET_OFFSET - POCKET_RADIUS


@inlined
def ahead(board: Board, disc: int, run: float) -> tuple[float, int]:
    """The distance to a pocket on the disc's straight run (or `NEVER`), and which pocket it is.

    A run can cross only the pockets of the quarters where it starts and ends.
    """
    x, y = board.x[disc], board.y[disc]
    end_x, end_y = x + run * board.heading_x[disc], y + run * board.heading_y[disc]
    if min(max(abs(x), abs(end_x)), max(abs(y), abs(end_y))) < MOUTH:
        return NEVER, 0
    near = _towards(board, disc, x > 0, y > 0)
    return near if near[0] < NEVER else _towards(board, disc, end_x > 0, end_y > 0)


@inlined
def _towards(board: Board, disc: int, right: bool, top: bool) -> tuple[float, int]:
    distance = distance_to_circle(
        (POCKET_OFFSET if right else -POCKET_OFFSET) - board.x[disc],
        (POCKET_OFFSET if top else -POCKET_OFFSET) - board.y[disc],
        board.heading_x[disc],
        board.heading_y[disc],
        POCKET_RADIUS,
    )
    return distance, 2 * top + right


@inlined
def drop(board: Board, disc: int, pocket: int) -> float:
    """Take the disc off the board. Returns the speed at which it fell."""
    speed: float = board.speed[disc]
    halt(board, disc)
    board.pocket[disc] = pocket
    return speed
