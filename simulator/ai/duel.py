"""Whole boards, played out by the computer, to measure its levels.

There is no match, log or wording here. Play on the site goes through `simulator.games.table`.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Self

from scoring import laws
from scoring.laws import ICF, Colour, Piece, Position, Result, Ruling
from simulator import physics
from simulator.ai import Level, choose_strike, place_due
from simulator.physics import Coin, Coins, Strike, placing

#: Two beginners need about a third of this.
MOST_STRIKES = 600


@dataclass(frozen=True, slots=True)
class Board:
    """A board in play. The coins are in the board's frame."""

    rules: str
    #: The colour that sits at the bottom.
    bottom: Colour
    coins: Coins
    position: Position
    result: Result | None = None

    @classmethod
    def set_up(cls, rules: str, top_breaks: bool = False) -> Self:
        # Under classic the colours stay in their seats; otherwise white goes with the break.
        bottom = Colour.BLACK if top_breaks and rules != "classic" else Colour.WHITE
        breaker = bottom.other if top_breaks else bottom
        return cls(rules, bottom, physics.rosette(), Position(turn=breaker, broken=False))

    @property
    def top_to_play(self) -> bool:
        return self.position.turn is not self.bottom

    def seen_by(self, colour: Colour) -> Coins:
        return self.coins if colour is self.bottom else physics.turned(self.coins)

    def struck(self, strike: Strike) -> tuple[Self, Ruling]:
        """The board after a strike, with all put back but the men that a player must place."""
        top = self.top_to_play
        physics.check_strike(self.coins, strike, self.rules, top)
        shot = physics.simulate(self.coins, strike, top)
        ruling = laws.rule(self.position, shot.stroke, ICF, self.rules)
        coins = placing.put_back(shot.coins, ruling, self.rules, top)
        return replace(self, coins=coins, position=ruling.after, result=ruling.result), ruling

    def with_due(self, colour: Colour, placer: Level, seed: int) -> Self:
        """The board once the other side has placed one man of this colour, if there is room."""
        if not placing.due_spots(self.coins):
            if self.position.men[colour] == 1:  # It cannot wait, so it goes as near as it can.
                to_centre = Ruling(self.position, (), centre=(Piece(colour),))
                return replace(self, coins=placing.put_back(self.coins, to_centre, self.rules))
            ruling = laws.rule(self.position, laws.NoRoom(colour), ICF, self.rules)
            return replace(self, position=ruling.after, result=ruling.result)
        x, y = place_due(placer, self.seen_by(colour.other), colour, self.position, seed)
        due: Coins = (Coin(Piece(colour), x, y),)
        if colour is self.bottom:
            due = physics.turned(due)
        return replace(self, coins=self.coins + due)


def play_board(
    levels: tuple[Level, Level], rules: str, seed: int, number: int, most: int = MOST_STRIKES
) -> int:
    """Play board `number` of a series, and say which of the two levels won it: 0 or 1.

    The first level sits at the bottom and breaks the even boards. A board that stalls goes to
    the side with fewer men left or, if they are level, to the side that did not break.
    """
    dice = Random(f"{seed}/{number}")
    board = Board.set_up(rules, top_breaks=number % 2 == 1)
    breaker = board.position.turn
    seats = laws.ByColour.of(board.bottom, 0, 1)
    for _ in range(most):
        mover = board.position.turn
        coins = board.seen_by(mover)
        if not physics.striker_spots(coins, rules):
            break
        level = levels[seats[mover]]
        strike = choose_strike(level, coins, board.position, rules, ICF, dice.getrandbits(32))
        board, ruling = board.struck(strike)
        for colour in (mover, mover.other):
            for _ in range(ruling.place[colour]):
                if not board.result:
                    placer = levels[seats[colour.other]]
                    board = board.with_due(colour, placer, dice.getrandbits(32))
        if board.result:
            return seats[board.result.winner]
    return seats[min((breaker.other, breaker), key=lambda side: board.position.men[side])]


def play_series(
    levels: tuple[Level, Level], rules: str, seed: int, boards: int, threads: int = 1
) -> Iterator[int]:
    """The winner of each board in turn. A board has its own dice, so threads change nothing."""
    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(partial(play_board, levels, rules, seed), range(boards))
