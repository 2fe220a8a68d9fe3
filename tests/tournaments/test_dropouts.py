"""Walkovers and withdrawals in a stage's table."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from scoring.draws import Dropouts, Outcome, Scoring
from scoring.history import index
from scoring.history.models import Placing
from scoring.laws import ICF
from scoring.tournaments.changes import ConsequencesError
from scoring.tournaments.entries import roster
from scoring.tournaments.stages import results
from scoring.tournaments.stages.results import Score
from tests.tournaments.cast import BY, Event, plan
from tests.tournaments.pages.visitor import text

pytestmark = pytest.mark.django_db


def beat(event, winner, loser, *game):
    [fixture] = (f for f in event.to_play if {str(f.a), str(f.b)} == {winner, loser})
    game = game if str(fixture.a) == winner else game[::-1]
    results.enter(event.tournament, BY, {fixture.pk: Score(games=(game,))})


def group_that_d_leaves(first_stage):
    event = Event(0, first_stage, plan("knockout"))
    event.add(*"ABCD")
    event.publish()
    beat(event, "A", "D", 25, 24)
    roster.withdraw(event.tournament, BY, event.entry("D").pk, confirmed=True)
    beat(event, "A", "B", 25, 10)
    beat(event, "B", "C", 25, 20)
    beat(event, "C", "A", 25, 20)
    return event


def test_unless_it_is_asked_a_group_counts_the_walkovers():
    event = group_that_d_leaves(plan("groups", groups=1))
    event.publish()
    assert event.pairings == ["C-B"]


@pytest.mark.parametrize("kind", ["groups", "round_robin"])
def test_a_dropouts_matches_leave_the_table_and_stay_in_history(client, kind):
    event = group_that_d_leaves(plan(kind, groups=1).annulling_dropouts())
    rows = client.get(f"/api/v1/tournaments/{event.tournament.slug}/standings/").json()["results"]
    assert [(*r["names"], r["played"], r["net"], r["annulled"]) for r in rows] == [
        ("A", 2, 10, False),
        ("C", 2, 0, False),
        ("B", 2, -10, False),
        ("D", 0, 0, True),
    ]
    assert "D Withdrawn Annulled" in text(event, "standings")
    assert "D Won 25–24 Annulled" in text(event, "entrant", event.entry("A").pk)
    assert "D missed over half of their matches" in text(event, "entrant", event.entry("B").pk)
    history = client.get("/api/v1/history/").json()["results"]
    assert sum(sorted(*line["games"] or [[]]) == [24, 25] for line in history) == 1
    event.publish()
    assert event.pairings == ["A-C"]


def test_withdrawing_and_coming_back_say_what_they_do_to_the_table():
    event = Event(4, plan("round_robin").annulling_dropouts())
    event.publish()
    gone = event.entry("P4").pk
    with pytest.raises(ConsequencesError, match="P4 misses over half of their matches"):
        roster.withdraw(event.tournament, BY, gone)
    roster.withdraw(event.tournament, BY, gone, confirmed=True)
    with pytest.raises(ConsequencesError, match="matches of P4 count in the table again"):
        roster.bring_back(event.tournament, BY, gone)


def test_the_only_one_who_came_is_the_champion_of_an_empty_table():
    event = Event(2, plan("round_robin").annulling_dropouts())
    event.publish()
    roster.withdraw(event.tournament, BY, event.entry("P1").pk, confirmed=True)
    assert [str(entry) for entry in event.programme.champions()] == ["P2"]


def test_places_that_were_stored_for_two_who_forfeited_a_final_are_mended():
    event = Event(2, plan("knockout"))
    event.publish()
    event.enter("P1", "P2", Score(Outcome.DOUBLE_FORFEIT))
    Placing.objects.update(rank=1)
    migration = import_module("scoring.history.migrations.0002_places_again")
    migration.owe(apps, SimpleNamespace(connection=connection))
    index.catch_up()
    assert list(Placing.objects.values_list("rank", flat=True)) == [2, 2]


def test_a_swiss_annuls_nobody():
    event = Event(4, plan("swiss", scoring=Scoring(dropouts=Dropouts.ANNUL)))
    event.publish()
    event.enter("P1", "P2", Score(Outcome.WALKOVER, winner=1))
    [top, *_] = event.programme.ranking()
    assert (str(top.entry), top.row.points) == ("P2", 2)


def test_the_api_annuls_only_when_asked(client):
    event = Event(0)
    client.force_login(event.user)
    url = f"/api/v1/tournaments/{event.tournament.slug}/stages/"
    for more in ({}, {"scoring": {"dropouts": "annul"}}):
        answer = client.post(url, {"format": "groups"} | more, "application/json").json()
    assert [stage["plan"]["scoring"]["dropouts"] for stage in answer["stages"]] == ["keep", "annul"]


def test_a_walkover_in_best_of_three_can_be_worth_a_played_win():
    event = Event(4, plan("swiss", options=ICF, scoring=Scoring(bye_score=50)))
    event.publish()
    event.enter("P1", "P2", Score(Outcome.WALKOVER, winner=0))
    event.enter("P3", "P4", Score(games=((25, 3), (25, 4))))
    nets = [(str(place.entry), place.row.net) for place in event.programme.ranking()]
    assert nets == [("P1", 50), ("P3", 43), ("P4", -43), ("P2", -50)]
