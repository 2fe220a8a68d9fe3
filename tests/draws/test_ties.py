from itertools import product

import pytest

from scoring.draws import Entrant, Outcome, Result, Scoring, TieBreak, standings, ties
from scoring.draws.ranking import TEAM_TIE_BREAKS
from scoring.draws.ties import PRESETS, SINGLES, Need, TieFormat

OPEN = Result(1, 1, 2, Outcome.UNPLAYED)
FORFEIT = Result(1, 1, 2, Outcome.DOUBLE_FORFEIT)


def played(*games, a=1, b=2):
    winner = int(sum(first < second for first, second in games) * 2 > len(games))
    return Result(1, a, b, Outcome.PLAYED, winner, games, games_to_win=len(games) // 2 + 1)


WIN, LOSS = played((25, 10)), played((10, 25))


@pytest.mark.parametrize(
    ("preset", "lineup", "twice", "needed"),
    [
        ("icf_cup", [[1], [2], [3, 4]], None, 4),
        ("icf_cup", [[1], [2], [3, 2]], 2, 4),
        ("schools", [[1], [2, 3], [1]], None, 3),
        ("schools", [[1], [2, 3], [3]], 3, 3),
        ("three_singles", [[1], [], [1]], 1, 3),
    ],
)
def test_who_may_play_twice(preset, lineup, twice, needed):
    assert (PRESETS[preset].overplayed(lineup), PRESETS[preset].players_needed) == (twice, needed)


def test_a_decider_is_played_only_once_it_is_known_to_be_needed():
    need = PRESETS["nationals"].need
    assert [need([]), need([OPEN]), need([WIN, LOSS])] == [Need.NEEDED] * 3
    assert [need([OPEN, OPEN]), need([WIN, OPEN])] == [Need.IF_NEEDED] * 2
    assert need([LOSS, LOSS]) is Need.NOT_NEEDED
    assert need([WIN, FORFEIT]) is Need.NEEDED
    assert PRESETS["inter_district"].need([WIN, WIN]) is Need.NEEDED


@pytest.mark.parametrize("length", range(1, 6))
def test_stopping_early_never_changes_who_wins(length):
    tie_format = TieFormat((SINGLES,) * length, play_all=False)
    for whole in product([WIN, LOSS, FORFEIT], repeat=length):
        kept = []
        for match in whole:
            kept += [match] * (tie_format.need(kept) is Need.NEEDED)
        assert ties.outcome(kept, False)[1] == ties.outcome(whole, False)[1]


def test_a_level_tie_is_drawn_or_goes_by_games_then_points_then_the_last_match():
    close, clear = played((25, 0), (0, 25), (25, 0)), played((24, 25), (24, 25))
    assert ties.outcome([close, clear], decisive=False) == (Outcome.PLAYED, None)
    assert ties.outcome([close, clear], decisive=True) == (Outcome.PLAYED, 1)
    assert ties.outcome([played((25, 3)), LOSS], decisive=True) == (Outcome.PLAYED, 0)
    assert ties.outcome([WIN, LOSS], decisive=True) == (Outcome.PLAYED, 1)
    assert ties.outcome([FORFEIT] * 2, decisive=True) == (Outcome.DOUBLE_FORFEIT, None)


def tie(a, b, *scores):
    matches = tuple(played(game, a=a, b=b) for game in scores)
    outcome, winner = ties.outcome(matches, False)
    return Result(1, a, b, outcome, winner, (ties.matches_won(matches),), matches=matches)


def test_teams_rank_by_ties_then_matches_or_in_another_order():
    results = [
        tie(1, 2, (25, 24), (25, 24), (0, 25)),
        tie(1, 3, (25, 24), (25, 24), (0, 25)),
        tie(2, 3, (30, 20), (25, 20), (25, 20)),
    ]

    def table(**how):
        rows = standings([Entrant(n) for n in (1, 2, 3)], results, Scoring(**how))
        return [(row.id, row.points, row.matches, row.games, row.net) for row in rows]

    first, second, third = (1, 4, 2, 2, -46), (2, 2, 2, 2, 38), (3, 0, -4, -4, 8)
    assert table(tie_breaks=TEAM_TIE_BREAKS) == [first, second, third]
    by_matches = {"tie_breaks": (TieBreak.MATCHES, TieBreak.NET), "before_points": 2}
    assert table(**by_matches) == [second, first, third]


def test_a_walkover_is_worth_the_best_win_that_the_tie_allows():
    walkover = Result(1, 1, 2, Outcome.WALKOVER, 1)
    assert [len(ties.awarded(PRESETS[name], walkover)) for name in ("icf_cup", "schools")] == [3, 2]
    assert ties.awarded(TieFormat(), FORFEIT) == ()
