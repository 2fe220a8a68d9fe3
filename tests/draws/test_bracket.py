from collections import Counter
from functools import partial
from random import Random

import pytest

from scoring.draws import Outcome, Result, bracket
from scoring.draws.bracket import Section, Slot, State
from tests.draws.events import beats, played

SIZES = [*range(2, 131), 257]
SHAPES = {
    "knockout": bracket.knockout,
    "third place": partial(bracket.knockout, third_place=True),
    "double elimination": bracket.double_elimination,
}


def run(nodes, size, instead=None):
    """Seeds are numbered from 1, and the better one wins unless `instead` has a result."""

    def decide(key, a, b):
        return (instead or {}).get(key, beats(sorted((a, b)))[0])

    return bracket.resolve(nodes, range(1, size + 1), decide)


def places(nodes, slots):
    return [place for place, _ in sorted(bracket.places(nodes, slots), key=lambda p: p[1])]


def forfeit(a, b):
    return Result(1, a, b, Outcome.DOUBLE_FORFEIT)


def test_byes_go_to_the_top_seeds_and_the_best_meet_as_late_as_they_can():
    for size in SIZES:
        nodes = bracket.knockout(size)
        slots = run(nodes, size)
        byes = sorted(slot.winner for slot in slots.values() if slot.state == State.BYE)
        assert byes == list(range(1, len(nodes) + 2 - size))
        for node in nodes:
            if (slot := slots[node.key]).state == State.DECIDED:
                assert slot.a + slot.b == 2 ** (node.depth + 1) + 1


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ("knockout", [1, 2, 3, 3, 5, 5, 5, 5, 9]),
        ("third place", [1, 2, 3, 4, 5, 5, 5, 5, 9]),
        ("double elimination", [1, 2, 3, 4, 5, 5, 7, 7, 9]),
    ],
)
def test_those_who_go_out_together_share_a_place(shape, expected):
    nodes = SHAPES[shape](9)
    assert places(nodes, run(nodes, 9)) == expected


def test_three_entrants_need_no_match_for_third_place():
    assert bracket.knockout(3, third_place=True) == bracket.knockout(3)


def test_the_beaten_finalist_stays_ahead_of_those_still_to_play_for_third_place():
    nodes = bracket.knockout(4, third_place=True)
    assert places(nodes, run(nodes, 4, {"third_place-2-1": None})) == [1, 2, 3, 3]
    assert places(nodes, run(nodes, 4, {"main-2-1": None})) == [1, 1, 3, 4]


@pytest.mark.parametrize("result", [None, Result(1, 2, 3, Outcome.UNPLAYED), played(2, 3, (9, 9))])
def test_a_match_without_a_winner_holds_up_only_what_follows_it(result):
    assert list(run(bracket.knockout(4), 4, {"main-1-2": result}).values()) == [
        Slot(1, 4, State.DECIDED, 1, 4),
        Slot(2, 3, State.READY),
        Slot(1, None, State.WAITING),
    ]


@pytest.mark.parametrize("size", [2, 4])
def test_the_final_is_replayed_only_if_it_is_the_first_defeat_of_its_loser(size):
    nodes = bracket.double_elimination(size)
    final, replay = (node.key for node in nodes[-2:])
    assert run(nodes, size)[replay].state == State.EMPTY
    assert run(nodes, size, {final: None})[replay].state == State.WAITING
    slots = run(nodes, size, {final: played(1, 2, (0, 25))})
    assert slots[replay] == Slot(1, 2, State.DECIDED, 1, 2)
    assert places(nodes, slots)[:2] == [1, 2]


def test_a_walkover_drops_its_loser_but_a_double_forfeit_leaves_byes_in_both_sections():
    nodes = bracket.double_elimination(4)
    walkover = Result(1, 1, 4, Outcome.WALKOVER, winner=1)
    slots = run(nodes, 4, {"main-1-1": walkover, "main-1-2": forfeit(2, 3)})
    assert slots["main-2-1"] == Slot(4, None, State.BYE, 4)
    assert slots["losers-2-1"] == Slot(1, None, State.BYE, 1)
    assert places(nodes, slots) == [1, 3, 3, 2]


