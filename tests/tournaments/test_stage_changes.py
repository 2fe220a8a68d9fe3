"""What a change to a stage does to the rounds that it has drawn, and to a preview."""

from importlib import import_module
from types import SimpleNamespace

import msgspec
import pytest
from django.apps import apps
from django.db import connection

from scoring.draws import Scoring
from scoring.laws import Options
from scoring.tournaments import setup
from scoring.tournaments.changes import ConsequencesError
from scoring.tournaments.models import Stage
from scoring.tournaments.stages import draws
from scoring.tournaments.stages.results import Score
from tests.tournaments.cast import BY, Event, plan, won_by

pytestmark = pytest.mark.django_db

TO_15 = Options(game_points=15, games=1)


def change(event, kind, index=0, confirmed=True, rounds_to_come=False, **changes):
    stage, new = event.programme.stages[index], plan(kind, **changes)
    setup.change_stage(event.tournament, BY, stage.pk, new, confirmed, rounds_to_come)


def targets(event):
    return [part.options.game_points for part in event.programme.rounds]


def totals(event):
    return {str(place.entry): place.row.total for place in event.programme.ranking()}


def test_a_round_is_corrected_under_the_rules_that_it_was_drawn_with():
    event = Event(2, plan("swiss"))
    event.publish()
    event.enter("P1", "P2", Score(games=((2, 23),)))
    change(event, "swiss", options=Options(game_points=15, games=3))
    for first in (3, 17):
        event.enter("P1", "P2", Score(games=((first, 23),)))
        assert totals(event) == {"P1": first, "P2": 23}
    event.publish()
    assert targets(event) == [25, 15]


@pytest.mark.parametrize(("asked", "expected"), [(False, [25, 25, 25]), (True, [25, 15, 15])])
def test_published_rounds_take_new_rules_only_if_asked_and_not_begun(asked, expected):
    event = Event(4, plan("round_robin"))
    event.publish()
    first = event.to_play[0]
    event.enter(str(first.a), str(first.b), won_by(0))
    change(event, "round_robin", options=Options(game_points=21, games=1))
    change(event, "round_robin", options=TO_15, rounds_to_come=asked)
    assert targets(event) == expected


def test_a_preview_keeps_its_swaps_and_takes_the_new_rules_for_its_bye_too():
    event = Event(5, plan("swiss"), plan("knockout"))
    draft = event.preview()
    draws.swap(event.tournament, BY, draft.pk, event.entry("P2").pk, event.entry("P3").pk)
    change(event, "swiss", confirmed=False, options=TO_15)
    change(event, "knockout", index=1, confirmed=False, takes=4)
    event.publish()
    assert (event.pairings, targets(event), totals(event)["P5"]) == (["P1-P3", "P2-P4"], [15], 15)


def test_a_bye_follows_rules_that_are_set_for_its_round():
    event = Event(3, plan("swiss"))
    setup.set_round_options(event.tournament, BY, event.publish().rounds.get().pk, TO_15)
    assert totals(event)["P3"] == 15


def test_a_preview_that_would_be_drawn_differently_goes_only_once_that_is_confirmed():
    event = Event(4, plan("swiss"))
    draft = event.preview()
    with pytest.raises(ConsequencesError, match=r"previewed draw \(Round 1\) is discarded"):
        change(event, "knockout", confirmed=False)
    assert event.programme.draft == draft
    change(event, "knockout")
    assert event.programme.draft is None
    assert "is discarded" in event.trail[0].text


def test_a_preview_goes_when_new_tie_breaks_send_others_through():
    event = Event(3, plan("round_robin"), plan("knockout", takes=2))
    event.publish()
    for a, b, loser_has in (("P1", "P2", 24), ("P2", "P3", 0), ("P3", "P1", 20)):
        event.enter(a, b, won_by(0, loser_has))
    first, second = (event.entry(name).pk for name in ("P1", "P2"))
    assert event.preview().seats == [second, first]
    change(event, "round_robin", scoring=Scoring(tie_breaks=()))
    assert event.preview().seats == [first, second]


def test_a_stored_round_that_had_followed_its_stage_gets_its_target_back():
    event = Event(4, plan("knockout", best_of_three_from=0))
    event.publish()
    event.play()
    as_released = plan("knockout", best_of_three_from=0, options=TO_15)
    Stage.objects.update(settings=msgspec.to_builtins(as_released))
    assert targets(event) == [15, 15]
    migration = import_module("scoring.tournaments.migrations.0003_rounds_keep_their_target")
    migration.restore_targets(apps, SimpleNamespace(connection=connection))
    semi_finals, final = (part.options for part in event.programme.rounds)
    assert (semi_finals, final) == (plan("knockout").options_at(1), as_released.options_at(0))


def test_a_brackets_round_follows_its_stage_until_it_is_paired():
    event = Event(4, plan("knockout"))
    event.publish()
    change(event, "knockout", options=TO_15)
    assert targets(event) == [25, 15]


def test_rules_given_to_one_round_outlast_a_change_to_the_rounds_to_come():
    event = Event(4, plan("knockout"))
    event.publish()
    setup.set_round_options(event.tournament, BY, event.programme.rounds[-1].pk, Options(29))
    change(event, "knockout", options=TO_15, rounds_to_come=True)
    assert targets(event) == [15, 29]
