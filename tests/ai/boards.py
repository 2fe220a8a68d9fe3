"""Small boards for the computer to play on."""

from scoring import laws
from scoring.laws import ICF, ByColour, Piece, Position, Queen
from scoring.laws.position import opened_by
from simulator import ai, physics
from simulator.physics import Coin

SITTER = (320, 320)


def board(white, black=((-100, 345),), queen=None, **state):
    """Coins and their position, with white to play. With no queen, black has covered her."""
    coins = [Coin(Piece.WHITE, *at) for at in white] + [Coin(Piece.BLACK, *at) for at in black]
    if queen:
        coins.append(Coin(Piece.QUEEN, *queen))
    men = ByColour(len(white), len(black))
    fate = state.pop("fate", Queen.BOARD if queen else Queen.BLACK)
    return tuple(coins), Position(men=men, opened=opened_by(men), queen=fate, **state)


def play(level, coins, position, rules="classic", seed=0):
    """The shot that the level plays, and the ruling on it."""
    strike = ai.choose_strike(level, coins, position, rules, ICF, seed)
    physics.check_strike(coins, strike, rules)
    shot = physics.simulate(coins, strike)
    return shot, laws.rule(position, shot.stroke, ICF, rules)
