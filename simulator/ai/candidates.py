"""Strikes worth trying: planned shots, hunches, and small changes to good ones."""

import math

import numpy as np

from simulator.ai import lines
from simulator.ai.levels import Style
from simulator.ai.lines import Flags, Floats
from simulator.ai.stance import ANGLE, REACH, SOFTEST, SPEED, Stance, X
from simulator.physics.compiling import compiled, inlined
from simulator.physics.geometry import (
    COIN_RADIUS,
    DECELERATION,
    FRAME_RESTITUTION,
    MAX_SPEED,
    POCKETS,
    STRIKER_MAX_X,
    STRIKER_RADIUS,
    STRIKER_Y,
)

#: Places on the striker's line from which each shot is planned.
STANDS = 13
#: What is left of a plan's promise when a coin lies between the target and the pocket. That
#: coin may be knocked in instead.
BLOCKED = 0.15
#: About how much faster than the striker a coin leaves, when hit full.
KICK = 1.35
#: A plan is a strike at the least speed that will do, and then its promise.
PROMISE = 4

#: A coin's ways to a pocket: the pocket, then the side and the end that it rebounds from.
WAYS = np.array(
    [(x, y, side, end) for x, y in POCKETS for side in (0, -np.sign(x)) for end in (0, -np.sign(y))]
)
#: The striker's ways to a coin: the side and the end that it rebounds from.
ROUTES = np.array([(side, end) for side in (-1, 0, 1) for end in (-1, 0, 1)])


@compiled
def _plans(
    centres: Floats, targets: Flags, stands: Floats, rebounds: int, backwards: bool
) -> Floats:
    """Every cut of a target towards a pocket that the striker has a clear way to."""
    plans = np.empty((len(centres) * len(WAYS) * len(ROUTES) * len(stands), PROMISE + 1))
    gone = np.zeros(len(centres), np.bool_)
    found = 0
    for coin in range(len(centres)):
        x, y = centres[coin, 0], centres[coin, 1]
        for way in WAYS:
            dx = lines.image(way[0], int(way[2]), COIN_RADIUS) - x
            dy = lines.image(way[1], int(way[3]), COIN_RADIUS) - y
            gx, gy = lines.ghost(x, y, dx, dy)
            if not (targets[coin] and lines.fits(gx, gy)):
                continue
            clear = lines.is_clear(centres, gone, coin, x, y, dx, dy, COIN_RADIUS)
            for route in range(len(ROUTES)):
                side, end = ROUTES[route, 0], ROUTES[route, 1]
                if abs(way[2]) + abs(way[3]) + abs(side) + abs(end) > rebounds:
                    continue
                for stand in stands:
                    ax, ay = lines.aim(stand, gx, gy, side, end)
                    margin = lines.margin(ax, ay, side, end, dx, dy)
                    if margin == 0 or (ay <= 0 and not backwards):
                        continue
                    if lines.is_clear(
                        centres, gone, coin, stand, STRIKER_Y, ax, ay, STRIKER_RADIUS
                    ):
                        plans[found, X] = stand
                        plans[found, ANGLE] = math.degrees(math.atan2(ay, ax))
                        plans[found, SPEED] = _least_speed(ax, ay, side, end, dx, dy)
                        plans[found, REACH] = math.hypot(ax, ay)
                        plans[found, PROMISE] = margin if clear else margin * BLOCKED
                        found += 1
    return plans[:found]


@inlined
def _least_speed(ax: float, ay: float, side: int, end: int, dx: float, dy: float) -> float:
    """Roughly the speed that gets the coin to the pocket, from v² = 2 × deceleration × run."""
    bx = -FRAME_RESTITUTION * ax if side else ax
    by = -FRAME_RESTITUTION * ay if end else ay
    strikers_run, coins_run = math.hypot(ax, ay), math.hypot(dx, dy)
    passed_on = KICK * (bx * dx + by * dy) / (strikers_run * coins_run)
    return math.sqrt(2 * DECELERATION * (strikers_run + coins_run / passed_on**2))


def first_tries(
    centres: Floats,
    targets: Flags,
    stance: Stance,
    style: Style,
    count: int,
    dice: np.random.Generator,
) -> Floats:
    """`count` strikes: plans, drawn the oftener the more they forgive, and hunches."""
    stands = np.unique(stance.nearest(np.linspace(-STRIKER_MAX_X, STRIKER_MAX_X, STANDS)))
    plans = _plans(centres, targets, stands, style.rebounds, stance.backwards)
    if not len(plans):
        return _hunches(centres[targets], stance, count, dice)
    planned = count - int(count * style.hunches)
    promise = plans[:, PROMISE]
    strikes = plans[dice.choice(len(plans), planned, p=promise / promise.sum()), :PROMISE]
    least = np.minimum(1.1 * strikes[:, SPEED], MAX_SPEED)
    strikes[:, SPEED] = least + (MAX_SPEED - least) * dice.random(planned) ** style.touch
    _slide(strikes, dice.uniform(-1, 1, planned) * STRIKER_MAX_X / STANDS, stance)
    return np.concatenate([strikes, _hunches(centres[targets], stance, count - planned, dice)])


def _hunches(targets: Floats, stance: Stance, count: int, dice: np.random.Generator) -> Floats:
    """Strikes with no plan: half at some part of a target, half anywhere at all.

    They find what the plans leave out: cannons, glances, ways into a cluster and safe nudges.
    """
    x = stance.nearest(dice.uniform(-STRIKER_MAX_X, STRIKER_MAX_X, count))
    target = targets[dice.integers(len(targets), size=count)]
    dx, dy = target[:, 0] - x, target[:, 1] - STRIKER_Y
    reach = np.hypot(dx, dy)
    at_target = np.degrees(np.arctan2(dy, dx) + dice.uniform(-1, 1, count) * lines.CONTACT / reach)
    anywhere = dice.uniform(0, 360 if stance.backwards else 180, count)
    aimed = (dice.random(count) < 0.5) & (stance.backwards | (dy > 0))
    speed = MAX_SPEED * (1 - 0.9 * dice.random(count) ** 2)
    return np.column_stack([x, np.where(aimed, at_target, anywhere), speed, reach])


def variations(leaders: Floats, stance: Stance, count: int, dice: np.random.Generator) -> Floats:
    """`count` strikes near the leaders, which come best first. Most changes are small."""
    strikes: Floats = leaders[(len(leaders) * dice.random(count) ** 2).astype(int)]
    size = np.exp(dice.uniform(math.log(0.1), 0, (3, count))) * dice.standard_normal((3, count))
    _slide(strikes, 40 * size[X], stance)
    strikes[:, ANGLE] += 1.0 * size[ANGLE]
    strikes[:, SPEED] = np.clip(strikes[:, SPEED] * (1 + 0.3 * size[SPEED]), SOFTEST, MAX_SPEED)
    return strikes


def _slide(strikes: Floats, by: Floats, stance: Stance) -> None:
    """Move each striker along its line, and turn it to keep looking at the same point."""
    x = stance.nearest(strikes[:, X] + by)
    angle = np.radians(strikes[:, ANGLE])
    dx = strikes[:, X] + strikes[:, REACH] * np.cos(angle) - x
    dy = strikes[:, REACH] * np.sin(angle)
    strikes[:, X] = x
    strikes[:, ANGLE] = np.degrees(np.arctan2(dy, dx))
    strikes[:, REACH] = np.hypot(dx, dy)
