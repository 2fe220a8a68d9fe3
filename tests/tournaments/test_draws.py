import json
from dataclasses import astuple
from random import Random
from zlib import crc32

import pytest

from scoring.draws import Outcome, groups
from scoring.laws import ICF, Options, RefusedError
from scoring.laws.options import LevelGame
from scoring.players.models import Player
from scoring.tournaments import setup
from scoring.tournaments.changes import ConsequencesError
from scoring.tournaments.entries import roster
from scoring.tournaments.plans import Seeding
from scoring.tournaments.stages import draws, results
from tests.tournaments.cast import BY, Event, plan, won_by

pytestmark = pytest.mark.django_db


def seats(event, draw):
    return [str(event.programme.entries[pk]) for pk in draw.seats]


def test_only_those_checked_in_are_drawn_and_too_few_is_said():
    event = Event(3, plan("knockout"))
    roster.check_in(event.tournament, BY, [event.entry("P2").pk], present=False)
    assert seats(event, event.preview()) == ["P1", "P3"]
    roster.check_in(event.tournament, BY, [event.entry("P3").pk], present=False)
    with pytest.raises(RefusedError, match="at least 2 entries, and has 1 checked in"):
        event.preview(again=True)


def test_seeding_by_hand_and_by_rating():
    event = Event(3, plan("knockout"))
    roster.set_seeds(event.tournament, BY, {event.entry("P3").pk: 1})
    assert seats(event, event.preview()) == ["P3", "P1", "P2"]
    Player.objects.filter(name="P2").update(rating=1700)
    stage = event.programme.stages[0]
    setup.change_stage(event.tournament, BY, stage.pk, plan("knockout", seeding=Seeding.RATING))
    assert seats(event, event.preview()) == ["P2", "P1", "P3"]


def test_a_random_draw_is_recorded_and_cannot_be_tried_again_for_a_better_one():
    event = Event(12, plan("knockout", seeding=Seeding.LOT))
    lot, names = event.programme.stages[0].lot, [f"P{n}" for n in range(1, 13)]
    Random(lot).shuffle(names)
    assert seats(event, event.preview()) == seats(event, event.preview(again=True)) == names
    event.publish()
    assert str(lot) in event.trail[0].text


def test_two_clicks_on_next_round_make_one_round():
    event = Event(6, plan("swiss"))
    stage, number = event.programme.upcoming
    for _ in range(2):
        draw = draws.preview(event.tournament, BY, stage.pk, number)
        draws.publish(event.tournament, BY, draw.pk)
    assert (len(event.programme.draws), len(event.to_play)) == (1, 3)
    with pytest.raises(RefusedError, match="not the next draw"):
        draws.preview(event.tournament, BY, stage.pk, 3)


def test_a_preview_calls_nobody_and_goes_stale_when_a_result_changes():
    event = Event(4, plan("swiss", rounds=3))
    event.publish()
    draft = event.play().preview()
    assert not any(fixture.at_table for fixture in event.programme.fixtures)
    event.enter("P1", "P2", won_by(1))
    with pytest.raises(ConsequencesError, match="changed since the preview"):
        draws.publish(event.tournament, BY, draft.pk)


def test_a_swap_that_makes_a_rematch_says_so():
    event = Event(4, plan("swiss", rounds=3))
    event.publish()
    draft = event.play().preview()
    draws.swap(event.tournament, BY, draft.pk, event.entry("P2").pk, event.entry("P3").pk)
    assert draws.notes_on(event.programme, event.programme.draft) == [
        "P1 and P2 have met before.",
        "P3 and P4 have met before.",
    ]


@pytest.mark.parametrize(
    ("kind", "pairings"), [("knockout", {"P1-P3", "P2-P4"}), ("groups", {"P1-P3", "P2-P4"})]
)
def test_two_entries_can_change_places_before_publishing(kind, pairings):
    event = Event(4, plan(kind))
    draft, pair = event.preview(), (event.entry("P3").pk, event.entry("P4").pk)
    draws.swap(event.tournament, BY, draft.pk, *pair)
    event.publish()
    assert set(event.pairings) == pairings
    with pytest.raises(RefusedError, match="not yet published"):
        draws.swap(event.tournament, BY, draft.pk, *pair)


def test_an_unplayed_match_does_not_block_the_next_round_and_can_be_entered_later():
    event = Event(4, plan("swiss", rounds=3), tables=2)
    event.publish()
    event.enter("P1", "P2", won_by(0))
    with pytest.raises(
        ConsequencesError, match=r"1 earlier match has no result.*P3 – P4 is put off"
    ):
        draws.publish(event.tournament, BY, event.preview().pk)
    event.publish()
    assert [(f.round.number, f.at_table) for f in event.to_play] == [
        (1, False),
        (2, True),
        (2, True),
    ]
    event.enter("P3", "P4", won_by(0))
    assert len(event.to_play) == 2


