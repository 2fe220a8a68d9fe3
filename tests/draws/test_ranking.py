import doctest

import pytest

import scoring.draws
from scoring.draws import (
    Dropouts,
    Entrant,
    Outcome,
    Result,
    Retirements,
    Scoring,
    TieBreak,
    standings,
)
from tests.draws.events import beats, bye, field, played


def table(entrants, results, **options):
    return {row.id: row for row in standings(entrants, results, Scoring(**options))}


@pytest.mark.parametrize("module", [scoring.draws, scoring.draws.bracket])
def test_the_examples_in_the_docstrings_run(module):
    failed, attempted = doctest.testmod(module)
    assert attempted
    assert not failed


@pytest.mark.parametrize(
    ("outcome", "winner", "first", "second"),
    [
        (Outcome.PLAYED, 0, (2, 1, 0, 6, 14, 1), (0, 1, 1, -6, 8, 1)),
        (Outcome.PLAYED, None, (1, 1, 0, 6, 14, 1), (1, 1, 0, -6, 8, 1)),
        (Outcome.WALKOVER, 1, (0, 1, 1, -20, 0, 1), (2, 1, 0, 20, 20, 1)),
        (Outcome.RETIRED, 1, (0, 1, 1, 6, 14, 1), (2, 1, 0, -6, 8, 1)),
        (Outcome.DOUBLE_FORFEIT, None, (0, 1, 1, 0, 0, 0), (0, 1, 1, 0, 0, 0)),
        (Outcome.UNPLAYED, 0, (0, 0, 0, 0, 0, 0), (0, 0, 0, 0, 0, 0)),
    ],
)
def test_each_outcome_has_its_worth(outcome, winner, first, second):
    rows = table(field(2), [Result(1, 1, 2, outcome, winner, ((14, 8),))], bye_score=20)
    assert [
        (row.points, row.played, row.losses, row.net, row.total, len(row.opponents))
        for row in (rows[1], rows[2])
    ] == [first, second]


def test_a_bye_is_a_win_by_the_bye_score_against_no_opponent():
    row = table(field(1), [bye(1)], bye_score=18)[1]
    assert (row.points, row.wins, row.net, row.total, row.opponents) == (2, 1, 18, 18, ())


def test_games_are_summed_and_none_counts_for_more_than_the_target():
    row = table(field(2), [played(1, 2, (29, 10), (3, 26), (21, 20), target=21)])[1]
    assert (row.total, row.net) == (21 + 3 + 21, 45 - (10 + 21 + 20))


def test_median_buchholz_leaves_out_the_best_and_the_worst_opponent():
    row = table(field(5), beats((1, 2), (1, 3), (1, 4), (2, 3), (2, 5), (3, 5)))[1]
    assert row.opponents == ((2, 4), (3, 2), (4, 0))
    assert (row.buchholz, row.median_buchholz) == (6, 2)


@pytest.mark.parametrize(("policy", "worth"), [("none", 5), ("trend", 5 + 4), ("trend70", 5 + 2)])
def test_one_who_withdrew_is_worth_their_trend_against_real_opponents(policy, worth):
    entrants = [Entrant(1, left_after=3), *field(3)[1:]]
    early = [played(1, 2, (25, 0)), bye(1, round=2), played(1, 3, (9, 9), round=3)]
    rows = table(
        entrants,
        [*early, played(2, 3, (25, 0), round=7), bye(3, round=8)],
        retirements=Retirements(policy),
    )
    assert rows[2].opponents[0] == (1, worth)
    assert rows[1].points == 5


def test_the_organiser_sets_the_order_of_the_tie_breaks():
    results = [played(1, 3, (10, 0)), played(2, 4, (25, 20))]
    assert list(table(field(4), results, tie_breaks=(TieBreak.NET,))) == [1, 2, 4, 3]
    rows = table(field(4), results, tie_breaks=(TieBreak.WINS, TieBreak.TOTAL))
    assert [(row.id, row.below_by) for row in rows.values()] == [
        (2, None),
        (1, "total"),
        (4, "points"),
        (3, "total"),
    ]


def test_results_among_the_tied_are_applied_again_to_those_still_level():
    among = beats((2, 1), (1, 3), (1, 4), (2, 3), (4, 2), (3, 4))
    rows = table(field(4), [*among, bye(3), bye(4)], tie_breaks=(TieBreak.AMONG_TIED,))
    assert [(row.id, row.points, row.among_tied) for row in rows.values()] == [
        (2, 4, 4),
        (1, 4, 4),
        (3, 4, 2),
        (4, 4, 2),
    ]
    assert [row.below_by for row in rows.values()] == [None, *["among_tied"] * 3]


