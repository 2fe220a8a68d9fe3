from collections import Counter
from dataclasses import replace
from datetime import date, timedelta

import pytest
from django.db.models import F

from scoring.draws import Dropouts, Outcome
from scoring.draws.ties import PRESETS
from scoring.history.models import Listing, day_of_id
from scoring.laws import RefusedError
from scoring.ratings import real_boards
from scoring.ratings.models import Change
from scoring.tournaments import setup
from scoring.tournaments.changes import ConsequencesError
from scoring.tournaments.desk.overview import DeskOverview
from scoring.tournaments.entries import roster
from scoring.tournaments.league import evenings
from scoring.tournaments.plans import Preset
from scoring.tournaments.stages import draws, results
from scoring.tournaments.stages.results import Score, ScoresError
from tests.history.cast import read
from tests.tournaments.cast import BY, DAY, Championship, Event, plan, won_by
from tests.tournaments.leagues.cast import League, named
from tests.tournaments.meets import storm

pytestmark = pytest.mark.django_db


def test_an_evening_offers_what_those_who_came_have_left_and_seats_only_that():
    league = League(6, tables=2)
    assert (len(league.to_play), league.tournament.fixtures.filter(at_table=True).count()) == (
        15,
        0,
    )
    league.score("P1", "P2", (25, 3), played_on=date(2026, 3, 14))
    league.score("P1", "P3", (25, 4), played_on=date(2026, 3, 14))
    league.arrive("P1", "P2", "P3", "P4")
    assert named(league.evening.offered) == ["P1-P4", "P2-P3"]
    evenings.start(league.tournament, BY, [one.pk for one in league.evening.offered])
    assert named(f for f in league.to_play if f.at_table) == ["P1-P4", "P2-P3"]
    with pytest.raises(RefusedError, match="has been called to another match"):
        evenings.start(league.tournament, BY, [league.between("P4", "P5").pk])

    league.arrive("P5", "P6")
    assert league.evening.offered == []
    league.score("P1", "P4", (25, 9))
    assert named(league.evening.offered) == ["P5-P6"]
    cleared = {league.between("P1", "P4").pk: Score(Outcome.UNPLAYED)}
    results.enter(league.tournament, BY, cleared)
    assert named(f for f in league.to_play if f.at_table) == ["P2-P3"]

    week = timedelta(days=7)
    league.tournament.entries.update(arrived_at=F("arrived_at") - week)
    league.tournament.fixtures.update(called_at=F("called_at") - week)
    league.arrive("P2", "P6")
    assert (league.evening.started, named(league.evening.offered)) == ([], ["P2-P6"])


def test_each_result_has_its_date_in_the_history_and_the_ratings():
    league = League(3)
    league.score("P1", "P2", (25, 3), played_on=date(2026, 5, 7))
    league.score("P3", "P1", (25, 9), played_on=date(2026, 1, 8))
    real_boards.recompute(league.club.pk)
    league.score("P1", "P2", (25, 4))  # a correction keeps its day
    league.score("P3", "P1", (25, 9), played_on=date(2026, 6, 4))
    league.score("P2", "P3", (25, 20))
    real_boards.recompute(league.club.pk)
    days = [date(2026, 5, 7), date(2026, 6, 4), league.tournament.today]
    assert [day_of_id(one.pk) for one in Listing.objects.order_by("pk")] == days
    rated = Change.objects.filter(player__name="P1").order_by("games")
    assert [(one.day, one.after.value > one.before.value) for one in rated] == [
        (days[0], True),
        (days[1], False),
    ]
    for day, cause in (days[2] + timedelta(9), "yet to come"), (date(226, 5, 7), "over a year"):
        with pytest.raises(ScoresError, match=cause):
            league.score("P1", "P2", (25, 4), played_on=day)


def test_a_late_joiner_adds_fixtures_and_disturbs_nothing():
    league = League(3, plan("league", twice=True))
    league.score("P1", "P2", (25, 3))
    before = list(league.tournament.fixtures.order_by("pk").values())
    league.add("P4", "P5")
    after = list(league.tournament.fixtures.order_by("pk").values())
    assert (after[:6], len(after)) == (before, 20)
    assert len({(one["a_id"], one["b_id"]) for one in after}) == 20
    assert (league.table[0], len(league.table)) == (("P1", 2, 22), 5)
    roster.remove(league.tournament, BY, league.entry("P5").pk)
    assert len(league.to_play) == 11
    with pytest.raises(RefusedError, match="withdraw them instead"):
        roster.remove(league.tournament, BY, league.entry("P2").pk)


