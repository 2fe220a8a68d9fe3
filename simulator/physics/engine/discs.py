"""One disc against another."""

from math import sqrt

from simulator.physics.compiling import inlined
from simulator.physics.engine.board import NEVER, STRIKER_ROW, Board
from simulator.physics.engine.sliding import distance_to_circle, is_moving, launch, time_to_slide
from simulator.physics.geometry import COIN_MASS, DECELERATION, DISC_RESTITUTION, STRIKER_MASS

#: Discs always part this fast, in mm/s. Otherwise one that leans on another hits it endlessly.
MIN_SEPARATION = 1.0
#: The search for a contact aims this far past it, so as to arrive in a finite number of steps.
OVERSHOOT = 1e-9


@inlined
def time_to_contact(board: Board, one: int, other: int, horizon: float) -> float:
    """How long until two discs meet. An answer of `horizon` or more means not before then."""
    if not is_moving(board, other):
        return _time_to_resting(board, one, other)
    if not is_moving(board, one):
        return _time_to_resting(board, other, one)
    return _time_to_moving(board, one, other, horizon)


@inlined
def _time_to_resting(board: Board, mover: int, resting: int) -> float:
    distance = distance_to_circle(
        board.x[resting] - board.x[mover],
        board.y[resting] - board.y[mover],
        board.heading_x[mover],
        board.heading_y[mover],
        board.radius[mover] + board.radius[resting],
    )
    return time_to_slide(board.speed[mover], distance)


@inlined
def _time_to_moving(board: Board, one: int, other: int, horizon: float) -> float:
    """Solve |p + vt + at²/2| = R, where p, v and a are one disc's relative to the other's.

    That is a quartic. But the distance between the centres is never less than its part along n,
    their present line, and n·(p + vt + at²/2) = R is only a quadratic. The discs cannot meet
    before its root, so go there and ask again. This closes in as fast as Newton's method does,
    and cannot step over a contact.
    """
    touching = board.radius[one] + board.radius[other]
    x, y = board.x[other] - board.x[one], board.y[other] - board.y[one]
    velocity_x, velocity_y = _relative_velocity(board, one, other)
    acceleration_x = DECELERATION * (board.heading_x[one] - board.heading_x[other])
    acceleration_y = DECELERATION * (board.heading_y[one] - board.heading_y[other])
    time = 0.0
    while time < horizon:
        # The gap, and the speed and acceleration that close it, are all scaled by `apart`.
        apart = sqrt(x * x + y * y)
        closing = -(x * velocity_x + y * velocity_y)
        if apart <= touching and closing > 0:
            return time
        gap = (max(apart - touching, 0.0) + OVERSHOOT) * apart
        pressing = -(x * acceleration_x + y * acceleration_y)
        wait = _time_to_close(gap, closing, pressing)
        time += wait
        x += (velocity_x + 0.5 * acceleration_x * wait) * wait
        y += (velocity_y + 0.5 * acceleration_y * wait) * wait
        velocity_x += acceleration_x * wait
        velocity_y += acceleration_y * wait
    return NEVER


@inlined
def _time_to_close(gap: float, speed: float, acceleration: float) -> float:
    """The first root of gap = vt + at²/2, in whichever form loses no digits, or `NEVER`."""
    arrival_squared = speed * speed + 2 * acceleration * gap
    if arrival_squared <= 0 or max(speed, acceleration) <= 0:
        return NEVER
    arrival = sqrt(arrival_squared)
    return 2 * gap / (speed + arrival) if speed > 0 else (arrival - speed) / acceleration


@inlined
def _relative_velocity(board: Board, one: int, other: int) -> tuple[float, float]:
    return (
        board.speed[other] * board.heading_x[other] - board.speed[one] * board.heading_x[one],
        board.speed[other] * board.heading_y[other] - board.speed[one] * board.heading_y[one],
    )


@inlined
def collide(board: Board, one: int, other: int) -> float:
    """Part two touching discs along their line of centres. Returns the speed of the impact.

    Closing at u, they part at eu. Each takes the share of that change, (1 + e)u, which the
    other has of their joint mass, so momentum is kept.
    """
    x, y = board.x[other] - board.x[one], board.y[other] - board.y[one]
    apart = sqrt(x * x + y * y)
    normal_x, normal_y = x / apart, y / apart
    velocity_x, velocity_y = _relative_velocity(board, one, other)
    closing: float = -(normal_x * velocity_x + normal_y * velocity_y)
    change = closing + max(DISC_RESTITUTION * closing, MIN_SEPARATION)
    per_gram = change / (_mass(one) + _mass(other))
    _push(board, one, -per_gram * _mass(other), normal_x, normal_y)
    _push(board, other, per_gram * _mass(one), normal_x, normal_y)
    board.touched = True
    return max(closing, 0.0)


@inlined
def _mass(disc: int) -> float:
    return STRIKER_MASS if disc == STRIKER_ROW else COIN_MASS


@inlined
def _push(board: Board, disc: int, speed: float, normal_x: float, normal_y: float) -> None:
    launch(
        board,
        disc,
        board.speed[disc] * board.heading_x[disc] + speed * normal_x,
        board.speed[disc] * board.heading_y[disc] + speed * normal_y,
    )
