"""Scattering a board, and having the computer show that it can be cleared."""

from dataclasses import dataclass
from math import dist
from random import Random
from statistics import median_high

from scoring.laws import Piece
from simulator import ai, physics
from simulator.games import solo
from simulator.games.table import Table
from simulator.physics import Coin, Coins, Strike
from simulator.physics.geometry import COIN_RADIUS

PIECES = (Piece.QUEEN, *[Piece.WHITE, Piece.BLACK] * 4)
#: Coins lie ahead of the striker's line, and clear of the frame and the pockets.
REACH, NEAREST = 310.0, -190.0
APART = 3 * COIN_RADIUS
#: How often Hard plays a board to set its par.
RUNS = 7


@dataclass(frozen=True, slots=True)
class Played:
    """A strike and what it left, which stays true whatever becomes of the physics."""

    #: Null where the board was set up again.
    strike: Strike | None
    table: Table
    physics: int | None


@dataclass(frozen=True, slots=True)
class Puzzle:
    coins: Coins
    par: int
    #: The best of Hard's runs.
    proof: tuple[Played, ...]


def generate(dice: Random) -> Puzzle:
    """A board that Hard cleared in every run, wobble and all. Par is its median."""
    while True:
        coins = scatter(dice)
        runs = [clear(coins, dice) for _run in range(RUNS)]
        if all(runs):
            par = median_high(run[-1].table.strikes for run in runs)
            return Puzzle(coins, par, min(runs, key=lambda run: run[-1].table.strikes))


def scatter(dice: Random) -> Coins:
    coins: list[Coin] = []
    while len(coins) < len(PIECES):
        spot = round(dice.uniform(-REACH, REACH), 1), round(dice.uniform(NEAREST, REACH), 1)
        if all(dist(spot, (coin.x, coin.y)) >= APART for coin in coins):
            coins.append(Coin(PIECES[len(coins)], *spot))
    return tuple(coins)


def clear(coins: Coins, dice: Random) -> tuple[Played, ...]:
    """One attempt by Hard, ruled on as a person's is. Empty if it failed."""
    state, table, run = solo.DAILY, Table(coins), []
    while not state.over and physics.striker_spots(table.coins, solo.RULES):
        strike = ai.challenge_strike(ai.Level.HARD, table.coins, dice.getrandbits(64))
        step = solo.make(strike, state, table)
        state, table = step.state, step.table
        run.append(Played(strike, table, physics.VERSION))
    return () if table.coins else tuple(run)
