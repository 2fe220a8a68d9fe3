"""What the desk says and asks before it goes ahead, and where a program is not held up."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from scoring.draws import Outcome
from scoring.laws import Options
from scoring.tournaments.entries import roster
from scoring.tournaments.stages.results import Score
from tests.tournaments.cast import BY, Event, plan, won_by
from tests.tournaments.desk.forms import SWISS
from tests.tournaments.desk.test_day import line


def api(desk, path=""):
    return desk.root.replace("/tournaments/", "/api/v1/tournaments/").replace("desk/", path)


def test_replacing_a_finals_result_asks_at_the_desk_but_not_in_the_api(organiser):
    event = Event(2, plan("knockout")).finish()
    desk, final = organiser(event), event.fixture("P1", "P2")
    assert desk.post("scores/", line(final, 10, 25)).json()["consequences"] == [
        "Final: P1 – P2 has a result already: 25–10. It becomes: 10–25.",
        "The title goes from P1 to P2.",
    ]
    assert desk.post("scores/", line(final, 25, 3)).status_code == 409
    assert event.fixture("P1", "P2").games == [[25, 10]]
    scores = {"scores": [{"fixture": final.pk, "games": [[10, 25]]}]}
    assert desk.client.post(api(desk, "results/"), scores, "application/json").status_code == 200
    assert event.ranking[0] == (1, "P2")


def test_a_correction_that_moves_the_title_of_a_table_asks_too(organiser):
    event = Event(2, plan("round_robin")).finish()
    [fixture], desk = event.programme.fixtures, organiser(event)
    other_way = fixture.games[0][::-1]
    answer = desk.post("scores/", line(fixture, *other_way)).json()
    assert answer["consequences"] == ["The title goes from P1 to P2."]


def test_saving_a_stage_asks_before_it_drops_a_preview(organiser):
    event = Event(4, plan("swiss"))
    draft, desk = event.preview(), organiser(event)
    page, form = f"setup/stages/{draft.stage_id}/", SWISS | {"pairing": "halves"}
    assertContains(desk.post(page, form), "The previewed draw (Round 1) is discarded")
    assert (event.programme.draft, event.programme.stages[0].plan) == (draft, plan("swiss"))
    desk.post(page, form | {"confirmed": ""})
    assert (event.programme.draft, event.programme.stages[0].plan.rounds) == (None, 4)


def test_whatever_else_drops_a_preview_asks_too(organiser):
    event = Event(4, plan("swiss"), plan("knockout"))
    first = event.publish()
    event.add("Late")
    draft, desk = event.preview(), organiser(event)
    for page, form in [
        (f"draws/{first.pk}/withdraw/", {}),
        (f"setup/stages/{event.programme.stages[1].pk}/remove/", {}),
        (f"entries/{event.entry('Late').pk}/", {"action": "remove"}),
    ]:
        assert "The previewed draw (Round 2) is discarded" in desk.post(page, form).text
        assert event.programme.draft == draft


def test_a_shared_seed_is_pointed_out_until_it_is_mended(organiser):
    event = Event(4, plan("swiss"))
    seeds = {event.entry("P4").pk: 1, event.entry("P2").pk: 1, event.entry("P1").pk: 2}
    roster.set_seeds(event.tournament, BY, seeds)
    desk, note = organiser(event), "P2 and P4 share seed 1, so they are seeded in the order of"
    pages = ["entries/", "entries/seeds/", f"draws/{event.preview().pk}/"]
    for page in pages:
        assertContains(desk.get(page), note)
    assertContains(desk.client.get(api(desk)), note)
    roster.set_seeds(event.tournament, BY, {event.entry("P4").pk: 3})
    for page in pages:
        assertNotContains(desk.get(page), "share seed")


@pytest.mark.parametrize("lifted", [True, False])
def test_the_preview_and_the_set_up_say_where_a_limit_on_boards_ends(organiser, lifted):
    event = Event(16, plan("knockout", options=Options(boards=4, games=1), lift_limit=lifted))
    desk = organiser(event)
    note = "No limit on boards in: Quarter-finals; Semi-finals; Final. To keep the limit of 4 "
    assert (note in desk.get(f"draws/{event.preview().pk}/").text) == lifted
    assert ("No limit on boards from the quarter-finals" in desk.get("setup/").text) == lifted


def test_a_double_elimination_counts_no_bye_among_its_results_to_come(organiser):
    event = Event(6, plan("double_elimination"))
    event.publish()
    desk = organiser(event)
    assertContains(desk.get(), "At most 11 results to come")
    losers = next(part for part in event.programme.rounds if str(part) == "Losers’ round 1")
    assert len(losers.fixtures.all()) == 2
    assert losers not in {fixture.round for fixture in event.programme.outstanding}
    event.play()
    assertContains(desk.get(), "At most 9 results to come")


@pytest.mark.parametrize(("kind", "players"), [("knockout", 4), ("knockout", 2), ("groups", 4)])
def test_double_forfeits_crown_nobody(organiser, client, kind, players):
    event = Event(players, plan(kind))
    event.publish()
    for fixture in event.to_play:
        event.enter(str(fixture.a), str(fixture.b), Score(Outcome.DOUBLE_FORFEIT))
    assertContains(organiser(event).get(), "Finished, with no champion")
    page = client.get(event.tournament.get_absolute_url())
    assertContains(page, "There is no champion")
    assertNotContains(page, 'class="champion"')


def test_deleting_a_tournament_says_first_what_goes_with_it(organiser):
    event = Event(3, plan("knockout"))
    event.publish()
    event.enter("P2", "P3", won_by(0))
    desk = organiser(event)
    assertContains(desk.get("setup/"), 'name="ask"')
    assert "1 result leaves the history" in desk.post("setup/delete/", {"ask": ""}).text
    assert desk.client.delete(api(desk)).status_code == 400
    assert event.club.tournaments.exists()
    desk.post("setup/delete/", {"ask": "", "confirmed": "yes"})
    assert not event.club.tournaments.exists()
