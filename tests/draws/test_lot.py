from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from scoring.draws import bracket, groups, lot


def meetings(order, clubs):
    """For each round from the first, the pairs of clubmates who could meet in it."""
    line = {
        order[place]: at
        for at, place in enumerate(bracket.seeding(len(order)))
        if place < len(order)
    }
    mates = [(a, b) for a, b in combinations(order, 2) if clubs[a] and clubs[a] == clubs[b]]
    rounds = Counter((line[a] ^ line[b]).bit_length() for a, b in mates)
    return [rounds[number] for number in range(1, 10)]


def together(order, clubs, count):
    pairs = (pair for group in groups.split(order, count) for pair in combinations(group, 2))
    return sum(bool(clubs[a]) and clubs[a] == clubs[b] for a, b in pairs)


@pytest.mark.parametrize("seed", range(60))
def test_no_other_order_keeps_clubmates_further_apart(seed):
    rng = Random(seed)
    size, count = rng.randint(3, 9), rng.randint(2, 3)
    field = list(range(size))
    seeded = rng.randint(max(size - 5, 0), min(size, 4))
    seeds, others = field[:seeded], field[seeded:]
    clubs = {entrant: rng.choice(["A", "A", "B", "B", "C", ""]) for entrant in field}
    orders = [[*seeds, *rest] for rest in permutations(others)]
    drawn, grouped = (
        lot.for_bracket(seeds, others, clubs, seed),
        lot.for_groups(seeds, others, clubs, seed, count),
    )
    assert drawn in orders
    assert grouped in orders
    assert meetings(drawn, clubs) == min(meetings(order, clubs) for order in orders)
    assert together(grouped, clubs, count) == min(together(order, clubs, count) for order in orders)


def test_in_a_field_of_80_each_club_of_ten_is_spread_over_all_the_eighths():
    clubs = {entrant: f"Club {entrant % 8}" for entrant in range(80)}
    order = lot.for_bracket(range(8), range(8, 80), clubs, 7)
    assert order[:8] == list(range(8))
    assert meetings(order, clubs)[:4] == [0, 0, 0, 8 * 2]


def test_the_byes_go_by_lot_and_a_lots_number_gives_its_draw_again():
    draws = [lot.for_bracket([0, 1], range(2, 20), {}, number) for number in range(200)]
    byes = Counter(entrant for order in draws for entrant in order[:12])
    assert (byes[0], byes[1]) == (200, 200)
    assert all(80 < byes[entrant] < 140 for entrant in range(2, 20))
    assert lot.for_bracket([0, 1], range(2, 20), {}, 5) == draws[5] != draws[6]
