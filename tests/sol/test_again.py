import pytest
from django.db import DatabaseError, connection
from django.test.utils import CaptureQueriesContext

from scoring.history.models import Listing
from scoring.matches.models import Event, Match
from scoring.players import merges
from scoring.players.clubs import found_club
from scoring.ratings import real_boards
from scoring.ratings.models import Change
from scoring.sol import importer
from scoring.tournaments.models import Entry
from tests.sol.samples import as_json, bring, documents, event, figures, match, places, sample

FIRST = match(1, 1, 2, 7, 0, boards=[{"number": 1, "coins1": 4, "queen": "1"}])
SECOND = match(2, 1, 2, 0, 25)


def test_importing_twice_writes_nothing_in_either_form(club):
    bring(club, sample("swiss.sol"))
    head, tourney = documents()
    # As in a backup, where the same players have other positions.
    head["players"].reverse()
    for competitor in tourney["competitors"]:
        competitor["players"] = [14 - competitor["players"][0]]
    with CaptureQueriesContext(connection) as queries:
        again = bring(club, sample("swiss.sol")) + bring(club, as_json([head, tourney]))
    assert [finding.action for finding in again] == ["unchanged"] * 2
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_another_club_gets_records_of_its_own(club):
    other = found_club("Hillside", None)
    for one in (club, other):
        assert bring(one, event(2, SECOND))[0].action == "new"
        assert one.players.count() == 2


def test_a_later_export_replaces_the_rounds_and_keeps_the_addresses(club):
    [before] = bring(club, event(2, FIRST))
    card = Match.objects.get().slug
    real_boards.recompute(club.pk)
    [after] = bring(club, event(3, FIRST, SECOND, prized=True, description="Spring Open"))
    real_boards.recompute(club.pk)
    assert (after.action, after.id, Match.objects.get().slug) == ("updated", before.id, card)
    assert figures(after)["P 2"] == (2, 4, 18, 25)
    assert [(one.name, one.finished) for one in club.tournaments.all()] == [("Spring Open", True)]
    counts = [model.objects.count() for model in (Entry, Listing, Change, Event)]
    assert counts == [3, 2, 4, 3]


@pytest.mark.parametrize(
    ("modified", "action"),
    [
        ("2026-03-01 11:00:00", "older"),
        ("2026-03-01T12:00:00", "older"),
        (None, "older"),
        ("2026-03-01 13:00:00", "updated"),
    ],
)
def test_fewer_rounds_are_taken_only_from_an_export_known_to_be_later(club, modified, action):
    bring(club, event(2, FIRST, SECOND, modified="2026-03-01 12:00:00"))
    assert bring(club, event(2, FIRST, modified=modified))[0].action == action
    assert Listing.objects.count() == (2 if action == "older" else 1)


def test_a_failure_leaves_whole_tournaments_and_the_next_import_goes_on(club, monkeypatch):
    write = importer.Writer.write

    def fail_late(writer, addresses):
        write(writer, addresses)
        if writer.tourney.description == "Sample Unfinished":
            raise DatabaseError("disk full")

    with monkeypatch.context() as patch:
        patch.setattr(importer.Writer, "write", fail_late)
        with pytest.raises(DatabaseError):
            bring(club, sample("backup.zip"))
    assert (club.tournaments.count(), Entry.objects.count()) == (1, 10)
    assert [one.action for one in bring(club, sample("backup.zip"))] == ["unchanged", "new"]


def test_the_clubs_own_record_is_used_only_where_the_name_leaves_no_doubt(club):
    made = event(4, SECOND)
    made[0]["players"][1]["nationality"] = "ITA"
    made[0]["players"][3]["lastname"] = "3"
    own = [club.players.create(name=name, country="FRA") for name in ("p 1", "P 2", "P 3")]
    bring(club, made)
    assert [player.entries.count() for player in own] == [1, 0, 0]
    assert club.players.count() == 6


def test_a_merge_and_a_new_name_outlast_the_next_import(club):
    bring(club, event(2, FIRST))
    merges.merge(club.players.create(name="Asha Rao"), club.players.get(name="P 1"))
    [finding] = bring(club, event(2, FIRST, SECOND))
    assert places(finding) == [(1, "P 2"), (2, "Asha Rao")]
    assert club.players.count() == 2


def test_two_who_were_merged_are_parted_when_they_meet(club):
    bring(club, event(2)[:1])
    merges.merge(*club.players.order_by("pk"))
    assert places(*bring(club, event(2, SECOND))) == [(1, "P 2"), (2, "P 1")]
