from dataclasses import replace

import pytest

from scoring.draws import Outcome
from scoring.draws.ties import PRESETS
from scoring.history.models import Part
from scoring.laws import RefusedError
from scoring.players import merges
from scoring.tournaments import ratings, setup
from scoring.tournaments.changes import ConsequencesError
from scoring.tournaments.entries import roster, teams
from scoring.tournaments.plans import Seeding
from scoring.tournaments.stages import lineups, results
from scoring.tournaments.stages.results import Score, ScoresError
from tests.players.cast import owner_of
from tests.tournaments.cast import BY, Championship, plan, sides_of, won_by
from tests.tournaments.pages.visitor import text

pytestmark = pytest.mark.django_db


def squads(*teams):
    return " ".join(f"{team}:" + ",".join(f"{team[0]}{n}" for n in range(1, 6)) for team in teams)


class Teams(Championship):
    def __init__(self, preset, *plans, names=("North", "South")):
        super().__init__(8)
        self.cup = self.event("Cup", squads(*names), *plans, tie=PRESETS[preset])
        self.cup.publish()

    def team(self, name):
        return self.cup.tournament.entries.get(team__name=name)

    def tie(self, sides="North-South"):
        return next(f for f in self.cup.programme.fixtures if sides_of(f) == sides)

    def ids(self, lineup):
        return [[self.person(n).pk for n in side.split("&") if n != "-"] for side in lineup.split()]

    def name(self, team, lineup, tie="North-South", **how):
        give = self.tie(tie).pk, self.team(team).pk, self.ids(lineup)
        lineups.give(self.cup.tournament, BY, *give, **how)

    def field(self, tie):
        """Both teams name their players in order."""
        for side in tie.a, tie.b:
            squad = iter(side.player_ids)
            kinds = self.cup.tournament.tie_format.matches
            sides = [[next(squad) for _ in range(kind.players)] for kind in kinds]
            lineups.give(self.cup.tournament, BY, tie.pk, side.pk, sides)

    def state(self, sides="North-South"):
        tie = self.tie(sides)
        return tie.outcome, tie.winner, tie.games


def test_line_ups_are_hidden_until_both_are_in_and_then_each_match_has_a_table(client):
    hall = Teams("icf_cup")
    hall.name("North", "N5 N2 N3&N4")
    api = f"/api/v1/tournaments/{hall.cup.tournament.slug}/fixtures/"
    client.force_login(hall.user)
    desk = client.get(f"/tournaments/{hall.cup.tournament.slug}/desk/ties/{hall.tie().pk}/").text
    assert (hall.tables, client.get(api).json()["count"], " selected" in desk) == ({}, 1, False)
    assert "N5" not in text(hall.cup, "pairings") + hall.cup.trail[0].text
    hall.name("South", "S1 S2 S3&S4")
    assert hall.tables == {1: "N5-S1", 2: "N2-S2", 3: "N3&N4-S3&S4"}
    tie, first, *_rest = client.get(api).json()["results"]
    assert (first["tie"], first["sides"], first["names"]) == (
        tie["id"],
        tie["sides"],
        [["N5"], ["S1"]],
    )


@pytest.mark.parametrize(
    ("lineup", "cause"),
    [
        ("N1 N2 N1&N3", "N1 is named twice"),
        ("N1 N2 N3", "Match 3 needs two players"),
        ("N1 N2 N3&N3", "Match 3 needs two players"),
        ("N1 S2 N3&N4", "not in the squad of North"),
        ("N1 N2", "each of the tie’s 3 matches"),
        ("- - -", "Name somebody"),
    ],
)
def test_a_line_up_that_cannot_be_is_refused(lineup, cause):
    with pytest.raises(RefusedError, match=cause):
        Teams("icf_cup").name("North", lineup)


def test_a_captain_can_change_theirs_until_both_are_in_and_only_by_their_own_link():
    hall = Teams("three_singles")
    north, tie = hall.team("North"), hall.tie().pk

    def give(lineup, key=north.key):
        lineups.give_as_captain(hall.cup.tournament, key, tie, north.pk, hall.ids(lineup))

    with pytest.raises(RefusedError, match="link has been replaced"):
        give("N1 N2 N3", hall.team("South").key)
    give("N1 N2 N3")
    give("N3 N2 N1")
    hall.name("South", "S1 S2 S3")
    give("N3 N2 N1")
    with pytest.raises(RefusedError, match="final"):
        give("N1 N2 N3")
    assert (hall.tables[1], hall.cup.trail[1].by) == ("N3-S1", "The team’s captain")


