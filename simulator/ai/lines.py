"""The geometry of a planned shot, compiled.

A rebound keeps the speed along the frame and only a share of the speed across it. So a disc
reaches a point by way of the frame if it is sent straight at the point's image: its reflection,
pushed further out by that share. A *side* is -1 or 1 for the frame at that end of an axis, and
0 for no rebound.
"""

import math

import numpy as np
from numpy.typing import NDArray

from simulator.physics.compiling import inlined
from simulator.physics.geometry import (
    COIN_RADIUS,
    FRAME,
    FRAME_RESTITUTION,
    POCKET_RADIUS,
    STRIKER_RADIUS,
    STRIKER_Y,
)

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

#: Between the centres of the striker and a coin when they touch.
CONTACT = STRIKER_RADIUS + COIN_RADIUS
#: The cosine of the thinnest cut worth planning.
THINNEST = 0.12


@inlined
def image(at: float, side: int, radius: float) -> float:
    """One coordinate of where to aim, to reach `at` off that side."""
    if side == 0:
        return at
    limit = side * (FRAME - radius)
    return limit + (limit - at) / FRAME_RESTITUTION


@inlined
def is_clear(
    centres: Floats, gone: Flags, skip: int, x: float, y: float, dx: float, dy: float, radius: float
) -> bool:
    """Whether a disc sent from (x, y) to the image at (x + dx, y + dy) meets no coin but `skip`."""
    limit, touch = FRAME - radius, (radius + COIN_RADIUS) ** 2
    left = 1.0
    for _ in range(3):
        to_side = (math.copysign(limit, dx) - x) / dx if dx else 2.0
        to_end = (math.copysign(limit, dy) - y) / dy if dy else 2.0
        leg = min(left, to_side, to_end)
        scale = 1.0 / (dx * dx + dy * dy)
        for other in range(len(centres)):
            ox, oy = centres[other, 0] - x, centres[other, 1] - y
            along = min((ox * dx + oy * dy) * scale, leg)
            near = (ox - along * dx) ** 2 + (oy - along * dy) ** 2 < touch
            if near and along > 0 and other != skip and not gone[other]:
                return False
        if leg == left:
            break
        x, y, left = x + leg * dx, y + leg * dy, left - leg
        if leg == to_side:
            dx *= -FRAME_RESTITUTION
        else:
            dy *= -FRAME_RESTITUTION
    return True


@inlined
def ghost(x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    """Where the striker must be, to send the coin at (x, y) along (dx, dy)."""
    back = CONTACT / (math.sqrt(dx * dx + dy * dy) + 1e-9)
    return x - back * dx, y - back * dy


@inlined
def fits(x: float, y: float) -> bool:
    """Whether the striker can be there at all."""
    return bool(max(abs(x), abs(y)) <= FRAME - STRIKER_RADIUS)


@inlined
def aim(start: float, x: float, y: float, side: int, end: int) -> tuple[float, float]:
    """From the striker at `start` on its line to the image of (x, y)."""
    return image(x, side, STRIKER_RADIUS) - start, image(y, end, STRIKER_RADIUS) - STRIKER_Y


@inlined
def margin(ax: float, ay: float, side: int, end: int, dx: float, dy: float) -> float:
    """The error in degrees that a shot forgives, or 0 if the cut is too thin.

    The striker is aimed along (ax, ay), and the coin has (dx, dy) to run. An error of e radians
    moves the striker sideways by e × its run, which turns the coin by that over CONTACT × the
    cosine of the cut. The pocket forgives its radius over the coin's run.
    """
    if side:
        ax *= -FRAME_RESTITUTION
    if end:
        ay *= -FRAME_RESTITUTION
    strikers_run, coins_run = math.sqrt(ax * ax + ay * ay), math.sqrt(dx * dx + dy * dy)
    cut = (ax * dx + ay * dy) / (strikers_run * coins_run + 1e-9)
    if cut < THINNEST:
        return 0.0
    # However short the runs, the striker still has to meet the coin.
    forgiven = POCKET_RADIUS / (coins_run + POCKET_RADIUS) * CONTACT * cut
    return math.degrees(forgiven / (strikers_run + CONTACT))
