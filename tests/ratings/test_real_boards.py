from contextlib import suppress
from dataclasses import replace
from datetime import date
from random import Random

import pytest
from django.core.management import call_command

from scoring.draws import Outcome
from scoring.matches.models import Kind, Match
from scoring.players import merges, records
from scoring.players.models import Player
from scoring.ratings import online, real_boards, tasks
from scoring.ratings.models import Change, Owed, Standing
from scoring.tournaments import ratings
from scoring.tournaments.entries import roster
from scoring.tournaments.hall import tables
from scoring.tournaments.models import Fixture
from scoring.tournaments.plans import Seeding
from scoring.tournaments.stages import draws, results
from scoring.tournaments.stages.results import Score
from scoring.web.tasks import WriteTurns
from tests.ratings.cast import assert_as_if_from_scratch, club_night, ended, figures, redate
from tests.tournaments.cast import BY, Event, plan, won_by

pytestmark = pytest.mark.django_db

FIRST_WON = {"P1": "1662?", "P2": "1338?"}


@pytest.fixture
def final():
    event = Event(2, plan("round_robin"))
    event.publish()
    return event


@pytest.mark.parametrize(
    ("score", "expected"),
    [
        (won_by(0), FIRST_WON),
        (won_by(1), {"P1": "1338?", "P2": "1662?"}),
        (Score(Outcome.RETIRED, ((3, 9),), winner=0), FIRST_WON),
        (Score(Outcome.RETIRED, ((0, 0),), winner=0), {}),
        (Score(Outcome.WALKOVER, winner=0), {}),
        (Score(Outcome.DOUBLE_FORFEIT), {}),
        (Score(Outcome.UNPLAYED), {}),
    ],
)
def test_what_counts_after_a_result_is_corrected_to_it(final, score, expected):
    final.enter("P1", "P2", won_by(1, loser_has=3))
    assert figures(final.club)["P2"] == "1662?"
    final.enter("P1", "P2", score)
    assert figures(final.club) == expected
    assert Change.objects.count() == len(expected)


def test_a_draw_is_half_a_win():
    level = replace(plan("round_robin").options, level_game="draw")
    event = Event(2, plan("round_robin", options=level))
    records.amend(event.entry("P1").player, {"rating": 1800})
    event.publish()
    event.enter("P1", "P2", Score(games=((12, 12),)))
    assert figures(event.club) == {"P1": "1764?", "P2": "1628?"}


def test_byes_doubles_and_fixtures_played_online_do_not_count(final):
    doubles, odd = Event(2, plan("knockout"), doubles=True).finish(), Event(3, plan("swiss"))
    odd.publish()
    match = ended(*final.club.players.all())
    Fixture.objects.filter(pk=final.fixture("P1", "P2").pk).update(match=match)
    final.enter("P1", "P2", won_by(0), confirmed=True)
    assert figures(doubles.club) == figures(odd.club) == figures(final.club) == {}
    Match.objects.update(kind=Kind.UMPIRED)
    tasks.owe(final.club.pk)
    assert figures(final.club) == FIRST_WON


def test_a_clubs_record_has_no_online_rating(final):
    assert figures(final.play().club) == FIRST_WON
    assert str(online.rating_of(final.entry("P1").player)) == "1500?"


def test_a_withdrawn_draw_stops_counting_until_it_is_restored(final):
    [draw] = final.play().programme.published()
    assert figures(final.club) == FIRST_WON
    draws.withdraw(final.tournament, BY, draw.pk, confirmed=True)
    assert figures(final.club) == {}
    draws.restore(final.tournament, BY, draw.pk, confirmed=True)
    assert figures(final.club) == FIRST_WON


def test_a_match_that_is_set_aside_stops_counting():
    event = Event(4, plan("knockout")).finish()
    figures(event.club)
    event.enter("P1", "P4", won_by(1), confirmed=True)
    assert figures(event.club) == {"P1": "1338?", "P2": "1662?", "P3": "1338?", "P4": "1662?"}


def test_a_deleted_tournament_leaves_nothing_behind(final):
    figures(final.play().club)
    final.tournament.delete()
    assert figures(final.club) == {}
    assert not Change.objects.exists()


def test_the_later_result_weighs_more_and_a_new_date_changes_which_that_is(final):
    replay = club_night(final.play(), date(2026, 3, 21))
    replay.publish()
    replay.enter("P1", "P2", won_by(1))
    before = figures(final.club)
    assert before["P2"] > "1500?" > before["P1"]
    redate(replay, date(2026, 3, 7))
    assert figures(final.club) == {"P1": before["P2"], "P2": before["P1"]}


@pytest.mark.parametrize("day", [date.min, date.max])
def test_a_mistyped_year_breaks_nothing(final, day):
    redate(final.play(), day)
    assert figures(final.club) == FIRST_WON


def test_merged_records_have_one_career(final):
    other = Event(2, plan("knockout"), club=(final.play().club, final.user)).finish()
    figures(final.club)
    keep, drop = (event.entry("P1").player for event in (final, other))
    assert merges.preview(keep, drop).moved == 1
    merges.merge(keep, drop)
    figures(final.club)
    assert list(keep.rating_changes.order_by("games").values_list("games", flat=True)) == [1, 2]
    assert keep.standing.points == 1751


def test_a_typed_rating_is_the_start_whether_edited_or_imported(final, tmp_path):
    figures(final.play().club)
    first = final.entry("P1").player
    records.amend(first, {"rating": None, "country": "India"})
    assert not Owed.objects.exists()
    records.amend(first, {"rating": 1800})
    figures(final.club)
    assert str(first.rating_changes.get().before) == "1800?"
    (tmp_path / "list.csv").write_text("Name,Rating\nP1,1200\n")
    call_command("import_players", tmp_path / "list.csv", club=final.club.slug)
    figures(final.club)
    assert str(first.rating_changes.get().before) == "1200?"