def test_three_who_beat_each_other_in_a_circle_go_on_to_the_next_tie_break():
    results = [played(1, 2, (11, 10)), played(2, 3, (25, 0)), played(3, 1, (15, 10))]
    rows = table(field(3), results, tie_breaks=(TieBreak.AMONG_TIED, TieBreak.NET))
    assert [(row.id, row.below_by) for row in rows.values()] == [(2, None), (1, "net"), (3, "net")]


def test_a_tie_that_survives_everything_shares_its_rank_in_seed_order():
    rows = table(field(4)[::-1], beats((1, 2), (3, 4))).values()
    assert [(row.id, row.rank, row.below_by) for row in rows] == [
        (3, 1, None),
        (1, 1, "seed"),
        (4, 3, "points"),
        (2, 3, "seed"),
    ]


def test_a_result_from_another_table_is_refused():
    with pytest.raises(ValueError, match="not among the entrants"):
        table(field(2), beats((1, 3)))


@pytest.mark.parametrize(
    ("b", "outcome", "cause"),
    [
        (2, Outcome.BYE, "A bye has one"),
        (None, Outcome.PLAYED, "A bye has one"),
        (1, Outcome.PLAYED, "both sides"),
        (2, Outcome.WALKOVER, "needs a winner"),
    ],
)
def test_a_result_that_cannot_be_is_refused(b, outcome, cause):
    with pytest.raises(ValueError, match=cause):
        Result(1, 1, b, outcome)


@pytest.mark.parametrize(
    ("bye_score", "games_to_win", "worth"), [(50, 2, 50), (75, 2, 50), (25, 2, 25), (50, 1, 25)]
)
def test_a_walkover_is_worth_no_more_than_the_games_needed_to_win(bye_score, games_to_win, worth):
    results = [
        Result(1, 1, 2, Outcome.WALKOVER, 1, games_to_win=games_to_win),
        Result(1, 3, None, Outcome.BYE, games_to_win=games_to_win),
    ]
    rows = table(field(3), results, bye_score=bye_score)
    assert [rows[n].net for n in (1, 2, 3)] == [-worth, worth, worth]


def walkover(winner, absent):
    return Result(1, winner, absent, Outcome.WALKOVER, 0)


@pytest.mark.parametrize(
    ("dropouts", "expected"),
    [
        (Dropouts.KEEP, [(3, 4, 25), (2, 4, 15), (1, 4, 11), (4, 0, -51)]),
        (Dropouts.ANNUL, [(1, 2, 10), (3, 2, 0), (2, 2, -10), (4, 0, 0)]),
    ],
)
def test_annulling_a_dropout_spares_the_one_who_had_to_play_them(dropouts, expected):
    results = [played(1, 4, (25, 24)), walkover(2, 4), walkover(3, 4)]
    results += [played(1, 2, (25, 10)), played(2, 3, (25, 20)), played(3, 1, (25, 20))]
    rows = table(field(4), results, tie_breaks=(TieBreak.NET,), dropouts=dropouts)
    assert [(row.id, row.points, row.net) for row in rows.values()] == expected


@pytest.mark.parametrize(
    ("third", "annulled"),
    [
        (played(1, 4, (3, 25)), False),
        (Result(1, 1, 4, Outcome.RETIRED, 1), False),
        (Result(1, 1, 4, Outcome.UNPLAYED), False),
        (walkover(1, 4), False),
        (walkover(4, 1), True),
        (Result(1, 1, 4, Outcome.DOUBLE_FORFEIT), True),
    ],
)
def test_only_one_who_misses_more_than_half_is_annulled(third, annulled):
    results = [walkover(2, 1), walkover(3, 1), third, played(1, 5, (25, 0))]
    results += beats((2, 4), (3, 4))
    assert table(field(5), results, dropouts=Dropouts.ANNUL)[1].annulled == annulled


def test_the_annulled_come_below_one_who_lost_every_match():
    results = [walkover(2, 1), walkover(3, 1), played(2, 3, (25, 0))]
    rows = table(field(3), results, dropouts=Dropouts.ANNUL).values()
    assert [(r.id, r.rank, r.played, r.below_by) for r in rows] == [
        (2, 1, 1, None),
        (3, 2, 1, "points"),
        (1, 3, 0, "annulled"),
    ]