@pytest.mark.parametrize(
    ("annuls", "table", "left"),
    [
        (True, [("P3", 2, 5), ("P4", 0, 0), ("P2", 0, -5), ("P1", 0, 0)], 2),
        (False, [("P3", 4, 30), ("P4", 2, 25), ("P1", 2, -28), ("P2", 0, -27)], 2),
    ],
)
def test_a_withdrawal_can_annul_all_of_a_players_results(annuls, table, left):
    league = League(4, plan("league").annulling_dropouts() if annuls else plan("league"))
    league.score("P1", "P2", (25, 3))
    league.score("P3", "P2", (25, 20))
    before, leaver = league.table, league.entry("P1").pk
    with pytest.raises(ConsequencesError, match="leaves the table" if annuls else "the opponent"):
        roster.withdraw(league.tournament, BY, leaver)
    roster.withdraw(league.tournament, BY, leaver, confirmed=True)
    assert (league.table, len(league.to_play)) == (table, left)
    roster.bring_back(league.tournament, BY, leaver, confirmed=True)
    assert (league.table, len(league.to_play)) == (before, 4)


def test_those_who_never_played_drop_out_at_the_end(client):
    league = League(4)
    league.score("P1", "P2", (25, 3))
    league.score("P3", "P2", (25, 20))
    page = read(client, f"/tournaments/{league.tournament.slug}/cross-table/")
    assert "1 P1 2 25–3 2 P3 2 25–20 3 P4 0 4 P2 0 3–25 20–25" in page.replace("\u2060", "")
    assert "P1 2 P3 and P4 P3 2 P1 and P4 P4 3 P1, P2 and P3 P2 1 P4" in page.translate(
        {0x2068: "", 0x2069: ""}
    )
    with pytest.raises(ConsequencesError, match=r"4 matches unplayed.*drop out of the table: P4"):
        evenings.close(league.tournament, BY)
    evenings.close(league.tournament, BY, confirmed=True)
    assert (league.tournament.finished, league.ranking) == (True, [(1, "P1"), (2, "P3"), (3, "P2")])
    league.add("P5")
    league.score("P3", "P1", (25, 0))  # It was forgotten.
    assert league.ranking == [(1, "P3"), (2, "P1"), (3, "P2")]
    evenings.close(league.tournament, BY, closed=False, confirmed=True)
    assert (len(league.table), len(league.to_play), league.tournament.finished) == (5, 7, False)


def test_the_prague_league(client):
    """17 sign up and 11 play, of whom one withdraws."""
    league = League(17, *Preset.LEAGUE_AND_PLAY_OFFS.plans())
    came = {league.entry(f"P{n}").pk for n in range(1, 12)}
    scores = {f.pk: won_by(int(f.a_id > f.b_id)) for f in league.to_play if came >= set(f.sides)}
    results.enter(league.tournament, BY, scores)
    league.score("P9", "P10", (14, 14))
    roster.withdraw(league.tournament, BY, league.entry("P11").pk, confirmed=True)
    top = league.publish()
    assert league.table[7:] == [("P8", 4, -75), ("P9", 1, -120), ("P10", 1, -120), ("P11", 0, 0)]
    assert DeskOverview(league.programme).step == "draw"
    draws.publish(league.tournament, BY, league.preview().pk)  # with nothing to ask
    assert named(f for f in league.to_play if f.at_table) == [
        *("P1-P8", "P10-P9", "P2-P7", "P3-P6", "P4-P5")
    ]
    assert [(str(one), one.options.games) for one in top.rounds.all()] == [
        ("Quarter-finals", 3),
        ("For places 5–8", 1),
        ("Semi-finals", 3),
        ("For place 7", 1),
        ("For place 5", 1),
        ("Third place", 3),
        ("Final", 3),
    ]
    [lower] = [f for f in league.to_play if f.round.draw != top]
    assert str(lower) == "For place 9: P9 – P10"
    results.enter(league.tournament, BY, {lower.pk: won_by(1)})
    league.finish()
    order = [*range(1, 9), 10, 9, 11]
    assert league.ranking == [(rank, f"P{n}") for rank, n in enumerate(order, start=1)]
    assert [str(one) for one in league.programme.champions()] == ["P1"]
    page = read(client, f"/tournaments/{league.tournament.slug}/bracket/")
    assert page.index("Final") < page.index("For place 7") < page.index("Knockout from place 9")


@pytest.mark.parametrize("dropouts", Dropouts)
def test_a_withdrawal_from_the_play_offs_leaves_the_league_as_it_ended(dropouts):
    stage = plan("league")
    stage = replace(stage, scoring=replace(stage.scoring, dropouts=dropouts))
    league = League(4, stage, plan("knockout"))
    for a, b, lost in ("P1", "P2", 20), ("P2", "P3", 1), ("P2", "P4", 2), ("P1", "P3", 3):
        league.score(a, b, (25, lost))
    league.publish()
    table = league.table
    roster.withdraw(league.tournament, BY, league.entry("P1").pk, confirmed=True)
    assert (league.table, league.tournament.finished) == (table, True)
    assert [(p.rank, str(p.entry), p.row.annulled) for p in league.programme.ranking()[:2]] == [
        (1, "P2", False),
        (2, "P1", False),
    ]


