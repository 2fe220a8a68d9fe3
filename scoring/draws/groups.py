"""Into groups by seed, and out of them into a knockout."""

from collections.abc import Sequence

from scoring.draws.bracket import seeding
from scoring.draws.lookahead import cheapest
from scoring.draws.ranking import Row


def split(ids: Sequence[int], count: int) -> list[list[int]]:
    """Deal the seeds out like a snake: A, B, C, then C, B, A."""
    if not 1 <= count <= len(ids):
        raise ValueError(f"{len(ids)} entrants cannot make {count} groups.")
    groups: list[list[int]] = [[] for _ in range(count)]
    for index, entrant in enumerate(ids):
        lap, step = divmod(index, count)
        groups[-1 - step if lap % 2 else step].append(entrant)
    return groups


def qualifiers(tables: Sequence[Sequence[Row]], each: int) -> list[int]:
    """The first `each` of every table, as seeds for a knockout.

    The winners come first, in the order of their groups, then the runners-up, and so on. Each
    tier is arranged so that those from one group meet again as late as they can.
    """
    through = [table[:each] for table in tables]
    line_of = {seed: line for line, seed in enumerate(seeding(sum(map(len, through))))}
    taken: list[list[int]] = [[] for _ in through]
    seeds: list[int] = []
    for place in range(each):
        tier = [group for group, rows in enumerate(through) if place < len(rows)]
        lines = [line_of[len(seeds) + index] for index in range(len(tier))]
        costs = {
            (index, len(tier) + order): len(tier) ** 3 * closeness(line, taken[group], len(line_of))
            + (index - order) ** 2
            for index, line in enumerate(lines)
            for order, group in enumerate(tier)
        }
        for index, chosen in cheapest(2 * len(tier), costs):
            group = tier[chosen - len(tier)]
            taken[group].append(lines[index])
            seeds.append(through[group][place].id)
    return seeds


def closeness(line: int, others: list[int], size: int) -> int:
    """Grows sixteenfold for each round sooner that this line of a bracket can meet another."""
    return sum((size >> (line ^ other).bit_length()) ** 4 for other in others)