@pytest.mark.parametrize(
    ("shape", "forfeits", "expected"),
    [
        ("knockout", {"main-1-1": forfeit(1, 4), "main-1-2": forfeit(2, 3)}, [2, 2, 2, 2]),
        ("third place", {"main-1-1": forfeit(1, 4), "main-1-2": forfeit(2, 3)}, [2, 2, 2, 2]),
        ("third place", {"main-2-1": forfeit(1, 2)}, [2, 2, 3, 4]),
        ("double elimination", {"final-4-1": forfeit(1, 2)}, [2, 2, 3, 4]),
    ],
)
def test_nobody_is_first_if_double_forfeits_leave_no_winner(shape, forfeits, expected):
    nodes = SHAPES[shape](4)
    assert places(nodes, run(nodes, 4, forfeits)) == expected


@pytest.mark.parametrize("shape", SHAPES)
def test_what_is_to_come_leaves_out_every_bye_and_holds_all_that_is_played(shape):
    for size in range(2, 34):
        nodes, random, results = SHAPES[shape](size), Random(size), {}
        most = {"knockout": size - 1, "third place": size - (size < 4)}.get(shape, 2 * size - 1)
        while True:
            slots = bracket.resolve(nodes, range(size), lambda key, *_, of=results: of.get(key))
            to_come = bracket.to_come(nodes, range(size), slots)
            ready = [key for key, slot in slots.items() if slot.state == State.READY]
            if not ready:
                break
            assert (len(to_come), set(ready) - to_come) == (most - len(results), set())
            slot = slots[key := random.choice(ready)]
            results[key] = beats(random.sample((slot.a, slot.b), 2))[0]
        assert not to_come


@pytest.mark.parametrize(("size", "rounds"), [(8, 2), (16, 3), (32, 4), (64, 6), (128, 6)])
def test_the_first_rounds_of_the_losers_section_hold_no_rematch(size, rounds):
    nodes, random = bracket.double_elimination(size), Random(size)
    early = [
        node.key for node in nodes if node.section == Section.LOSERS and node.round <= rounds + 1
    ]
    main = [node.key for node in nodes if node.section == Section.MAIN]
    for _ in range(20):
        slots = bracket.resolve(nodes, range(size), lambda _, *ab: beats(random.sample(ab, 2))[0])
        pairs = [frozenset((slots[key].a, slots[key].b)) for key in main + early]
        assert len(set(pairs)) == len(pairs)


def test_a_result_between_other_entrants_is_refused():
    with pytest.raises(ValueError, match="not a result between 1 and 2"):
        run(bracket.knockout(2), 2, {"main-1-1": played(1, 3, (25, 0))})


@pytest.mark.parametrize("shape", SHAPES)
def test_one_entrant_is_not_a_bracket(shape):
    with pytest.raises(ValueError, match="at least two"):
        SHAPES[shape](1)


def play_out(nodes, size, results, gone, random):
    """Play whatever is ready, wave by wave. Those who are `gone` do not come to the table."""
    while True:
        slots = bracket.resolve(nodes, range(size), lambda *fixture: results.get(fixture))
        ready = [(key, slot.a, slot.b) for key, slot in slots.items() if slot.state == State.READY]
        if not ready:
            return slots
        assert len({one for _, *pair in ready for one in pair}) == 2 * len(ready)
        for key, a, b in ready:
            if a in gone and b in gone:
                results[key, a, b] = forfeit(a, b)
            elif a in gone or b in gone:
                results[key, a, b] = Result(1, a, b, Outcome.WALKOVER, winner=int(a in gone))
            else:
                results[key, a, b] = beats(random.sample((a, b), 2))[0]


@pytest.mark.parametrize("shape", SHAPES)
def test_every_field_runs_to_one_champion_through_withdrawals_and_a_correction(shape):
    lives = 2 if shape == "double elimination" else 1
    for size in SIZES:
        nodes, random, results = SHAPES[shape](size), Random(size), {}
        gone = set(random.sample(range(size), size // 4))
        play_out(nodes, size, results, gone, random)
        wrong = random.choice([f for f in results if gone.isdisjoint(f)])
        results[wrong] = beats((results[wrong].b, results[wrong].a))[0]
        slots = play_out(nodes, size, results, gone, random)

        assert not any(slot.pending for slot in slots.values())
        ranked = bracket.places(nodes, slots)
        assert sorted(entrant for _, entrant in ranked) == list(range(size))
        (champion,) = (entrant for place, entrant in ranked if place == 1)
        assert champion not in gone
        defeats = Counter(slots[n.key].loser for n in nodes if n.section != Section.THIRD_PLACE)
        assert defeats[champion] < lives
        assert all(defeats[one] == lives for one in set(range(size)) - gone - {champion})