def test_a_round_robin_that_becomes_a_league_keeps_its_results_and_their_day(client):
    event = Event(4, plan("round_robin"))
    draw = event.publish()
    event.play()
    draws.withdraw(event.tournament, BY, draw.pk, confirmed=True)
    setup.change_stage(event.tournament, BY, draw.stage_id, plan("league").annulling_dropouts())
    event.publish()
    assert (event.tournament.finished, event.tournament.last_day) == (True, DAY)
    roster.withdraw(event.tournament, BY, event.entry("P4").pk, confirmed=True)
    sheet = client.get(f"/tournaments/{event.tournament.slug}/export/results.csv").text
    ends = Counter(tuple(line.split(",")[-2:]) for line in sheet.splitlines())
    assert ends == {("Played on", "Annulled"): 1, (str(DAY), ""): 3, (str(DAY), "Yes"): 3}
    copied = client.get(f"/tournaments/{event.tournament.slug}/results/?day={DAY}").context["text"]
    assert (copied.count(" bt "), "14 March 2026:" in copied) == (6, True)


def test_a_band_that_nobody_reaches_is_passed_over():
    league = League(9, *Preset.LEAGUE_AND_PLAY_OFFS.plans()).finish()
    assert league.ranking == [(n, f"P{n}") for n in range(1, 10)]
    assert len(league.programme.published()) == 2


def test_a_band_alone_leaves_the_places_above_it_and_groups_have_bands_too():
    plate = Event(6, plan("round_robin"), plan("knockout", from_place=3))
    plate.publish()
    plate.play().publish()
    plate.enter("P3", "P4", won_by(1), confirmed=True)
    roster.withdraw(plate.tournament, BY, plate.entry("P1").pk, confirmed=True)
    assert [name for _rank, name in plate.ranking] == ["P1", "P2", "P4", "P3", "P5", "P6"]
    assert [rank for rank, _name in plate.ranking] == [1, 2, 3, 4, 5, 6]

    bands = [plan("knockout", takes=1, from_place=place) for place in (1, 2)]
    cup = Event(6, plan("groups"), *bands, club=(plate.club, plate.user)).finish()
    assert cup.ranking[:4] == [(1, "P1"), (2, "P2"), (3, "P3"), (4, "P4")]
    assert str(cup.programme.rounds[-1]) == "For place 3"


def test_a_correction_across_the_cut_redraws_both_bands():
    bands = [plan("knockout", from_place=place) for place in (1, 3)]
    event = Event(4, plan("round_robin"), *bands)
    event.publish()
    event.play().publish()
    event.publish()
    swapped = event.fixture("P2", "P3") or event.fixture("P3", "P2")
    upset = {swapped.pk: won_by(int(str(swapped.b) == "P3"))}
    results.enter(event.tournament, BY, upset, confirmed=True, redraw=True)
    assert named(event.to_play) == ["P1-P3", "P2-P4"]


def test_bands_that_cannot_all_be_drawn_again_all_keep_their_draws():
    event = Event(4, plan("round_robin"), plan("knockout"), plan("round_robin", from_place=3))
    event.publish()
    event.play().publish()
    event.publish()
    swapped = event.fixture("P2", "P3") or event.fixture("P3", "P2")
    upset = {swapped.pk: won_by(int(str(swapped.b) == "P3"))}
    results.enter(event.tournament, BY, upset, confirmed=True, redraw=True)
    assert named(event.to_play) == ["P1-P2", "P3-P4"]


@pytest.mark.parametrize(
    ("later", "cause"),
    [
        ([plan("league"), plan("knockout", from_place=3)], "beside another stage"),
        ([plan("knockout", from_place=3), plan("knockout")], "from the top places down"),
    ],
)
def test_stages_that_cannot_be_played_side_by_side_are_refused(later, cause):
    event = Event(4, plan("round_robin"), *later)
    event.publish()
    with pytest.raises(RefusedError, match=cause):
        event.play().preview()


def test_a_teams_tie_waits_for_its_evening_though_its_line_ups_are_in():
    hall = Championship(4)
    teams = "N:A,B,C S:D,E,F W:G,H,I"
    event = hall.event("Teams", teams, plan("league"), tie=PRESETS["schools"])
    event.publish()
    tie = event.to_play[0]
    storm.name_both(event.tournament, tie)
    assert hall.tables == {}
    evenings.start(event.tournament, BY, [tie.pk])
    for sides, day in ("A-D", 3), ("B&C-E&F", 4):
        assert sides in hall.tables.values()
        hall.score(sides, Score(games=((25, 1),), played_on=date(2026, 4, day)))
    tie.refresh_from_db()
    assert (tie.games, tie.played_on, hall.tables) == ([[2, 0]], date(2026, 4, 4), {})
    evenings.close(event.tournament, BY, confirmed=True)
    assert event.ranking == [(1, "N"), (2, "S")]
