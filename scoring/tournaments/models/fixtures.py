"""Two sides that are drawn to meet, and what came of it."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import cached_property

from django.db import models
from django.db.models import Q
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from scoring.draws import Outcome, Result, ties
from scoring.laws import ImpossibleEventError, Options
from scoring.matches import log, rounds
from scoring.matches.models import Kind, Match, Status
from scoring.matches.results import DeskResult, Ending
from scoring.matches.setup import Setup
from scoring.tournaments.models.events import Entry, Round, Tournament
from scoring.tournaments.plans import games_to_win

TIME_TO_REPORT = timedelta(minutes=15)

_UNPLAYED = Q(outcome=Outcome.UNPLAYED.value)
# SQLite takes a plain `match_id IS NULL` to find one row, and would use that index for thousands.
_PLACED = Q(table__isnull=False) | Q(turn__isnull=False) | Q(match__isnull=False)
_TOUCHED = _PLACED | Q(put_off=True) | Q(skipped=True)
_APART = Q(card_waiting=True) | Q(set_aside=True)
#: Nothing has happened to it since its sides were drawn. A round robin may have thousands.
UNTOUCHED = _UNPLAYED & ~(_TOUCHED | _APART) & Q(a__isnull=False, b__isnull=False)
#: Something has, and it is not done with. A query must give either one whole to use its index.
IN_HAND = (_UNPLAYED & _TOUCHED) | _APART


class Fixture(models.Model):
    """Between teams it is a tie, which has no table or card: each of its `parts` has its own."""

    #: For a query: its `day`.
    DAY = Coalesce("played_on", "tournament__date")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="fixtures")
    round = models.ForeignKey(Round, models.CASCADE, related_name="fixtures")
    position = models.PositiveSmallIntegerField()
    #: Its group, from 0; or its node in a bracket.
    group = models.PositiveSmallIntegerField(default=0)
    key = models.CharField(max_length=24, blank=True)
    #: Null for a bye, and in a bracket until it is known.
    a = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    b = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")

    #: For a match of a tie, whose `position` is its place in the `TieFormat`.
    tie = models.ForeignKey("self", models.CASCADE, null=True, related_name="matches")
    #: A tie's. By the id of a team's entry: the id of its side in each match, or None to concede.
    lineups = models.JSONField(default=dict)

    #: An `Outcome`. `winner` is 0 for `a` and 1 for `b`.
    outcome = models.CharField(max_length=16, default=Outcome.UNPLAYED.value)
    winner = models.PositiveSmallIntegerField(null=True)
    games = models.JSONField(default=list)
    #: For each game, the side that won its shoot-out, or None. Empty if no game had one.
    shoot_outs = models.JSONField(default=list)
    #: The day of its result, in a tournament that has a league. Read it as `day`.
    played_on = models.DateField(null=True)
    #: In a league: by side, "0" or "1", the `Score` that it has reported.
    reports = models.JSONField(default=dict)
    #: The desk's count, which stands over the card's: see `stages.slams`.
    slams = models.JSONField(null=True)
    #: The points for a game when it was played.
    target = models.PositiveSmallIntegerField(default=25)
    #: The outcome follows from a bye or a withdrawal, and goes if that does.
    automatic = models.BooleanField(default=False)
    #: A tie's outcome follows from its matches. Its one game is the matches won by each side.
    summed = models.BooleanField(default=False)
    #: Goes up whenever its sides or its result change, so that two desks cannot overwrite.
    revision = models.PositiveIntegerField(default=0)

    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="fixture")
    #: Its card has been signed, and the desk has yet to accept it.
    card_waiting = models.BooleanField(default=False)
    #: Where it is, or was, played.
    table = models.PositiveSmallIntegerField(null=True)
    at_table = models.BooleanField(default=False)
    #: When it was sent to its table, and when it left it after play.
    called_at = models.DateTimeField(null=True)
    left_at = models.DateTimeField(null=True)
    #: Its place in the organiser's own order, which goes before the queue's.
    turn = models.IntegerField(null=True)
    #: It waits for a table that is kept for the stream, if there is one.
    streamed = models.BooleanField(default=False)
    #: It holds up no table and no player: the desk has put it off, or has yet to start it in a
    #: league.
    put_off = models.BooleanField(default=False)
    #: A place in a bracket that nobody reaches, a match that its tie has no need of so far, or
    #: one of a league that is not to be played.
    skipped = models.BooleanField(default=False)
    #: Played, but a correction has put others in its place. It returns if its pairing does.
    set_aside = models.BooleanField(default=False)

    class Meta:
        ordering = ["round_id", "position", "pk"]
        indexes = [
            models.Index(
                fields=["tournament", "round", "a", "b"], condition=UNTOUCHED, name="untouched"
            ),
            models.Index(fields=["tournament"], condition=IN_HAND, name="in_hand"),
            models.Index(
                fields=["tournament", "left_at"],
                condition=Q(left_at__isnull=False),
                name="left_table",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.round}: {self.a or '?'} – {self.b or '?'}"

    def check_event(self, action: log.Action, author: log.Author) -> None:
        """The log asks before it rules on an entry in this fixture's match."""
        assert self.match
        if self.tournament.imported_from:
            why = self.tournament.import_refusal
        elif self.off_the_programme:
            why = _("The desk has taken this match off the programme. Ask them what to do.")
        elif self.decided and not author.organiser:
            why = _("The tournament has this match’s result. Only an organiser can change it now.")
        elif isinstance(action, Setup) and action.terms != Setup.of(self.match).terms:
            why = _("The players and the rules of a tournament’s match are set at the desk.")
        else:
            return
        raise ImpossibleEventError("type", why)

    @property
    def number(self) -> str:
        """On its card."""
        own = str(self.position + 1)
        return f"{self.tie.number}.{own}" if self.tie else own

    @property
    def player_ids(self) -> tuple[int, ...]:
        return tuple(pk for side in (self.a, self.b) if side for pk in side.player_ids)

    @property
    def sides(self) -> tuple[int | None, int | None]:
        return self.a_id, self.b_id

    @property
    def decided(self) -> bool:
        return self.outcome != Outcome.UNPLAYED

    @property
    def day(self) -> date:
        return self.played_on or self.tournament.date

    @property
    def in_league(self) -> bool:
        return self.round.section == rounds.LEAGUE

    @property
    def is_tie(self) -> bool:
        return self.tie_id is None and self.tournament.tie is not None

    @cached_property
    def parts(self) -> list["Fixture"]:
        """A tie's matches, once both line-ups are in. `Programme` fills it in."""
        return list(self.matches.order_by("position")) if self.pk and self.is_tie else []

    @property
    def has_play(self) -> bool:
        """Something has been recorded that a change must not lose."""
        own = (self.decided and not self.automatic) or self.match_id is not None
        return own or any(part.has_play for part in self.parts)

    @property
    def reported(self) -> bool:
        return any(one.reports for one in (self, *self.parts))

    @property
    def online(self) -> bool:
        return self.match is not None and self.match.kind == Kind.ONLINE

    @property
    def options(self) -> Options:
        """A match that has begun keeps the rules that it began with."""
        return self.match.state.options if self.match else self.round.options

    @property
    def to_play(self) -> bool:
        """Both sides are known, and nothing is in yet."""
        out = self.decided or self.card_waiting or self.set_aside or self.skipped
        return None not in self.sides and not out

    @property
    def needs_table(self) -> bool:
        """`floor.READY` asks the same of the database."""
        elsewhere = self.put_off or self.online or self.is_tie
        return self.to_play and self.round.draw.published and not elsewhere

    @property
    def due_at(self) -> datetime | None:
        """While it is called and has no card: when an absent player loses it (143i)."""
        called = self.at_table and self.match_id is None and self.called_at
        return called + TIME_TO_REPORT if called else None

    @property
    def card_winner(self) -> Entry | None:
        side = self.match.winner if self.match else None
        return None if side is None else (self.a, self.b)[side]

    @property
    def off_the_programme(self) -> bool:
        return self.set_aside or not self.round.draw.published

    @property
    def being_umpired(self) -> bool:
        unfinished = self.match is not None and self.match.status == Status.PLAYING
        return unfinished and self.to_play and not (self.online or self.off_the_programme)

    @property
    def stopped(self) -> bool:
        """The desk has taken it from its table in mid-match. A league's may never have one."""
        unseated = self.being_umpired and not self.at_table
        return unseated and (self.table is not None or not self.in_league)

    @property
    def adjourned(self) -> bool:
        """In a league, it has a card that is not signed, and no table."""
        unsigned = self.match is not None and not (self.online or self.off_the_programme)
        return unsigned and self.in_league and self.to_play and not self.at_table

    @property
    def for_the_umpire(self) -> tuple[object, ...]:
        """All that its console's word from the desk depends on."""
        clock = self.tournament.clock_ends, self.tournament.clock_stands
        place = self.off_the_programme, self.table, self.at_table, self.put_off
        return *place, str(self.outcome), self.winner, self.games, self.to_play and clock

    @property
    def overrules_card(self) -> bool:
        """The desk's result is not the one on the umpire's card."""
        if self.match is None or not self.decided:
            return False
        # 28–9 on the card is the same result as 25–9 at the desk.
        ours, cards = (
            [[min(points, self.target) for points in game] for game in games if any(game)]
            for games in (self.games, self.match.games)
        )
        same = (ours, self.winner) == (cards, self.match.winner)
        return not same or self.outcome == Outcome.DOUBLE_FORFEIT

    @property
    def ending(self) -> Ending | None:
        """Why its online match was not played out, while that is the result that stands."""
        if self.outcome not in (Outcome.RETIRED, Outcome.WALKOVER) or self.match is None:
            return None
        return self.match.ending if self.winner == self.match.winner else None

    @property
    def desk_result(self) -> DeskResult | None:
        """For `Match.desk_result`."""
        if not self.overrules_card:
            return None
        return DeskResult(Outcome(self.outcome), self.winner, self.games)

    @property
    def result(self) -> Result:
        """Only for a fixture whose side `a` is known."""
        result = self.as_part_of(self)
        if not (tie_format := self.tournament.tie_format):
            return result
        played = tuple(p.as_part_of(self) for p in self.parts if p.decided and not p.set_aside)
        return replace(result, matches=played if self.summed else ties.awarded(tie_format, result))

    def as_part_of(self, tie: "Fixture") -> Result:
        """Its own result, as one between the sides of that fixture."""
        assert tie.a_id is not None
        games = tuple((first, second) for first, second in self.games)
        ending = Outcome(self.outcome), self.winner, games
        limits = self.target, games_to_win(self.round.options)
        return Result(self.round.number, tie.a_id, tie.b_id, *ending, *limits)
