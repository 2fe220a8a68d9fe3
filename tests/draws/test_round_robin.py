from collections import Counter
from itertools import pairwise, permutations
from random import Random

import pytest

from scoring.draws import Outcome, Scoring, TieBreak, round_robin, standings
from tests.draws.events import MISHAPS, field, made_up


def test_in_every_field_from_2_to_130_everyone_meets_everyone_once_and_the_top_seeds_last():
    for size in range(2, 131):
        rounds = round_robin.schedule(range(size))
        assert len(rounds) == size - 1 + size % 2
        for pairs in rounds:
            assert sorted(one for pair in pairs for one in pair if one is not None) == [
                *range(size)
            ]
        matches = [pair for pairs in rounds for pair in pairs if pair[1] is not None]
        assert len(set(map(frozenset, matches))) == len(matches) == size * (size - 1) // 2
        assert {0, 1} in map(set, rounds[-1])
        named_first = Counter(a for a, _ in matches)
        assert all(abs(2 * named_first[one] - (size - 1)) <= 1 for one in range(size))


@pytest.mark.parametrize("size", [2, 5, 6])
def test_a_double_round_robin_has_every_match_once_each_way_round(size):
    rounds = round_robin.schedule(range(size), double=True)
    matches = [pair for pairs in rounds for pair in pairs if pair[1] is not None]
    assert sorted(matches) == list(permutations(range(size), 2))


@pytest.mark.parametrize("size", [*range(2, 25), 65, 130])
def test_the_table_adds_up_after_a_withdrawal_and_a_correction(size):
    random = Random(size)
    leaver, last = random.randint(1, size), random.randrange(size)
    results = [
        made_up(random, number, a, b, MISHAPS)
        for number, pairs in enumerate(round_robin.schedule(range(1, size + 1)), 1)
        for a, b in pairs
        if b is not None and (number <= last + 1 or leaver not in (a, b))
    ]
    results[0] = made_up(random, 1, results[0].a, results[0].b)
    scoring = Scoring(tuple(random.sample(list(TieBreak), 6)))
    rows = standings(field(size), results, scoring)
    void = (Outcome.UNPLAYED, Outcome.DOUBLE_FORFEIT)
    assert sum(row.points for row in rows) == 2 * sum(r.outcome not in void for r in results)
    assert sum(row.net for row in rows) == 0
    for above, row in pairwise(rows):
        if row.below_by not in ("seed", "among_tied"):
            assert getattr(above, row.below_by) > getattr(row, row.below_by)
    random.shuffle(results)
    assert [row.id for row in standings(field(size), results, scoring)] == [row.id for row in rows]


def test_one_entrant_is_not_a_round_robin():
    with pytest.raises(ValueError, match="at least two"):
        round_robin.schedule([1])
