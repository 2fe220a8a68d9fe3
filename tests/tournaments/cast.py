"""A tournament to test with, worked through the same functions as the desk uses."""

from dataclasses import replace
from datetime import date

from scoring.players.models import Player
from scoring.tournaments import setup, trail
from scoring.tournaments.entries import roster, teams
from scoring.tournaments.hall import meets
from scoring.tournaments.models import Meet, Program, Tournament
from scoring.tournaments.pages.hall import HallBoard
from scoring.tournaments.plans import Format, Plan
from scoring.tournaments.programme import Programme
from scoring.tournaments.stages import draws, results
from scoring.tournaments.stages.results import Score
from tests.players.cast import club_with_organiser

BY = Program.EXAMPLE
DAY = date(2026, 3, 14)


def plan(kind, **changes):
    return replace(Plan.usual(Format(kind)), **changes)


def won_by(side, loser_has=10, games=1):
    return Score(games=((loser_has, 25) if side else (25, loser_has),) * games)


class Event:
    """Its players are P1, P2 and so on, in seed order and checked in. `user` organises it."""

    def __init__(self, players, *plans, tables=64, club=None, **details):
        self.club, self.user = club or club_with_organiser()
        about = setup.Details("Club night", DAY, **details)
        self.pk = setup.create(self.club, BY, about, list(plans), tables).pk
        self.add(*(f"P{number}" for number in range(1, players + 1)))

    @classmethod
    def of(cls, tournament, meet):
        event = cls.__new__(cls)
        event.club, event.user, event.pk = meet.club, meet.user, tournament.pk
        return event

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.pk)

    @property
    def programme(self):
        return Programme(self.tournament)

    @property
    def trail(self):
        """The latest first."""
        return trail.lines(self.tournament, self.tournament.changes.all())

    def add(self, *names):
        tournament = self.tournament
        endings = ("", "b") if tournament.doubles else ("",)
        sides = [[Player(name=name + end, club=self.club) for end in endings] for name in names]
        Player.objects.bulk_create(player for side in sides for player in side)
        roster.enter(tournament, BY, sides, checked_in=True)

    def entry(self, name):
        return self.tournament.entries.get(player__name=name)

    def preview(self, **how):
        stage, number = self.programme.upcoming
        return draws.preview(self.tournament, BY, stage.pk, number, **how)

    def publish(self):
        draw = self.preview()
        draws.publish(self.tournament, BY, draw.pk, confirmed=True)
        return draw

    @property
    def to_play(self):
        return [fixture for fixture in self.programme.outstanding if fixture.to_play]

    @property
    def pairings(self):
        return [f"{fixture.a}-{fixture.b}" for fixture in self.to_play]

    def fixture(self, a, b):
        """The latest between those two, in that order."""
        fixtures = self.tournament.fixtures.filter(a__player__name=a, b__player__name=b)
        return fixtures.order_by("pk").last()

    def enter(self, a, b, score, **how):
        results.enter(self.tournament, BY, {self.fixture(a, b).pk: score}, **how)

    def play(self):
        """Every match that is ready goes to the better seed."""
        scores = {
            f.pk: won_by(int(f.a_id > f.b_id), games=f.round.options.games // 2 + 1)
            for f in self.to_play
        }
        results.enter(self.tournament, BY, scores, confirmed=True)
        return self

    def finish(self):
        while not self.tournament.finished:
            self.play() if self.to_play else self.publish()
        return self

    @property
    def ranking(self):
        return [(place.rank, str(place.entry)) for place in self.programme.ranking()]


class Championship:
    """A meet whose people are known by name, and are the same in each of its events."""

    def __init__(self, tables, club=None, **details):
        self.club, self.user = club or club_with_organiser()
        about = meets.MeetDetails("District Open", DAY, **details)
        self.pk, self.people = meets.create(self.club, about, tables).pk, {}

    @property
    def meet(self):
        return Meet.objects.get(pk=self.pk)

    def person(self, name):
        if name not in self.people:
            self.people[name] = Player.objects.create(name=name, club=self.club)
        return self.people[name]

    def event(self, name, names, *plans, day=DAY, checked_in=True, **details):
        """`names` are such as "A B", "A&B C&D" or, for teams, "North:A,B South:C,D"."""
        about = setup.Details(name, day, doubles="&" in names, **details)
        tournament = setup.add_event(self.meet, BY, about, list(plans or [plan("knockout")]))
        if about.tie:
            for team, _colon, squad in (one.partition(":") for one in names.split()):
                teams.enter(
                    tournament, BY, team, list(map(self.person, squad.split(","))), checked_in
                )
        else:
            sides = [list(map(self.person, side.split("&"))) for side in names.split()]
            roster.enter(tournament, BY, sides, checked_in)
        return Event.of(tournament, self)

    @property
    def tables(self):
        return {one.fixture.table: sides_of(one.fixture) for one in HallBoard(self.meet).now}

    @property
    def waiting(self):
        return {sides_of(one.fixture): one.why for one in HallBoard(self.meet).waiting}

    def match(self, sides):
        return next(f for f in HallBoard(self.meet).matches.values() if sides_of(f) == sides)

    def score(self, sides, score, **how):
        fixture = self.match(sides)
        results.enter(fixture.tournament, BY, {fixture.pk: score}, **how)


def sides_of(fixture):
    return f"{fixture.a}-{fixture.b}".replace(" & ", "&")
