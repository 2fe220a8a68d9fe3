from dataclasses import replace

import pytest

from scoring.draws import Outcome
from scoring.laws import ICF, RefusedError
from scoring.players import merges
from scoring.tournaments.changes import ConsequencesError
from scoring.tournaments.stages import results
from scoring.tournaments.stages.results import Score, ScoresError
from tests.tournaments.cast import BY, Event, plan, won_by

pytestmark = pytest.mark.django_db


def published(players, *plans, **more):
    event = Event(players, *plans, **more)
    event.publish()
    return event


@pytest.mark.parametrize(
    ("score", "cause"),
    [
        (Score(games=((25, 3),)), "do not decide"),
        (won_by(0, games=3), "decided before"),
        (Score(games=((25, 25), (25, 3))), "both cannot"),
        (Score(games=((255, 3), (25, 3))), "cannot end with more"),
        (Score(games=((12, 12), (25, 3))), "cannot end level"),
        (Score(Outcome.WALKOVER), "which side wins"),
        (Score(Outcome.WALKOVER, ((25, 0),), 0), "has no score"),
        (Score(Outcome.BYE), "Only the draw"),
    ],
)
def test_one_impossible_score_is_named_and_none_is_entered(score, cause):
    event = published(4, plan("swiss", options=ICF))
    good, bad = event.to_play
    with pytest.raises(ScoresError, match=cause) as refused:
        results.enter(event.tournament, BY, {good.pk: won_by(0, games=2), bad.pk: score})
    assert (list(refused.value.messages), len(event.to_play)) == ([bad.pk], 2)


def test_each_kind_of_outcome_counts_in_its_own_way():
    event = published(11, plan("swiss"))
    scores = [
        Score(games=((28, 9),)),
        Score(Outcome.WALKOVER, winner=1),
        Score(Outcome.DOUBLE_FORFEIT),
        Score(Outcome.RETIRED, ((10, 4),), winner=1),
    ]
    results.enter(
        event.tournament, BY, {f.pk: s for f, s in zip(event.to_play, scores, strict=False)}
    )
    rows = {str(place.entry): place.row for place in event.programme.ranking()}
    assert [rows[f"P{n}"].points for n in range(1, 12)] == [2, 0, 0, 2, 0, 0, 0, 2, 0, 0, 2]
    assert (rows["P1"].total, rows["P1"].net, rows["P9"].played) == (25, 16, 0)


def test_two_desks_do_not_overwrite_each_other():
    event = published(2, plan("swiss"))
    seen = event.to_play[0].revision
    event.enter("P1", "P2", replace(won_by(0), seen=seen))
    event.enter("P1", "P2", replace(won_by(0), seen=seen))
    with pytest.raises(ScoresError, match="Meanwhile this has become: Round 1: P1 – P2, 25–10"):
        event.enter("P1", "P2", replace(won_by(1), seen=seen))


def test_a_swiss_correction_says_that_later_rounds_stand():
    event = published(4, plan("swiss", rounds=3))
    event.play().publish()
    pairings = event.pairings
    with pytest.raises(ConsequencesError, match="keep their pairings"):
        event.enter("P1", "P2", won_by(1))
    event.enter("P1", "P2", won_by(1), confirmed=True)
    assert event.pairings == pairings
    assert "10–25 (was 25–10)" in event.trail[0].text


def test_a_bracket_correction_shows_what_it_undoes_and_discards_nothing():
    event = Event(4, plan("knockout")).finish()
    with pytest.raises(ConsequencesError) as shown:
        event.enter("P1", "P4", won_by(1))
    assert shown.value.consequences == [
        "Final: P1 – P2 is set aside, with what was played. P4 – P2 takes its place."
    ]
    assert event.ranking[0] == (1, "P1")

    event.enter("P1", "P4", won_by(1), confirmed=True)
    assert (event.pairings, event.tournament.finished) == (["P4-P2"], False)
    assert (event.fixture("P1", "P2").set_aside, event.fixture("P1", "P2").games) == (
        True,
        [[25, 10]],
    )
    with pytest.raises(ScoresError, match="not on the programme"):
        event.enter("P1", "P2", won_by(1))

    event.enter("P1", "P4", won_by(0), confirmed=True)
    assert (event.ranking[0], event.tournament.finished) == ((1, "P1"), True)
    assert event.tournament.fixtures.count() == 3


def test_a_correction_that_leaves_the_winner_asks_nothing():
    event = Event(4, plan("knockout")).finish()
    event.enter("P1", "P4", won_by(0, loser_has=3))
    assert event.tournament.finished


@pytest.mark.parametrize(("redraw", "final"), [(False, "P1-P2"), (True, "P4-P2")])
def test_a_group_correction_offers_to_draw_the_knockout_again(redraw, final):
    event = published(4, plan("groups"), plan("knockout", takes=1))
    event.play().publish()
    with pytest.raises(ConsequencesError, match="P4 would now go through instead of P1") as shown:
        event.enter("P1", "P4", won_by(1))
    assert shown.value.may_redraw
    group_match = event.tournament.fixtures.get(a=event.entry("P1"), b=event.entry("P4"))
    results.enter(event.tournament, BY, {group_match.pk: won_by(1)}, confirmed=True, redraw=redraw)
    assert event.pairings == [final]


def test_after_a_double_forfeit_the_next_opponent_has_a_bye():
    event = published(4, plan("knockout"))
    event.enter("P1", "P4", Score(Outcome.DOUBLE_FORFEIT))
    assert event.play().tournament.finished
    assert event.ranking[0] == (1, "P2")


def test_two_entrants_of_one_tournament_cannot_be_merged():
    event = Event(2, plan("swiss"), doubles=True)
    with pytest.raises(RefusedError, match="Club night"):
        merges.merge(event.entry("P1").player, event.entry("P2").partner)


def test_a_played_match_stands_when_a_redraw_only_turns_it_round():
    event = published(2, plan("round_robin"), plan("knockout", takes=2))
    [group_match] = event.to_play
    event.finish()
    results.enter(event.tournament, BY, {group_match.pk: won_by(1)}, confirmed=True, redraw=True)
    assert (event.tournament.finished, event.ranking[0]) == (True, (1, "P1"))