def test_a_tie_that_is_played_out_counts_for_each_player():
    hall = Teams("inter_district")
    hall.field(hall.tie())
    hall.score("N1-S1", won_by(0))
    hall.score("N2-S2", won_by(0, 3))
    assert hall.state() == (Outcome.UNPLAYED, None, [])
    assert "North 2 South 0" in text(hall.cup, "pairings")
    part = hall.tie().round_id
    assert "North South 1 N1 25–10 S1 2 N2 25–3 S2" in text(hall.cup, "print_pairings", part)
    assert "North – South · Match 3" in text(hall.cup, "print_cards", part)
    hall.score("N3&N4-S3&S4", won_by(1))
    assert hall.state() == (Outcome.PLAYED, 0, [[2, 1]])
    assert hall.cup.ranking == [(1, "North"), (2, "South")]
    won = Part.objects.filter(verdict="won").order_by("player__name")
    assert [part.player.name for part in won] == ["N1", "N2", "S3", "S4"]
    assert len(ratings.played(hall.cup.tournament.fixtures.all())) == 2


def test_a_decider_comes_and_goes_with_corrections_whose_consequences_are_shown():
    hall = Teams("nationals")
    hall.field(hall.tie())
    assert list(hall.tables.values()) == ["N1-S1", "N2&N3-S2&S3"]
    with pytest.raises(ScoresError, match="no need of that match"):
        hall.score("N4-S4", won_by(0))
    hall.score("N1-S1", won_by(0))
    hall.score("N2&N3-S2&S3", won_by(1))
    with pytest.raises(ConsequencesError, match="N4 – S4 has been called to table 1, and leaves"):
        hall.score("N1-S1", won_by(1))
    hall.score("N4-S4", won_by(1))
    assert hall.state() == (Outcome.PLAYED, 1, [[1, 2]])

    with pytest.raises(ConsequencesError) as told:
        hall.score("N2&N3-S2&S3", won_by(0), cautious=True)
    assert told.value.consequences[0] == (
        "Final: N4 – S4 is not needed in its tie, and is set aside with what was played."
    )
    assert told.value.consequences[-1] == "The title goes from South to North."
    hall.score("N2&N3-S2&S3", won_by(0), confirmed=True)
    assert hall.state() == (Outcome.PLAYED, 0, [[2, 0]])
    assert not Part.objects.filter(player=hall.person("S4")).exists()
    hall.score("N1-S1", won_by(1), confirmed=True)
    assert hall.state() == (Outcome.PLAYED, 1, [[1, 2]])


def test_a_correction_sets_a_later_tie_aside_with_its_matches_and_can_bring_it_back():
    hall = Teams("three_singles", names=("North", "South", "East"))
    hall.field(hall.tie("South-East"))
    for sides, winner in ("S1-E1", 0), ("S2-E2", 0), ("S3-E3", 1):
        hall.score(sides, won_by(winner))
    hall.field(hall.tie())
    hall.score("N1-S1", won_by(0))
    with pytest.raises(ConsequencesError, match="North – South is set aside"):
        hall.score("S1-E1", won_by(1))
    hall.score("S1-E1", won_by(1), confirmed=True)
    assert (hall.tables, hall.cup.pairings) == ({}, ["North-East"])
    hall.score("S1-E1", won_by(0), confirmed=True)
    assert sorted(hall.tables.values()) == ["N2-S2", "N3-S3"]
    assert hall.match("N1-S1").winner == 0


def test_a_short_team_concedes_a_match():
    hall = Teams("icf_cup")
    hall.name("North", "N1 N2 -")
    hall.name("South", "S1 - S3&S4")
    hall.score("N1-S1", won_by(1))
    assert hall.state() == (Outcome.PLAYED, 1, [[1, 2]])


def test_a_withdrawal_gives_a_whole_tie_or_what_is_left_of_one():
    hall = Teams("icf_cup")
    tournament, north = hall.cup.tournament, hall.team("North").pk
    hall.field(hall.tie())
    roster.withdraw(tournament, BY, north, confirmed=True)
    assert (hall.state(), hall.tables) == ((Outcome.WALKOVER, 1, []), {})
    roster.bring_back(tournament, BY, north, confirmed=True)
    hall.score("N1-S1", won_by(0))
    with pytest.raises(ConsequencesError, match=r"N2 – S2 goes to the opponent.*goes to South"):
        roster.withdraw(tournament, BY, north)
    roster.withdraw(tournament, BY, north, confirmed=True)
    assert hall.state() == (Outcome.PLAYED, 1, [[1, 2]])
    hall.score("N1-S1", Score(Outcome.UNPLAYED), confirmed=True)
    assert hall.state() == (Outcome.WALKOVER, 1, [])
    roster.bring_back(tournament, BY, north, confirmed=True)
    hall.score("N1-S1", won_by(0))
    assert sorted(hall.tables.values()) == ["N2-S2", "N3&N4-S3&S4"]


