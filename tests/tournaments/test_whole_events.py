"""Random days at the desk, through the database. tests/draws covers every size of field."""

from collections import Counter
from random import Random

import pytest

from scoring.draws import Outcome
from scoring.tournaments.changes import ConsequencesError
from scoring.tournaments.entries import roster
from scoring.tournaments.programme import Programme
from scoring.tournaments.stages import draws, results
from scoring.tournaments.stages.results import Score
from tests.tournaments.cast import BY, Event, plan, won_by

pytestmark = pytest.mark.django_db

FORMATS = {
    "swiss": [plan("swiss", rounds=4), plan("knockout", takes=4)],
    "round_robin": [plan("round_robin", twice=True)],
    "groups": [plan("groups", groups=3), plan("knockout", takes=2, third_place=True)],
    "knockout": [plan("knockout", third_place=True)],
    "double_elimination": [plan("double_elimination")],
}
FIELDS = {
    "swiss": (7, 130),
    "round_robin": (2, 5),
    "groups": (9, 13),
    "knockout": (2, 3, 11, 130),
    "double_elimination": (2, 5, 19),
}


def any_score(rng):
    odd = [
        Score(Outcome.WALKOVER, winner=1),
        Score(Outcome.RETIRED, ((9, 4),), 0),
        Score(Outcome.DOUBLE_FORFEIT),
    ]
    return rng.choice(odd) if rng.random() < 0.1 else won_by(rng.randrange(2), rng.randrange(25))


def upset(rng, event, programme):
    """A correction, a withdrawal or a round taken back and restored."""
    tournament, chance = event.tournament, rng.random()
    played = [f for f in programme.fixtures_of(*programme.published()) if f.has_play]
    if chance < 0.6 and played:
        score = {rng.choice(played).pk: rng.choice([any_score(rng), Score(Outcome.UNPLAYED)])}
        redraw = rng.random() < 0.5
        try:
            results.enter(tournament, BY, score, redraw=redraw)
        except ConsequencesError:
            assert event.tournament.seq == tournament.seq
            results.enter(tournament, BY, score, confirmed=True, redraw=redraw)
    elif chance < 0.8 and sum(not e.withdrawn for e in programme.entries.values()) > 8:
        roster.withdraw(tournament, BY, rng.choice(list(programme.entries)), confirmed=True)
    elif programme.published():
        last, ranking = programme.published()[-1], event.ranking
        draws.withdraw(tournament, BY, last.pk, confirmed=True)
        draws.restore(tournament, BY, last.pk, confirmed=True)
        assert event.ranking == ranking


@pytest.mark.parametrize(("kind", "players"), [(k, n) for k in FORMATS for n in FIELDS[k]])
def test_a_day_with_withdrawals_and_corrections_reaches_its_end(kind, players):
    rng = Random(f"{kind} {players}")
    event = Event(players, *FORMATS[kind], tables=max(players // 3, 1))
    upsets, kept = 5, set()
    while not (programme := event.programme).tournament.finished:
        seated = [fixture for fixture in programme.fixtures if fixture.at_table]
        sitting = Counter(
            [f.table for f in seated] + [f"entry {s}" for f in seated for s in f.sides]
        )
        assert set(sitting.values()) <= {1}
        assert kept <= {fixture.pk for fixture in programme.fixtures}
        kept = {
            fixture.pk for fixture in programme.fixtures if fixture.has_play and fixture.set_aside
        }

        if upsets and rng.random() < 0.4:
            upsets -= 1
            upset(rng, event, programme)
        elif ready := seated or [f for f in programme.outstanding if f.to_play]:
            results.enter(
                event.tournament, BY, {f.pk: any_score(rng) for f in ready}, confirmed=True
            )
        else:
            event.publish()
    ranks = [rank for rank, _ in event.ranking]
    assert (len(ranks), ranks[0], ranks) == (len(programme.published()[0].seats), 1, sorted(ranks))


def test_a_tournament_is_read_in_six_queries(django_assert_num_queries):
    tournament = Event(9, *FORMATS["groups"]).finish().tournament
    with django_assert_num_queries(6):
        programme = Programme(tournament)
        assert all(str(fixture) for fixture in programme.fixtures)
        assert len(programme.ranking()) == 9
