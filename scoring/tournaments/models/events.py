"""A tournament, who is in it, and the rounds that it is drawn in."""

import datetime
import secrets
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
from django.db import models
from django.db.models.functions import Coalesce
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.draws import Counting
from scoring.draws.ties import TieFormat
from scoring.laws import Options
from scoring.laws.facts import Fact
from scoring.matches import rounds
from scoring.matches.models import TITLE_LENGTH, Match, Recording, new_slug
from scoring.players.models import NAME_LENGTH, Club, Player
from scoring.tournaments.models.meets import Meet, Table
from scoring.tournaments.plans import LATER_SHAPE, Format, Plan


def new_lot() -> int:
    return secrets.randbelow(10**9)


class Tournament(models.Model):
    slug = models.CharField(max_length=16, unique=True, default=new_slug, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments")
    meet = models.ForeignKey(Meet, models.RESTRICT, related_name="events")
    name = models.CharField(max_length=TITLE_LENGTH)
    date = models.DateField()
    location = models.CharField(max_length=TITLE_LENGTH, blank=True)
    time_zone = models.CharField(max_length=64)
    doubles = models.BooleanField(default=False)
    #: With `doubles`: some of its entries are three or four players. Only an import makes these.
    teams = models.BooleanField(default=False)
    #: In an event for teams, a `TieFormat`; read it as `tie_format`.
    tie = models.JSONField(null=True)
    #: A signed card waits for the desk instead of entering by itself.
    desk_accepts = models.BooleanField(default=False)
    #: What a table's console offers first, until its umpire chooses otherwise.
    recording = models.CharField(max_length=16, choices=Recording, default=Recording.STROKES)
    #: The program that ran it, if not this one. Then only an import changes it.
    imported_from = models.CharField(max_length=16, blank=True)

    #: The round clock runs to `clock_ends`, or stands at `clock_stands` seconds, or is off.
    clock_ends = models.DateTimeField(null=True)
    clock_stands = models.PositiveIntegerField(null=True)
    warning_minutes = models.PositiveSmallIntegerField(default=5)

    #: Goes up with every change, for live pages.
    seq = models.PositiveIntegerField(default=0)
    #: Everything has been drawn and played.
    finished = models.BooleanField(default=False)

    class Meta:
        ordering = ["-date", "-pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        """A tournament on its own is a meet of one event."""
        if self.meet_id is None:
            self.meet = Meet.objects.create(slug=self.slug, implicit=True, **self.as_a_meet)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.slug])

    @property
    def as_a_meet(self) -> dict[str, Any]:
        names = "club_id", "name", "date", "location", "time_zone"
        return {name: getattr(self, name) for name in names}

    @property
    def tables(self) -> models.Manager[Table]:
        return self.meet.tables

    @property
    def tie_format(self) -> TieFormat | None:
        return msgspec.convert(self.tie, TieFormat) if self.tie else None

    def empty(self) -> None:
        """Delete its stages, entries and cards. The caller holds its lock."""
        cards = list(self.fixtures.exclude(match=None).values_list("match", flat=True))
        self.fixtures.all().delete()
        self.stages.all().delete()
        self.entries.all().delete()
        Match.objects.filter(pk__in=cards).delete()

    @property
    def import_refusal(self) -> str:
        message = _("This tournament comes from {program}. Change it there, and import it again.")
        return message.format(program=self.imported_from)

    @property
    def channel(self) -> str:
        return f"tournament.{self.slug}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> datetime.date:
        return timezone.localdate(timezone=self.zone)

    @cached_property
    def last_day(self) -> datetime.date:
        """A league's is that of its latest result."""
        latest = self.fixtures.aggregate(day=models.Max("played_on"))["day"]
        return max(self.date, latest or self.date)

    @property
    def has_league(self) -> bool:
        return any(stage.plan.is_league for stage in self.stages.all())

    @property
    def seconds_left(self) -> float | None:
        if self.clock_ends is None:
            return self.clock_stands
        return max((self.clock_ends - timezone.now()).total_seconds(), 0)


class Team(models.Model):
    """A name under which a squad plays. Like a player's record, it outlives its entries."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="teams")
    name = models.CharField(max_length=NAME_LENGTH)

    def __str__(self) -> str:
        return self.name


class Entry(models.Model):
    """A player, a pair or a team. An imported one may be up to four players with no team's name.

    A team's `player` is its captain. Each of its squad, and each pair that it has fielded, is an
    entry of the team's and not of the tournament's. These are the sides of a tie's matches.
    """

    SEATS = ("player", "partner", "third", "fourth")
    #: What `name` reads.
    NAMED_BY = (*SEATS, "team")
    #: For a query: its tournament, or its team's.
    EVENT = Coalesce("tournament", "plays_in__tournament")

    tournament = models.ForeignKey(Tournament, models.CASCADE, null=True, related_name="entries")
    team = models.ForeignKey(Team, models.RESTRICT, null=True, related_name="entries")
    plays_in = models.ForeignKey("self", models.CASCADE, null=True, related_name="members")
    #: The secret in a team's link for its captain, or in a league entry's link for its results.
    key = models.CharField(max_length=64, blank=True, editable=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    partner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="partnered")
    third = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    fourth = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    seed = models.PositiveIntegerField(null=True)
    #: In an imported tournament, where prizes can outrank the results.
    place = models.PositiveSmallIntegerField(null=True)
    checked_in = models.BooleanField(default=False)
    #: Unticked for its own event, so a check-in for another does not bring it back.
    sits_out = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    #: When it was ticked as having come to an evening of its league.
    arrived_at = models.DateTimeField(null=True)
    #: If it withdrew while a league was open: that stage's place among the stages, from 0.
    left_league = models.PositiveSmallIntegerField(null=True)

    #: What tells it from a namesake, as on a card. `Programme` fills it in; it is not stored.
    written_tag = ""
    #: Its place among its namesakes, if nothing else tells them apart.
    namesake = 0

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="enter_once")]

    def __str__(self) -> str:
        return f"{self.shown_name} ({self.tag})" if self.tag else self.shown_name

    @property
    def tag(self) -> str:
        """`written_tag`, in the reader's language."""
        return _("no. {number}").format(number=self.namesake) if self.namesake else self.written_tag

    @property
    def name(self) -> str:
        return " & ".join(self.names)

    @cached_property
    def fielded(self) -> list["Entry"]:
        """A team's `members`. `Programme` fills it in."""
        return list(self.members.select_related("player", "partner"))

    @property
    def players(self) -> list[Player]:
        if self.team_id:
            return [one.player for one in self.fielded if not one.partner_id]
        return [one for one in (self.player, self.partner, self.third, self.fourth) if one]

    @property
    def player_ids(self) -> tuple[int, ...]:
        if self.team_id:
            return tuple(player.pk for player in self.players)
        return tuple(filter(None, (self.player_id, self.partner_id, self.third_id, self.fourth_id)))

    @property
    def names(self) -> list[str]:
        return [self.team.name] if self.team else [player.name for player in self.players]

    @property
    def shown_names(self) -> list[str]:
        """Each in the spelling that suits the reader."""
        return [self.team.name] if self.team else [player.shown_name for player in self.players]

    @property
    def shown_name(self) -> str:
        return " & ".join(self.shown_names)

    @property
    def other_name(self) -> str:
        """With each player's second spelling, where they have one."""
        return self.name if self.team_id else " & ".join(p.spellings[-1] for p in self.players)


class Stage(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="stages")
    #: A `Plan`; read it as `plan`.
    settings = models.JSONField()
    #: A random draw is this number's shuffle of the entries, so anyone can repeat it.
    lot = models.PositiveIntegerField(default=new_lot)
    #: A `Counting`. An imported stage that counts in its own way has a table, even as a knockout.
    counted = models.CharField(max_length=16, default=Counting.CAPPED.value)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.plan.title

    @cached_property
    def plan(self) -> Plan:
        return msgspec.convert(self.settings, Plan)

    @property
    def counting(self) -> Counting:
        return Counting(self.counted)


class Draw(models.Model):
    """What is previewed, published and withdrawn at once: a Swiss round, or any other stage."""

    class Status(models.TextChoices):
        DRAFT = "draft"
        PUBLISHED = "published"
        WITHDRAWN = "withdrawn"

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="draws")
    #: The Swiss round, and otherwise 1.
    number = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=16, choices=Status, default=Status.DRAFT)
    #: The ids of its entries, in seed order.
    seats = models.JSONField()
    #: The order that it was drawn from. A draft is stale once that has changed.
    basis = models.JSONField()
    #: `Plan.shape` when it was drawn.
    shape = models.JSONField(default=dict)
    #: Where it is less than ideal: facts, or the first release's sentences.
    notes = models.JSONField(default=list)
    #: False for imported knockout matches that do not make a whole bracket.
    wired = models.BooleanField(default=True)
    #: The desk has ended this league, whatever was still to be played.
    closed = models.BooleanField(default=False)

    class Meta:
        ordering = ["stage_id", "number", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["stage", "number"],
                condition=~models.Q(status="withdrawn"),
                name="one_draw_at_a_time",
            )
        ]

    def __str__(self) -> str:
        if self.plan.format is Format.SWISS:
            return _("Round {number}").format(number=self.number)
        return self.plan.title

    @cached_property
    def plan(self) -> Plan:
        """Its stage's plan in the shape that was drawn, which differs only once withdrawn."""
        shape = self.shape and LATER_SHAPE | self.shape
        return msgspec.convert(self.stage.settings | shape, Plan)

    @property
    def published(self) -> bool:
        return self.status == self.Status.PUBLISHED

    @property
    def has_tree(self) -> bool:
        return self.plan.is_bracket and self.wired