def test_the_desk_gives_a_tie_a_walkover_but_no_score():
    hall = Teams("icf_cup")
    hall.field(hall.tie())
    hall.score("N1-S1", won_by(0))

    def enter(score, **how):
        results.enter(hall.cup.tournament, BY, {hall.tie().pk: score}, **how)

    with pytest.raises(ScoresError, match="follows from its matches"):
        enter(won_by(0))
    with pytest.raises(ConsequencesError, match="N1 – S1 is not needed"):
        enter(Score(Outcome.WALKOVER, winner=1))
    enter(Score(Outcome.WALKOVER, winner=1), confirmed=True)
    assert (hall.tables, hall.cup.tournament.finished) == ({}, True)
    enter(Score(Outcome.UNPLAYED), confirmed=True)
    assert (len(hall.tables), hall.match("N1-S1").winner) == (2, 0)


def test_the_desk_corrects_a_line_up_and_a_squad_keeps_those_who_are_named():
    hall = Teams("three_singles")
    hall.field(hall.tie())
    hall.score("N1-S1", won_by(0))
    with pytest.raises(ConsequencesError, match="goes to the players now named"):
        hall.name("North", "N4 N2 N5")
    hall.name("North", "N4 N2 N5", confirmed=True)
    assert (hall.match("N4-S1").winner, sorted(hall.tables.values())) == (0, ["N2-S2", "N5-S3"])

    def keep(names):
        squad = list(map(hall.person, names.split()))
        teams.change(hall.cup.tournament, BY, hall.team("North").pk, "North", squad)

    with pytest.raises(RefusedError, match="N5 is in the line-up"):
        keep("N2 N4")
    with pytest.raises(RefusedError, match="S1 is in the squad of South"):
        keep("N2 N4 N5 S1")
    keep("N5 N2 N4 New")
    assert [p.name for p in hall.team("North").players] == ["N2", "N4", "N5", "New"]
    other = replace(setup.Details.of(hall.cup.tournament), tie=PRESETS["icf_cup"])
    with pytest.raises(RefusedError, match="Line-ups have been given"):
        setup.change_details(hall.cup.tournament, BY, other)


@pytest.mark.parametrize(
    "kind", ["swiss", "round_robin", "groups", "knockout", "double_elimination"]
)
def test_teams_play_every_format(kind):
    plans = [plan(kind, rounds=3), *[plan("knockout", takes=1)] * (kind == "groups")]
    hall = Teams("schools", *plans, names=("North", "South", "East", "West"))
    while not hall.cup.tournament.finished:
        for tie in hall.cup.to_play:
            hall.field(tie)
        ready = [f for f in hall.cup.programme.matches if f.to_play]
        scores = {f.pk: won_by(int(f.tie.a_id > f.tie.b_id)) for f in ready}
        results.enter(hall.cup.tournament, BY, scores) if scores else hall.cup.publish()
    assert hall.cup.ranking[:2] == [(1, "North"), (2, "South")]
    if kind in ("swiss", "round_robin"):
        assert "1 North 3 3–0–0 6 +6 +6 +90 2 South" in text(hall.cup, "standings")
    setup.delete(hall.cup.tournament, with_results=True)
    assert not Part.objects.exists()


def test_a_new_opponent_does_not_meet_a_line_up_that_has_been_shown():
    hall = Teams("nationals", names=("North", "South", "East"))
    hall.field(hall.tie("South-East"))
    scores = {part.pk: won_by(part.position % 2) for part in hall.tie("South-East").parts}
    results.enter(hall.cup.tournament, BY, scores)
    hall.field(hall.tie())
    with pytest.raises(ConsequencesError, match="both teams give theirs again"):
        hall.score("S4-E4", won_by(1))
    hall.score("S4-E4", won_by(1), confirmed=True)
    assert (hall.tie("North-East").lineups, hall.tables) == ({}, {})


def test_players_of_two_squads_cannot_be_one_person():
    hall = Teams("icf_cup")
    with pytest.raises(RefusedError, match="Both are in the tournament “Cup”"):
        merges.merge(hall.person("N2"), hall.person("S2"))


def test_teams_are_seeded_by_their_best_players_and_not_by_their_number():
    hall = Championship(1)
    by_rating = plan("knockout", seeding=Seeding.RATING)
    cup = hall.event("Cup", "Many:A,B,C,D,E,F Few:X,Y,Z", by_rating, tie=PRESETS["three_singles"])
    hall.club.players.update(rating=1500)
    hall.club.players.filter(name__in="XYZ").update(rating=2000)
    cup.publish()
    assert cup.pairings == ["Few-Many"]


def test_an_organiser_who_goes_can_be_left_with_no_captains_link(client):
    hall = Teams("icf_cup")
    key, member = hall.team("North").key, hall.club.memberships.get(user=hall.user)
    client.force_login(owner_of(hall.club))
    page = f"/clubs/{hall.club.slug}/members/{member.pk}/"
    assert 'name="captains"' in client.get(page).text
    client.post(page, {"remove": "", "captains": hall.cup.tournament.slug})
    assert hall.team("North").key not in ("", key)
