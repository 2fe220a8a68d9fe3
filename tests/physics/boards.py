"""Seeded positions and strikes, and a reader of paths that shares no code with the engine."""

import math
import random

import numpy as np

from scoring.laws import Piece, RefusedError
from simulator import physics
from simulator.physics import Coin, Strike
from simulator.physics.geometry import DECELERATION, MAX_SPEED


def white(x, y):
    return Coin(Piece.WHITE, x, y)


def scattered(dice, count, xs=(-354.5, 354.5), ys=(-354.5, 354.5)):
    coins = ()
    while len(coins) < count:
        more = (*coins, Coin(dice.choice(list(Piece)), dice.uniform(*xs), dice.uniform(*ys)))
        try:
            physics.check_coins(more)
        except RefusedError:
            continue
        coins = more
    return coins


def aimed(dice, coins, slowest=300):
    """A strike from a free spot towards one of the coins, anywhere from full to a thin cut."""
    x = dice.uniform(*dice.choice(physics.striker_spots(coins, "classic")))
    coin = dice.choice(coins)
    dx, dy = coin.x - x, coin.y + 252.6
    angle = math.atan2(dy, dx) + dice.uniform(-1, 1) * math.asin(min(36.15 / math.hypot(dx, dy), 1))
    return Strike(x, math.degrees(angle), dice.uniform(slowest, MAX_SPEED))


def awkward(seed):
    """By turns: a break, an open board, a crowded corner, and coins in exact contact."""
    dice = random.Random(seed)
    match seed % 5:
        case 0:
            coins = physics.rosette()
        case 1:
            coins = scattered(dice, dice.randint(1, 19))
        case 2:
            coins = scattered(dice, 12, (190, 354.5), (190, 354.5))
        case 3:
            coins = tuple(white(c.x * 31 / 31.2, c.y * 31 / 31.2) for c in physics.rosette())
        case 4:
            coins = tuple(white(31 * (n % 3), 354.5 - 31 * (n // 3)) for n in range(18))
    return coins, aimed(dice, coins)


def follow(path, times):
    """The positions and velocities of a disc at these times: NaN once it has fallen."""
    segments = np.array(path["segments"])
    current = segments[np.maximum(np.searchsorted(segments[:, 0], times, "right") - 1, 0)]
    start, place, velocity = current[:, :1], current[:, 1:3], current[:, 3:]
    speed = np.maximum(np.linalg.norm(velocity, axis=1, keepdims=True), 1e-300)
    time = np.clip(times[:, None] - start, 0, speed / DECELERATION)
    place = place + velocity * time * (1 - DECELERATION * time / speed / 2)
    velocity = velocity * (1 - DECELERATION * time / speed) * (times[:, None] >= start)
    if path["pocket"]:
        place[times > path["pocket"][0]] = velocity[times > path["pocket"][0]] = np.nan
    return place, velocity


def film(coins, shot, times):
    """[disc, time, x or y] of positions and of velocities. The striker is the last disc."""
    places = np.zeros((len(coins) + 1, len(times), 2))
    velocities = np.zeros_like(places)
    for index, coin in enumerate(coins):
        places[index] = coin.x, coin.y
    for path in shot.motion["paths"]:
        index = -1 if path["coin"] is None else path["coin"]
        places[index], velocities[index] = follow(path, times)
    return places, velocities
