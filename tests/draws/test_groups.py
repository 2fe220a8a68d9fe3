from itertools import combinations
from random import Random

import pytest

from scoring.draws import Entrant, Scoring, bracket, groups, round_robin, standings
from tests.draws.events import MISHAPS, beats, made_up


def table(ids, results=()):
    return standings([Entrant(entrant) for entrant in ids], results, Scoring())


def rounds_before_meeting(seeds, a, b):
    lines = bracket.seeding(len(seeds))
    return (lines.index(seeds.index(a)) ^ lines.index(seeds.index(b))).bit_length() - 1


def test_seeds_are_dealt_like_a_snake():
    assert groups.split(range(1, 9), 3) == [[1, 6, 7], [2, 5, 8], [3, 4]]


@pytest.mark.parametrize("count", [0, 4])
def test_a_group_cannot_be_empty(count):
    with pytest.raises(ValueError, match=f"3 entrants cannot make {count} groups"):
        groups.split([1, 2, 3], count)


def test_a_short_group_sends_on_everyone_it_has():
    assert sorted(groups.qualifiers([table([1, 4, 5]), table([2])], 2)) == [1, 2, 4]


@pytest.mark.parametrize("each", [2, 3, 4])
def test_winners_are_the_top_seeds_and_groupmates_are_kept_apart(each):
    for count in range(2, 33):
        through = [[10 * group + place for place in range(each)] for group in range(count)]
        seeds = groups.qualifiers([table(ids) for ids in through], each)
        assert [seed % 10 for seed in seeds] == sorted([*range(each)] * count)
        final = (len(seeds) - 1).bit_length() - 1
        for ids in through:
            assert rounds_before_meeting(seeds, *ids[:2]) == final
            assert all(rounds_before_meeting(seeds, *pair) for pair in combinations(ids, 2))


def test_every_field_from_2_to_130_goes_through_groups_to_a_champion():
    for size in range(2, 131):
        random, tables = Random(size), []
        for ids in groups.split(range(size), max(1, size // random.randint(3, 5))):
            results = [
                made_up(random, number, a, b, MISHAPS)
                for number, pairs in enumerate(round_robin.schedule(ids), 1)
                for a, b in pairs
            ]
            tables.append(table(ids, results))
        seeds = groups.qualifiers(tables, 2)
        assert sorted(seeds) == sorted(row.id for rows in tables for row in rows[:2])
        nodes = bracket.knockout(len(seeds))
        slots = bracket.resolve(nodes, seeds, lambda _, a, b: beats((a, b))[0])
        assert bracket.places(nodes, slots)[0] == (1, tables[0][0].id)
