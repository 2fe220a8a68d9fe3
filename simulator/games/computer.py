"""The computer at the table: its move, and whole boards between two levels, with no database."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random

from scoring.laws.match import Match
from simulator import ai, physics
from simulator.games import moves

#: By side.
Levels = tuple[ai.Level, ai.Level]

#: Two beginners need about a third of this.
MOST_STRIKES = 600


def choose_move(level: ai.Level, state: Match, table: moves.BoardState, seed: int) -> moves.Move:
    """A strike for the side to act, or a spot for the man that it has to place."""
    assert state.play
    position, top = state.play.position, moves.side_to_act(state, table) == 1
    coins = physics.turned(table.coins) if top else table.coins
    if table.to_place:
        x, y = ai.place_due(level, coins, table.to_place[0], position, seed)
        return moves.PlaceMan(-x, -y) if top else moves.PlaceMan(x, y)
    return ai.choose_strike(level, coins, position, state.rules, state.options, seed)


def board_steps(levels: Levels, state: Match, seed: int) -> Iterator[moves.BoardStep]:
    """A match's first board, step for step as the site would log it for a game with this seed."""
    table, seq = moves.BoardState(), 0
    while (side := moves.side_to_act(state, table)) is not None:
        step = moves.make(choose_move(levels[side], state, table, seed ^ seq), state, table)
        steps = [step, *moves.follow_ups(step, Random(seed + seq + 1))]
        yield from steps
        state, table, seq = steps[-1].state, steps[-1].table, seq + len(steps)


def play_board(levels: Levels, rules: str, seed: int, number: int, most: int = MOST_STRIKES) -> int:
    """Play board `number` of a series, and say which of the two levels won it: 0 or 1.

    The first level sits at the bottom and breaks the even boards. A board that stalls goes to
    the side with fewer men left or, if they are level, to the side that did not break.
    """
    breaker = number % 2
    start = replace(moves.opening(rules), first_break=breaker)
    for step in board_steps(levels, start, Random(f"{seed}/{number}").getrandbits(31)):
        state, play = step.state, step.state.play
        if step.table.strikes >= most and play and not (play.ended or step.table.finished):
            men = play.position.men
            return min(
                (1 - breaker, breaker),
                key=lambda side: men[state.colour_of(state.seat_of(side), play)],
            )
    return state.game.boards[0].result.winner


def play_series(
    levels: Levels, rules: str, seed: int, boards: int, threads: int = 1
) -> Iterator[int]:
    """The winner of each board in turn. A board has its own dice, so threads change nothing."""
    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(partial(play_board, levels, rules, seed), range(boards))
