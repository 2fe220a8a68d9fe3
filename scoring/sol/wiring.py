"""Finding the bracket in a knockout's matches.

SoL pairs each round afresh, so the tree shows only once the final has been drawn.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from scoring.draws import Result, bracket


@dataclass(frozen=True, slots=True)
class Wiring:
    #: The order of seeds that would have given this bracket.
    seats: list[int]
    nodes: dict[Result, bracket.Node]


def wire(rounds: Sequence[Sequence[Result]]) -> Wiring | None:
    """None unless each round is exactly the winners of the one before, down to a final."""
    if not rounds or len(rounds[-1]) != 1:
        return None
    columns = [list(rounds[-1])]
    for earlier in rounds[-2::-1]:
        won = {result.won_by: result for result in earlier}
        sides = [side for result in columns[0] for side in (result.a, result.b)]
        if None in sides or len(sides) != len(earlier) or set(sides) != won.keys():
            return None
        columns.insert(0, [won[side] for side in sides])
    _lift_bye(columns)
    lines = [side for result in columns[0] for side in (result.a, result.b)]
    count = len(lines) - lines.count(None)
    seeds = bracket.seeding(count)
    if [seed >= count for seed in seeds] != [line is None for line in lines]:
        return None
    seats = [line for _seed, line in sorted(zip(seeds, lines, strict=True)) if line]
    results = [result for column in columns for result in column]
    return Wiring(seats, dict(zip(results, bracket.knockout(count), strict=True)))


def _lift_bye(columns: list[list[Result]]) -> None:
    """Our brackets give a lone bye to the top line, so turn over each branch that leads to it."""
    at = next((index for index, result in enumerate(columns[0]) if result.b is None), 0)
    for level, column in enumerate(columns):
        column[:] = [column[index ^ (at >> level)] for index in range(len(column))]
