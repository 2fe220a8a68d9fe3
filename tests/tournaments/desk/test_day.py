import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pytest_django.asserts import assertContains, assertNotContains

from scoring.tournaments.entries import roster
from scoring.tournaments.hall import calls
from scoring.tournaments.models import Tournament
from tests.tournaments.cast import BY, Event, plan, won_by
from tests.tournaments.test_cards import Phone


def line(fixture, *points, ending=""):
    pk = fixture.pk
    return {f"seen-{pk}": fixture.revision, f"points-{pk}": points, f"ending-{pk}": ending}


def test_the_home_page_leads_only_its_organiser_to_the_desk_until_it_is_over(organiser, client):
    event = Event(0)
    desk = organiser(event)
    assertContains(desk.client.get("/"), desk.root)
    assertNotContains(client.get("/"), desk.root)
    Tournament.objects.update(finished=True)
    assertNotContains(desk.client.get("/"), desk.root)


def test_the_desk_says_what_to_do_next_all_day(organiser):
    event = Event(0, tables=1, desk_accepts=True)
    desk = organiser(event)
    assertContains(desk.get(), "Choose a format")
    desk.post("setup/stages/", {"format": "knockout"})
    assertContains(desk.get(), "Enter the players")
    event.add("Asha", "<b>Ben</b>", "Chitra")
    everyone = list(event.programme.entries)
    roster.check_in(event.tournament, BY, everyone, False)
    assertContains(desk.get(), "Check the players in")
    roster.check_in(event.tournament, BY, everyone[:2], True)
    assertContains(desk.get(), "1 entry is not checked in")
    event.preview()
    assertContains(desk.get(), "Check and publish: Knockout")
    event.publish()
    assertContains(desk.get(), "1 result to come")
    [final] = event.to_play
    Phone(event).scan().sign(3, 25)
    assertContains(desk.get(), "Accept 1 card")
    desk.post(f"fixtures/{final.pk}/accept/")
    page = desk.get()
    assertContains(page, "Hand the trophy to &lt;b&gt;Ben&lt;/b&gt;")
    assertNotContains(page, "<b>Ben")


@pytest.mark.parametrize(
    ("points", "ending", "stored"),
    [
        (["25", " 3", "", "", "२५", "0"], "", ("played", 0, [[25, 3], [25, 0]])),
        ([], "walkover-1", ("walkover", 1, [])),
        (["12", "4"], "retired-1", ("retired", 1, [[12, 4]])),
        (["", ""], "forfeit", ("double_forfeit", None, [])),
        (["", ""], "", ("unplayed", None, [])),
    ],
)
def test_a_typed_line_replaces_the_result_and_is_shown_again(organiser, points, ending, stored):
    event = Event(2, plan("knockout", best_of_three_from=0))
    event.publish()
    event.enter("P1", "P2", won_by(1, games=2))
    desk = organiser(event)
    typed = line(event.fixture("P1", "P2"), *points, ending=ending)
    desk.post("scores/", typed | {"confirmed": "yes"})
    [shown] = desk.get().context["desk"].lines
    assert (shown.fixture.outcome, shown.fixture.winner, shown.fixture.games) == stored
    assert (shown.ending, len(shown.games)) == (ending, 3)


def test_each_bad_line_is_named_and_none_is_saved(organiser):
    event = Event(8, plan("swiss"))
    event.publish()
    good, half, letters, odd = event.to_play
    form = line(good, 25, 1) | line(half, 25, "") | line(letters, "2o", 1) | line(odd, 1, 2, 3)
    assert organiser(event).post("scores/", form).json()["lines"] == {
        str(half.pk): "A game needs both scores. Type 0 for no points.",
        str(letters.pk): "A score is a whole number from 0 to 999.",
        str(odd.pk): "This line could not be read. Reload the page.",
    }
    assert len(event.to_play) == 4


def test_a_line_typed_over_somebody_elses_result_is_refused(organiser):
    event = Event(2, plan("swiss"))
    event.publish()
    [fixture] = event.to_play
    event.play()
    answer = organiser(event).post("scores/", line(fixture, 1, 25)).json()
    assert "Meanwhile" in answer["lines"][str(fixture.pk)]


def test_a_preview_says_when_it_is_stale_and_its_address_follows_a_new_one(organiser):
    event = Event(4, plan("swiss"))
    desk, asked = organiser(event), {"stage": event.programme.stages[0].pk, "number": 1}
    first = desk.post("draws/preview/", asked).json()["next"]
    assertNotContains(desk.client.get(first), "have changed since")
    event.add("Late")
    assertContains(desk.client.get(first), "have changed since")
    second = desk.post("draws/preview/", asked | {"again": ""}).json()["next"]
    assert desk.client.get(first)["Location"] == second
    assertContains(desk.client.get(second), "bye")


def test_only_the_draw_that_can_be_withdrawn_or_restored_offers_it(organiser):
    event = Event(6, plan("swiss"))
    first = event.publish()
    second, desk = event.play().publish(), organiser(event)
    assertNotContains(desk.get(f"draws/{first.pk}/"), "Withdraw the draw")
    assertContains(desk.get(f"draws/{second.pk}/"), "Withdraw the draw")
    desk.post(f"draws/{second.pk}/withdraw/")
    assertContains(desk.get(f"draws/{second.pk}/"), "Restore the draw")
    event.publish()
    assertNotContains(desk.get(f"draws/{second.pk}/"), "Restore the draw")


def test_the_sheet_passes_over_a_round_whose_last_match_is_put_off(organiser):
    event = Event(4, plan("round_robin"))
    event.publish()
    done, late, *_ = event.to_play
    desk = organiser(event)
    desk.post("scores/", line(done, 25, 0))
    assert desk.get().context["desk"].round.number == 1
    calls.put_off(event.tournament, BY, late.pk)
    assert desk.get().context["desk"].round.number == 2
    assert desk.get(round=late.round_id).context["desk"].round.number == 1


def test_a_large_round_robin_shows_one_round_in_as_few_queries_as_a_small_one(organiser):
    counts = []
    for players in (4, 30):
        event = Event(players, plan("round_robin"), tables=players // 2)
        event.publish()
        desk = organiser(event)
        with CaptureQueriesContext(connection) as queries:
            page = desk.get()
        counts.append(len(queries))
        assertContains(page, "data-fixture", count=players // 2)
    assert counts[0] == counts[1]


def test_a_match_that_was_set_aside_is_on_the_desk_and_in_the_trail(organiser):
    event = Event(4, plan("knockout")).finish()
    event.enter("P1", "P4", won_by(1), confirmed=True)
    desk = organiser(event)
    assertContains(desk.get(), "Final: P1 – P2, 25–10")
    assertContains(desk.get("trail/"), "is set aside, with what was played.")
