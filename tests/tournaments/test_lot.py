"""The seeds, then the rest by lot, from the page's default to the printed bracket."""

import pytest

from scoring.players.models import Club, Player
from scoring.tournaments.desk.forms import NewForm
from scoring.tournaments.models import Entry
from scoring.tournaments.plans import Preset, Seeding
from tests.matches.pages.markup import words
from tests.tournaments.cast import Event, plan

pytestmark = pytest.mark.django_db


def by_lot(size, kind, **more):
    """P1 to P4 are of one club, P5 to P8 of another, and so on. The last two are seeded."""
    event = Event(size, plan(kind, seeding=Seeding.SEEDS_THEN_LOT, **more))
    entries = list(event.tournament.entries.all())
    for number, entry in enumerate(entries):
        club = f"Club {number // 4}"
        spelt = club.upper() if number % 2 else club
        Player.objects.filter(pk=entry.player_id).update(plays_for=spelt)
    for seed, entry in enumerate(entries[:-3:-1], 1):
        Entry.objects.filter(pk=entry.pk).update(seed=seed)
    return event, [entry.pk for entry in entries]


def test_the_seeds_head_their_groups_and_no_group_has_two_of_a_club():
    event, entered = by_lot(16, "groups", groups=4)
    event.publish()
    programme = event.programme
    drawn = programme.groups_of(programme.published()[0])
    assert [group[0] for group in drawn[:2]] == entered[:-3:-1]
    assert [sorted(entered.index(pk) // 4 for pk in group) for group in drawn] == [[0, 1, 2, 3]] * 4


def test_a_bracket_of_80_prints_on_five_sheets_with_everyone_and_the_lots_number(client):
    event, entered = by_lot(80, "knockout")
    event.publish()
    stage = event.tournament.stages.get()
    assert stage.draws.get().seats[2:] != entered[:78]
    page = client.get(f"{event.tournament.get_absolute_url()}print/bracket/")
    sheets = page.context["sheets"]
    assert [[len(column.boxes) for column in sheet.columns] for sheet in sheets] == [
        *[[16, 8, 4, 2, 1]] * 4,
        [2, 1],
    ]
    sides = [
        side for sheet in sheets[:4] for box in sheet.columns[0].boxes for side in box.pairing.sides
    ]
    assert sorted(side.name.entry.pk for side in sides if side.name) == entered
    assert [side.seed for side in sides if side.seed] == [1, 2]
    assert f"random draw number {stage.lot}." in words(page.text)


def test_printed_pairings_name_who_rests(client):
    event = Event(5, plan("round_robin"))
    event.publish()
    rested = []
    for part in event.programme.rounds:
        page = client.get(f"{event.tournament.get_absolute_url()}print/pairings/{part.pk}/")
        [name] = page.context["resting"]
        assert f"Resting this round: {name}" in words(page.text)
        rested.append(str(name))
    assert sorted(rested) == ["P1", "P2", "P3", "P4", "P5"]


@pytest.mark.parametrize(
    ("preset", "seeding"),
    [("knockout", "seeds_then_lot"), ("groups_and_knockout", "seeds_then_lot"), ("swiss", "hand")],
)
def test_the_page_draws_brackets_and_groups_by_lot_and_the_api_as_before(preset, seeding):
    form = NewForm(Club.objects.none())
    form.cleaned_data = {"preset": Preset(preset), "rounds": None, "groups": None}
    assert form.plans()[0].seeding == seeding
    assert Preset(preset).plans()[0].seeding == "hand"