def test_a_withdrawn_round_is_restored_with_its_results():
    event = Event(6, plan("swiss"))
    first = event.publish()
    event.play()
    after_one = event.ranking
    second = event.publish()
    event.play()
    after_two = event.ranking
    with pytest.raises(RefusedError, match="Only the last"):
        draws.withdraw(event.tournament, BY, first.pk)
    with pytest.raises(ConsequencesError, match="stops counting, and is kept"):
        draws.withdraw(event.tournament, BY, second.pk)
    draws.withdraw(event.tournament, BY, second.pk, confirmed=True)
    assert event.ranking == after_one != after_two

    other = event.publish()
    with pytest.raises(RefusedError, match="only in its own place"):
        draws.restore(event.tournament, BY, second.pk)
    draws.withdraw(event.tournament, BY, other.pk, confirmed=True)
    draws.restore(event.tournament, BY, second.pk, confirmed=True)
    assert event.ranking == after_two


def test_a_late_entry_joins_and_an_absentee_sits_out_the_next_swiss_round():
    event = Event(6, plan("swiss", rounds=3))
    event.publish()
    event.play().add("Late")
    roster.check_in(event.tournament, BY, [event.entry("P6").pk], present=False)
    assert seats(event, event.publish()) == ["P1", "P2", "P3", "P4", "P5", "Late"]
    assert len(event.ranking) == 7


def test_where_withdrawals_leave_no_clean_round_the_least_bad_is_offered():
    event = Event(4, plan("swiss", rounds=3))
    event.publish()
    event.play()
    for name in ("P3", "P4"):
        roster.withdraw(event.tournament, BY, event.entry(name).pk)
    draft = event.preview()
    assert draws.notes_on(event.programme, draft) == [
        "No clean round is possible. This is the least bad one.",
        "P1 and P2 have met before.",
    ]


def test_a_final_decides_the_places_and_adds_to_no_figure():
    event = Event(6, plan("swiss", rounds=3), plan("knockout", takes=2))
    for _ in range(3):
        event.publish()
        event.play()
    before = event.programme.ranking()
    event.publish()
    event.enter(str(before[0].entry), str(before[1].entry), won_by(1))
    after = event.programme.ranking()
    assert [place.row for place in after] == [
        place.row for place in (before[1], before[0], *before[2:])
    ]
    assert [place.rank for place in after[:3]] == [1, 2, 3]
    assert event.tournament.finished


def test_groups_send_their_leaders_to_opposite_halves():
    event = Event(8, plan("groups"), plan("knockout", takes=2))
    event.publish()
    event.play().publish()
    assert event.pairings == ["P1-P3", "P2-P4"]


def test_rounds_have_names_and_rules_of_their_own():
    event = Event(9, plan("knockout", third_place=True, best_of_three_from=0))
    event.publish()
    assert [(str(r), r.options.boards, r.options.games) for r in event.programme.rounds] == [
        ("Round 1", 8, 1),
        ("Quarter-finals", None, 1),
        ("Semi-finals", None, 1),
        ("Third place", None, 3),
        ("Final", None, 3),
    ]
    first = event.programme.rounds[0].pk
    setup.set_round_options(event.tournament, BY, first, ICF)
    assert event.programme.rounds[0].options == ICF
    with pytest.raises(RefusedError, match="needs a winner"):
        setup.set_round_options(event.tournament, BY, first, Options(level_game=LevelGame.DRAW))


def test_a_double_elimination_replays_its_final_only_if_it_must():
    event = Event(2, plan("double_elimination"))
    event.publish()
    event.play()
    final = event.to_play[0]
    assert str(final) == "Final: P1 – P2"
    event.play()
    assert event.tournament.finished
    results.enter(event.tournament, BY, {final.pk: won_by(1)})
    assert [str(fixture.round) for fixture in event.to_play] == ["Final, replayed"]


def test_a_withdrawal_gives_walkovers_that_go_if_it_is_taken_back():
    event = Event(4, plan("knockout"))
    event.publish()
    gone = event.entry("P1").pk
    with pytest.raises(ConsequencesError, match="P1 – P4 goes to the opponent"):
        roster.withdraw(event.tournament, BY, gone)
    roster.withdraw(event.tournament, BY, gone, confirmed=True)
    assert (event.fixture("P1", "P4").outcome, event.pairings) == (Outcome.WALKOVER, ["P2-P3"])
    with pytest.raises(RefusedError, match="withdraw them instead"):
        roster.remove(event.tournament, BY, gone)
    roster.bring_back(event.tournament, BY, gone, confirmed=True)
    assert event.pairings == ["P1-P4", "P2-P3"]


def test_a_published_stage_keeps_its_format_and_a_played_tournament_stays():
    event = Event(4, plan("swiss"))
    stage = event.publish().stage
    with pytest.raises(RefusedError, match="Withdraw the stage"):
        setup.change_stage(event.tournament, BY, stage.pk, plan("knockout"))
    setup.change_stage(event.tournament, BY, stage.pk, plan("swiss", rounds=1))
    assert event.play().tournament.finished
    with pytest.raises(RefusedError, match="cannot be deleted"):
        setup.delete(event.tournament)


