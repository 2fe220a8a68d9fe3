"""Keeping a Swiss out of dead ends, by the cheapest way to pair people off (Edmonds' algorithm).

A round without a rematch can still leave no way to draw a later one: after three rounds of six
players, those yet to meet may form two triangles. Whether some number of rounds can still be drawn
is as hard as colouring a graph's edges, so this is a search with a budget. It is seeded, so the
same event always gets the same draw.
"""

from collections.abc import Callable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import islice
from random import Random

import rustworkx

Pair = tuple[int, int]
Round = list[Pair]

# Budgets count the pairs handed to the matcher, which is where the time goes.
GLANCE, SEARCH = 3_000, 100_000
ALTERNATIVES = 12


def cheapest(size: int, costs: Mapping[Pair, int]) -> list[Pair]:
    """Pair as many of `range(size)` as `costs` allows, at the least cost, lower numbers first."""
    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(a, b, ceiling - cost) for (a, b), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in found)


def is_roomy(size: int, most_met: int, rounds: int) -> bool:
    """Whether `rounds` more can be drawn however each is chosen.

    By Dirac's theorem there is a round as long as everyone has half of the field left to meet.
    """
    return size - 1 - most_met - (rounds - 1) >= size // 2


def safest(size: int, costs: Mapping[Pair, int], best: Round, rounds: int) -> tuple[Round, int]:
    """A cheap round that keeps most of `rounds` open, and how many that is, counting itself.

    `costs` holds every pair that may still meet, and `best` is the cheapest round among them.
    """
    unmet = set(costs)
    rounds = min(rounds, *(sum(one in pair for pair in unmet) for one in range(size)))

    def price(pairs: Round) -> int:
        return sum(costs[pair] for pair in pairs)

    def opens(pairs: Round) -> int:
        return 1 + len(plan(size, unmet.difference(pairs), rounds - 1, GLANCE))

    if (reach := opens(best)) == rounds:
        return best, rounds
    whole = plan(size, unmet, rounds, SEARCH)
    if len(whole) <= reach:
        return best, reach
    proven = min(whole, key=price)
    for pairs in islice(runners_up(size, costs, best, price), ALTERNATIVES):
        if price(pairs) >= price(proven):
            break
        if opens(pairs) >= len(whole):
            return pairs, len(whole)
    return proven, len(whole)


def plan(size: int, unmet: set[Pair], rounds: int, budget: int) -> list[Round]:
    """As many as `rounds` rounds with no pair in common: the most found within the budget.

    Draws rounds at random and, when stuck, gives a few back and tries again.
    """
    random = Random(0)
    free = set(unmet)
    drawn: list[Round] = []
    longest: list[Round] = []
    while len(longest) < rounds and budget > 0:
        pairs = any_round(size, free, random)
        if 2 * len(pairs) == size:
            drawn.append(pairs)
            free.difference_update(pairs)
            longest = max(longest, drawn.copy(), key=len)
        elif drawn:
            random.shuffle(drawn)
            for _ in range(min(len(drawn), random.randint(1, 4))):
                free.update(drawn.pop())
        else:
            break
        if len(drawn) < len(longest) or 2 * len(pairs) < size:
            budget -= len(free) + size
    return longest


def any_round(size: int, free: set[Pair], random: Random) -> Round:
    """A few pairs for each entrant nearly always hold a round, and are quicker to match."""
    pairs = sorted(free)
    random.shuffle(pairs)
    found = cheapest(size, {pair: cost for cost, pair in enumerate(pairs[: 5 * size])})
    if 2 * len(found) < size and len(pairs) > 5 * size:
        return cheapest(size, {pair: cost for cost, pair in enumerate(pairs)})
    return found


def runners_up(
    size: int, costs: Mapping[Pair, int], best: Round, price: Callable[[Round], int]
) -> Iterator[Round]:
    """Other rounds, cheapest first, found by barring one more pair of a round already seen."""
    queue: list[tuple[int, Round, list[Pair]]] = []
    seen, barred, pairs = [best], list[Pair](), best
    while True:
        for pair in pairs[-8:]:
            without = [*barred, pair]
            other = cheapest(size, {p: cost for p, cost in costs.items() if p not in without})
            if 2 * len(other) == size and other not in seen:
                seen.append(other)
                heappush(queue, (price(other), other, without))
        if not queue:
            return
        _, pairs, barred = heappop(queue)
        yield pairs
