"""A page is the same with a subtotal as without, whatever has happened since it was made."""

from random import Random

import pytest
from django.db.models import F

from scoring.history import index, profiles, subtotals, tasks
from scoring.history.models import Listing, Part, Subtotal, Tally
from scoring.matches.models import Match
from scoring.players.models import Player
from tests.history.archive import A_WEEK, Archive


@pytest.fixture
def archive(monkeypatch):
    for name, value in {"BUSY": 12, "LEFT_OUT": 4, "MOST_LEFT_OUT": 6, "OFTEN": 2}.items():
        monkeypatch.setattr(subtotals, name, value)
    monkeypatch.setattr(subtotals, "RIVALS", profiles.RIVALS)
    archive = Archive()
    archive.grow_to(A_WEEK)
    return archive


def test_subtotals_change_no_figure_as_matches_come_and_go_and_players_merge(archive, monkeypatch):
    busy, rival, dice = archive.busy, archive.rival, Random(1)

    def vary():
        for pk in Tally.objects.filter(player=busy, boards=6).values_list("pk", flat=True):
            figures = {"boards": 7, "longest_run": dice.randrange(9), "queens": F("id") % 5}
            Tally.objects.filter(pk=pk).update(**figures)

    def pages():
        return [(profiles.profile(one), profiles.head_to_head(one, rival)) for one in (busy, third)]

    def agree(subtotal_holds):
        assert (subtotals.earlier(busy).through is not None) == subtotal_holds
        with monkeypatch.context() as patch:
            patch.setattr(subtotals, "earlier", lambda player: subtotals.CareerSoFar())
            added_up = pages()
        assert pages() == added_up

    third = archive.regulars[2]
    vary()
    tasks.sweep()
    assert rival.pk in subtotals.earlier(busy).together
    assert not Subtotal.objects.filter(player=archive.star).exists()
    agree(subtotal_holds=True)

    archive.grow_to(2 * A_WEEK)
    vary()
    agree(subtotal_holds=True)

    oldest = Match.objects.filter(participants__player=busy).earliest("created_at")
    draft = archive.draft(oldest, oldest.seated)
    for part in draft.parts:
        part.verdict = "drawn"
    Listing.objects.filter(match=oldest).delete()
    index.store([draft])  # As many parts as before, but for a corrected result.
    agree(subtotal_holds=False)
    tasks.sweep()
    agree(subtotal_holds=True)

    oldest.delete()
    agree(subtotal_holds=False)

    archive.grow_to(3 * A_WEEK)
    tasks.sweep()
    met = Part.objects.filter(player=busy).exclude(opponent__in=[rival.pk, third.pk])
    drop = met.earliest("listing_id").opponent
    index.move(Player(pk=drop), archive.star)
    agree(subtotal_holds=False)
