"""A disc against the frame."""

from simulator.physics.compiling import inlined
from simulator.physics.engine.board import NEVER, Board
from simulator.physics.engine.sliding import launch
from simulator.physics.geometry import FRAME, FRAME_RESTITUTION

#: The left or right side, and the top or bottom.
SIDE, END = range(2)


@inlined
def ahead(board: Board, disc: int) -> tuple[float, int]:
    """How far the disc would slide to meet the frame, and whether at a `SIDE` or an `END`."""
    limit = FRAME - board.radius[disc]
    to_side = _distance(board.x[disc], board.heading_x[disc], limit)
    to_end = _distance(board.y[disc], board.heading_y[disc], limit)
    return min(to_side, to_end), SIDE if to_side <= to_end else END


@inlined
def _distance(position: float, heading: float, limit: float) -> float:
    if heading == 0:
        return NEVER
    return max(((limit if heading > 0 else -limit) - position) / heading, 0.0)


@inlined
def rebound(board: Board, disc: int, where: int) -> float:
    """Reverse and damp the velocity across the frame. Returns the speed of the impact."""
    velocity_x = board.speed[disc] * board.heading_x[disc]
    velocity_y = board.speed[disc] * board.heading_y[disc]
    keep_x, keep_y = (-FRAME_RESTITUTION, 1.0) if where == SIDE else (1.0, -FRAME_RESTITUTION)
    launch(board, disc, keep_x * velocity_x, keep_y * velocity_y)
    return float(abs(velocity_x if where == SIDE else velocity_y))
