"""Motion between events: a straight line, at constant deceleration a."""

from math import sqrt

from simulator.physics.compiling import inlined
from simulator.physics.engine.board import NEVER, ROWS, Board
from simulator.physics.geometry import DECELERATION

RADIANS_PER_DEGREE = 0.017453292519943295


@inlined
def advance(board: Board, time: float) -> None:
    """Slide every disc on to `time`: s = (v₀ + v) t / 2."""
    elapsed = time - board.now
    board.now = time
    for disc in range(ROWS):
        speed = max(board.speed[disc] - DECELERATION * elapsed, 0.0)
        distance = 0.5 * (board.speed[disc] + speed) * elapsed
        board.x[disc] += board.heading_x[disc] * distance
        board.y[disc] += board.heading_y[disc] * distance
        board.speed[disc] = speed


@inlined
def is_moving(board: Board, disc: int) -> bool:
    return bool((board.heading_x[disc] != 0) | (board.heading_y[disc] != 0))


@inlined
def halt(board: Board, disc: int) -> None:
    board.moving -= is_moving(board, disc)
    board.speed[disc] = board.heading_x[disc] = board.heading_y[disc] = 0.0
    board.changes[disc] += 1


@inlined
def launch(board: Board, disc: int, velocity_x: float, velocity_y: float) -> None:
    """Set a disc on a new course."""
    halt(board, disc)
    speed = sqrt(velocity_x * velocity_x + velocity_y * velocity_y)
    if speed > 0:
        board.moving += 1
        board.speed[disc] = speed
        board.heading_x[disc] = velocity_x / speed
        board.heading_y[disc] = velocity_y / speed


@inlined
def stopping_distance(speed: float) -> float:
    """v² / 2a."""
    return speed * speed * (0.5 / DECELERATION)


@inlined
def time_to_slide(speed: float, distance: float) -> float:
    """The first root of s = vt − at²/2, or `NEVER` if the disc stops short."""
    arrival_squared = speed * speed - 2 * DECELERATION * distance
    if arrival_squared <= 0:
        return NEVER
    return 2 * distance / (speed + sqrt(arrival_squared))


@inlined
def distance_to_circle(
    offset_x: float, offset_y: float, heading_x: float, heading_y: float, radius: float
) -> float:
    """How far a point goes before it enters a circle whose centre is at that offset, or `NEVER`."""
    along = offset_x * heading_x + offset_y * heading_y
    aside = offset_x * heading_y - offset_y * heading_x
    half_chord_squared = radius * radius - aside * aside
    if min(along, half_chord_squared) <= 0:
        return NEVER
    return max(along - sqrt(half_chord_squared), 0.0)


@inlined
def heading(angle: float) -> tuple[float, float]:
    """The cosine and sine of an angle in degrees, by their series about the nearest right angle.

    Maths libraries differ in the last bit, and none makes a right angle exact.
    """
    angle %= 360.0
    quarters = int(angle / 90 + 0.5)
    radians = (angle - 90 * quarters) * RADIANS_PER_DEGREE
    squared = radians * radians
    cosine = sine = 1.0
    for power in range(16, 0, -2):
        cosine = 1 - cosine * squared * (1 / (power * (power - 1)))
        sine = 1 - sine * squared * (1 / (power * (power + 1)))
    sine *= radians
    if quarters & 1:
        cosine, sine = -sine, cosine
    return (-cosine, -sine) if quarters & 2 else (cosine, sine)