class Round(models.Model):
    draw = models.ForeignKey(Draw, models.CASCADE, related_name="rounds")
    #: In its stage; in a bracket, in its section.
    number = models.PositiveSmallIntegerField()
    #: In a bracket: its `Section`, and the rounds from it to the final.
    section = models.CharField(max_length=16, blank=True)
    depth = models.PositiveSmallIntegerField(null=True)
    #: The best place that it leads to, if it is named by that.
    place = models.PositiveSmallIntegerField(null=True)
    #: An `Options` that the organiser has given this round alone.
    own_options = models.JSONField(null=True)
    #: Those that it was drawn with, if its stage's have changed since.
    drawn_options = models.JSONField(null=True)
    #: False for an imported round that had not yet been taken into the standings.
    ranked = models.BooleanField(default=True)
    #: The queue calls none of its matches sooner.
    not_before = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return rounds.say(self.called)

    @property
    def called(self) -> Fact:
        halves = self.draw.plan.format is Format.DOUBLE_ELIMINATION
        return rounds.called(self.number, self.section, self.depth, halves, self.place)

    @cached_property
    def options(self) -> Options:
        if stored := self.own_options or self.drawn_options:
            return msgspec.convert(stored, Options)
        return self.draw.stage.plan.options_at(self.depth, self.section)
