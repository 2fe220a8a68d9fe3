"""Coins where they lie, and the strike that moves them."""

from dataclasses import dataclass
from math import sqrt

from scoring.laws import Piece
from simulator.physics.geometry import COIN_RADIUS, GAP


@dataclass(frozen=True, slots=True)
class Coin:
    kind: Piece
    x: float
    y: float


@dataclass(frozen=True, slots=True)
class Strike:
    """As its player sees it from their own seat."""

    #: Where the striker stands on its line.
    x: float
    #: Degrees anticlockwise from +x, so that 90 is straight ahead.
    angle: float
    speed: float


Coins = tuple[Coin, ...]


def turned(coins: Coins) -> Coins:
    """The coins as seen from the opposite seat. Turning twice gives back the same bits."""
    return tuple(Coin(coin.kind, 0.0 - coin.x, 0.0 - coin.y) for coin in coins)


def rosette() -> Coins:
    """The coins set for the break (Law 41): the queen first, and the stem of the white Y down."""
    pitch = 2 * COIN_RADIUS + GAP
    across, up = pitch * sqrt(3) / 2, pitch / 2
    ring = [(0.0, -pitch), (across, -up), (across, up), (0.0, pitch), (-across, up), (-across, -up)]
    inner, outer = [], []
    for index, (x, y) in enumerate(ring):
        next_x, next_y = ring[(index + 1) % len(ring)]
        inner.append(Coin(Piece.BLACK if index % 2 else Piece.WHITE, x, y))
        outer += [Coin(Piece.WHITE, 2 * x, 2 * y), Coin(Piece.BLACK, x + next_x, y + next_y)]
    return (Coin(Piece.QUEEN, 0.0, 0.0), *inner, *outer)
