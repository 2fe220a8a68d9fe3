"""Which discs another might meet. Most pairs are ruled out here, several at a time.

The tests have no branches, so that the compiler can use vector instructions. They may let
through a pair that will not meet, but never rule out one that will.
"""

from simulator.physics.compiling import inlined
from simulator.physics.engine.board import ROWS, Board
from simulator.physics.geometry import DECELERATION, ON_BOARD, TOLERANCE

#: Longer than any disc slides, in seconds. It stands in for `NEVER`, which spoils arithmetic.
AGES = 1000.0

Vector = tuple[float, float]


@inlined
def shortlist(board: Board, disc: int, wait: float) -> int:
    """Put in `board.shortlist` the discs that this one might meet within `wait`, and count them."""
    x, y, radius = board.x[disc], board.y[disc], board.radius[disc] + TOLERANCE
    heading_x, heading_y, speed = board.heading_x[disc], board.heading_y[disc], board.speed[disc]
    now, wait = board.now, min(wait, AGES)
    for other in range(ROWS):
        horizon = min(wait, board.due[other] - now)
        offset = board.x[other] - x, board.y[other] - y
        velocity = (
            board.speed[other] * board.heading_x[other] - speed * heading_x,
            board.speed[other] * board.heading_y[other] - speed * heading_y,
        )
        acceleration = (
            DECELERATION * (heading_x - board.heading_x[other]),
            DECELERATION * (heading_y - board.heading_y[other]),
        )
        touching = radius + board.radius[other]
        board.is_near[other] = (
            (board.pocket[other] == ON_BOARD)
            & _comes_far_enough(offset, velocity, acceleration, touching, horizon)
            & _passes_close_enough(offset, velocity, acceleration, touching, horizon)
        )
    board.is_near[disc] = False
    count = 0
    for other in range(ROWS):
        board.shortlist[count] = other
        count += board.is_near[other]
    return count


@inlined
def _comes_far_enough(
    offset: Vector, velocity: Vector, acceleration: Vector, touching: float, horizon: float
) -> bool:
    """Whether the motion along the present line of centres can close the gap in time.

    In a time t it gains ut + at²/2, or less than ut/2 if it turns back. To spare a square root,
    lengths along the line are scaled by the distance between the centres, and compared squared.
    """
    apart_squared = _dot(offset, offset)
    closing, pressing = -_dot(offset, velocity), -_dot(offset, acceleration)
    left = apart_squared - horizon * max(closing + 0.5 * pressing * horizon, 0.5 * closing)
    return left * abs(left) < touching * touching * apart_squared


@inlined
def _passes_close_enough(
    offset: Vector, velocity: Vector, acceleration: Vector, touching: float, horizon: float
) -> bool:
    """Whether one disc's path, a parabola as the other sees it, can come within reach sideways.

    Over a time t the parabola strays from its chord by t²/8 of the acceleration across the chord.
    """
    chord = (
        velocity[0] + 0.5 * acceleration[0] * horizon,
        velocity[1] + 0.5 * acceleration[1] * horizon,
    )
    stray = 0.125 * horizon * horizon * abs(_cross(acceleration, chord))
    aside = abs(_cross(offset, chord)) - stray
    return aside * abs(aside) <= touching * touching * _dot(chord, chord)


@inlined
def _dot(one: Vector, other: Vector) -> float:
    return one[0] * other[0] + one[1] * other[1]


@inlined
def _cross(one: Vector, other: Vector) -> float:
    return one[0] * other[1] - one[1] * other[0]
