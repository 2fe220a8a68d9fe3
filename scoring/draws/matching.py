"""The cheapest way to pair people off, by Edmonds' algorithm."""

from collections.abc import Mapping

import rustworkx

Pair = tuple[int, int]


def cheapest(size: int, costs: Mapping[Pair, int]) -> list[Pair]:
    """Pair as many of `range(size)` as `costs` allows, at the least cost, lower numbers first."""
    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(a, b, ceiling - cost) for (a, b), cost in costs.items()])
    found = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in found)