def test_a_tournament_without_results_can_be_deleted():
    event = Event(4, plan("swiss"))
    event.publish()
    setup.delete(event.tournament)
    assert not event.club.tournaments.exists()


def test_withdrawing_leaves_the_walkovers_that_one_has_won():
    event = Event(8, plan("knockout"))
    event.publish()
    roster.withdraw(event.tournament, BY, event.entry("P8").pk, confirmed=True)
    event.play().play()
    assert event.pairings == ["P1-P2"]
    roster.withdraw(event.tournament, BY, event.entry("P1").pk, confirmed=True)
    assert (event.fixture("P1", "P8").winner, event.ranking[:2]) == (0, [(1, "P2"), (2, "P1")])


def test_a_bye_or_a_walkover_is_worth_no_more_than_the_games_target():
    event = Event(3, plan("swiss", options=Options(game_points=21, games=1)))
    event.publish()
    for name in ("P2", "P1"):
        roster.withdraw(event.tournament, BY, event.entry(name).pk, confirmed=True)
    assert sorted(place.row.net for place in event.programme.ranking())[1:] == [21, 21]


def test_restoring_a_draw_says_who_no_longer_belongs_in_it():
    event = Event(4, plan("groups"), plan("knockout", takes=1))
    event.publish()
    final = event.play().publish()
    draws.withdraw(event.tournament, BY, final.pk)
    event.enter("P1", "P4", won_by(1))
    with pytest.raises(ConsequencesError, match=r"P4 would be drawn now.*P1 is in it"):
        draws.restore(event.tournament, BY, final.pk)


def test_a_tie_at_the_cut_is_pointed_out_and_a_play_off_can_be_honoured(client):
    event = Event(3, plan("round_robin"), plan("knockout", takes=2))
    event.publish()
    circle = {("P1", "P2"), ("P2", "P3"), ("P3", "P1")}
    scores = {f.pk: won_by(int((str(f.a), str(f.b)) not in circle)) for f in event.to_play}
    results.enter(event.tournament, BY, scores)
    draft, third = event.preview(), event.entry("P3").pk
    client.force_login(event.user)
    page = client.get(f"/tournaments/{event.tournament.slug}/desk/draws/{draft.pk}/").text
    assert "P3 is out only by seeding" in page
    assert f'<option value="{third}">P3' in page
    draws.swap(event.tournament, BY, draft.pk, event.entry("P2").pk, third)
    event.publish()
    assert event.pairings == ["P1-P3"]


def test_a_withdrawn_draw_keeps_its_shape_and_its_stage_can_be_given_up(client):
    event = Event(5, plan("round_robin"), plan("knockout", takes=4))
    event.publish()
    draw = event.play().publish()
    draws.withdraw(event.play().tournament, BY, draw.pk, confirmed=True)
    setup.change_stage(event.tournament, BY, draw.stage_id, plan("groups", groups=8))
    client.force_login(event.user)
    assert (
        "Knockout" in client.get(f"/tournaments/{event.tournament.slug}/desk/draws/{draw.pk}/").text
    )
    with pytest.raises(ConsequencesError, match=r"P1 – P4 \(25–10\) goes for good"):
        setup.remove_stage(event.tournament, BY, draw.stage_id)
    setup.remove_stage(event.tournament, BY, draw.stage_id, confirmed=True)
    assert event.tournament.finished


def test_stored_draws_depend_on_this_wiring():
    """If this fails, tournaments already stored would be seated differently. Migrate them."""
    sizes = range(2, 131)
    brackets = [
        plan(kind, third_place=True).nodes(n)
        for kind in ("knockout", "double_elimination")
        for n in sizes
    ]
    wiring = [
        [(node.key, [astuple(source) for source in node.sources]) for node in nodes]
        for nodes in brackets
    ]
    splits = [groups.split(list(range(n)), count) for n in sizes for count in range(1, n // 2 + 1)]
    assert crc32(json.dumps([wiring, splits]).encode()) == 2765574167


def test_a_result_carries_over_when_a_withdrawn_round_is_drawn_again():
    event = Event(6, plan("swiss"))
    first = event.publish()
    event.enter("P1", "P2", won_by(1))
    event.enter("P3", "P4", won_by(1))
    draws.withdraw(event.tournament, BY, first.pk, confirmed=True)
    again = event.preview()
    draws.swap(event.tournament, BY, again.pk, event.entry("P4").pk, event.entry("P5").pk)
    with pytest.raises(
        ConsequencesError, match=r"P1 – P2 .* counts again.*P3 – P4 .* does not count"
    ):
        draws.publish(event.tournament, BY, again.pk)
    event.publish()
    assert (event.pairings, event.ranking[0]) == (["P3-P5", "P4-P6"], (1, "P2"))
    draws.withdraw(event.tournament, BY, again.pk, confirmed=True)
    draws.restore(event.tournament, BY, first.pk, confirmed=True)
    assert event.pairings == ["P5-P6"]