def test_one_club_cannot_move_anothers_figures(final):
    other = Event(2, plan("knockout"))
    figures(final.play().club)
    rows = list(Change.objects.values())
    other.publish()
    other.enter("P1", "P2", won_by(1))
    assert figures(other.club)["P2"] == "1662?"
    assert list(Change.objects.filter(player__club=final.club).values()) == rows


def test_the_desk_only_notes_what_is_owed_and_the_sweep_finds_it(final, monkeypatch):
    tables.start_clock(final.tournament, BY, 30)
    assert not Owed.objects.exists()
    final.play()
    assert (Owed.objects.count(), Standing.objects.count()) == (1, 0)
    monkeypatch.setattr(tasks, "enqueue", lambda task, *args: task(*args))
    tasks.sweep()
    assert (Owed.objects.count(), Standing.objects.count()) == (0, 2)


def test_a_new_result_leaves_earlier_rows_alone():
    event = Event(4, plan("knockout"))
    event.publish()
    figures(event.play().club)
    earlier = set(Change.objects.values_list("pk", flat=True))
    figures(event.play().club)
    assert earlier < set(Change.objects.values_list("pk", flat=True))


@pytest.mark.parametrize("meanwhile", ["another worker", "a correction", "a new date"])
def test_work_that_is_overtaken_ends_up_right(final, monkeypatch, meanwhile):
    figures(final.play().club)
    later = club_night(final, date(2026, 3, 21)).finish()

    def interrupted(fixtures):
        monkeypatch.undo()
        if meanwhile == "a new date":
            redate(final, date(2026, 4, 1))
        read = ratings.played(fixtures)
        later.enter("P1", "P2", won_by(1), confirmed=True)
        if meanwhile == "another worker":
            real_boards.recompute(final.club.pk)
        return read

    monkeypatch.setattr(ratings, "played", interrupted)
    real_boards.recompute(final.club.pk)
    assert Owed.objects.exists() == (meanwhile == "a correction")
    assert_as_if_from_scratch(final.club)


@pytest.mark.parametrize("meanwhile", ["a crash", "another worker", "a correction"])
def test_work_in_batches_stays_owed_until_the_last_and_ends_up_right(monkeypatch, meanwhile):
    event = Event(4, plan("round_robin")).finish()
    figures(event.club)
    records.amend(event.entry("P1").player, {"rating": 1800})
    batches, writing = [], WriteTurns.writing

    def between_batches(turns):
        batches.append(turns)
        if len(batches) == 2:
            assert (Owed.objects.count(), Change.objects.count()) == (1, 12)
            if meanwhile == "a crash":
                raise MemoryError
            if meanwhile == "a correction":
                event.enter("P1", "P2", Score(Outcome.UNPLAYED), confirmed=True)
            else:
                real_boards.recompute(event.club.pk)
        return writing(turns)

    monkeypatch.setattr(real_boards, "BATCH", 3)
    monkeypatch.setattr(WriteTurns, "writing", between_batches)
    with suppress(MemoryError):
        real_boards.recompute(event.club.pk)
    assert batches[0] is batches[1], "it was interrupted in one run, between two batches"
    assert Owed.objects.exists() == (meanwhile != "another worker")
    assert_as_if_from_scratch(event.club)


def test_any_run_of_corrections_ends_as_if_it_were_rated_from_scratch():
    dice, first = Random(5), Event(4, plan("round_robin")).finish()
    events = [first, *(club_night(first, date(2026, month, 1)).finish() for month in (1, 6))]
    for _ in range(12):
        event = dice.choice(events)
        if dice.random() < 0.25:
            redate(event, date(2026, dice.randint(1, 3), 1))
        else:
            score = dice.choice([won_by(0), won_by(1), Score(Outcome.UNPLAYED)])
            fixture = dice.choice(event.programme.fixtures)
            results.enter(event.tournament, BY, {fixture.pk: score}, confirmed=True)
        if dice.random() < 0.7:
            figures(first.club)
    assert_as_if_from_scratch(first.club)


def test_seeding_by_rating_needs_no_worker_and_ignores_the_tournaments_own_results(final):
    final.enter("P1", "P2", won_by(1))
    event = club_night(final, date(2026, 3, 21), plan("knockout", seeding=Seeding.RATING))
    event.add("Unknown", "Typed")
    Player.objects.filter(name="Typed").update(rating=1600)

    def seeded():
        programme = event.programme
        return [str(programme.entries[pk]) for pk in programme.field(programme.stages[0])]

    draft = event.preview()
    assert seeded() == ["P2", "Typed", "P1", "Unknown"]
    final.enter("P1", "P2", won_by(0))
    assert event.programme.is_stale(draft)
    event.preview(again=True)
    event.publish()
    results.enter(event.tournament, BY, {f.pk: won_by(1) for f in event.to_play})
    assert seeded() == ["P1", "Typed", "P2", "Unknown"]
    assert not Standing.objects.exists()


def test_a_pair_is_seeded_by_its_players_singles_ratings(final):
    doubles = plan("knockout", seeding=Seeding.RATING)
    event = Event(0, doubles, club=(final.play().club, final.user), doubles=True)
    partners = [Player.objects.create(name=n, club=final.club, rating=1500) for n in "AB"]
    pairs = zip((final.entry("P2").player, final.entry("P1").player), partners, strict=True)
    roster.enter(event.tournament, BY, [list(pair) for pair in pairs], checked_in=True)
    assert str(event.programme.entries[event.preview().seats[0]]) == "P1 & B"
