"""Tournament → stage → draw → round → fixture. Change them only through `changing`."""

import secrets
from functools import cached_property
from zoneinfo import ZoneInfo

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.draws import Counting, Outcome, Result
from scoring.laws import ImpossibleEventError, Options
from scoring.laws.facts import Fact
from scoring.matches import log, rounds
from scoring.matches.models import (
    DELETED_ACCOUNT,
    TITLE_LENGTH,
    Kind,
    Match,
    Recording,
    Status,
    new_key,
    new_slug,
)
from scoring.matches.results import DeskResult, Ending
from scoring.matches.setup import Setup
from scoring.players.accounts.personas import as_guest
from scoring.players.models import NAME_LENGTH, Club, Player, User
from scoring.tournaments.plans import Format, Plan, games_to_win


def new_lot() -> int:
    return secrets.randbelow(10**9)


class Tournament(models.Model):
    slug = models.CharField(max_length=16, unique=True, default=new_slug, editable=False)
    club = models.ForeignKey(Club, models.PROTECT, related_name="tournaments")
    name = models.CharField(max_length=TITLE_LENGTH)
    date = models.DateField()
    location = models.CharField(max_length=TITLE_LENGTH, blank=True)
    time_zone = models.CharField(max_length=64)
    doubles = models.BooleanField(default=False)
    #: With `doubles`: some of its entries are three or four players. Only an import makes these.
    teams = models.BooleanField(default=False)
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

    def get_absolute_url(self) -> str:
        return reverse("tournaments:tournament", args=[self.slug])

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
    def seconds_left(self) -> float | None:
        if self.clock_ends is None:
            return self.clock_stands
        return max((self.clock_ends - timezone.now()).total_seconds(), 0)


class Entry(models.Model):
    """A player or a pair. An imported one may be a team of up to four."""

    SEATS = ("player", "partner", "third", "fourth")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    partner = models.ForeignKey(Player, models.PROTECT, null=True, related_name="partnered")
    third = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    fourth = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    seed = models.PositiveIntegerField(null=True)
    #: In an imported tournament, where prizes can outrank the results.
    place = models.PositiveSmallIntegerField(null=True)
    checked_in = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)

    #: What tells it from a namesake. `Programme` fills it in; it is not stored.
    tag = ""

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="enter_once")]

    def __str__(self) -> str:
        return f"{self.name} ({self.tag})" if self.tag else self.name

    @property
    def name(self) -> str:
        return " & ".join(self.names)

    @property
    def players(self) -> list[Player]:
        return [one for one in (self.player, self.partner, self.third, self.fourth) if one]

    @property
    def player_ids(self) -> tuple[int, ...]:
        return tuple(filter(None, (self.player_id, self.partner_id, self.third_id, self.fourth_id)))

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]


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
        return str(self.plan.format.label)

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
        return str(self.plan.format.label)

    @cached_property
    def plan(self) -> Plan:
        """Its stage's plan in the shape that was drawn, which differs only once withdrawn."""
        return msgspec.convert(self.stage.settings | self.shape, Plan)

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
    #: An `Options` that the organiser has given this round alone.
    own_options = models.JSONField(null=True)
    #: Those that it was drawn with, if its stage's have changed since.
    drawn_options = models.JSONField(null=True)
    #: False for an imported round that had not yet been taken into the standings.
    ranked = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return rounds.say(self.called)

    @property
    def called(self) -> Fact:
        halves = self.draw.plan.format is Format.DOUBLE_ELIMINATION
        return rounds.called(self.number, self.section, self.depth, halves)

    @cached_property
    def options(self) -> Options:
        if stored := self.own_options or self.drawn_options:
            return msgspec.convert(stored, Options)
        return self.draw.stage.plan.options_at(self.depth)


class Fixture(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="fixtures")
    round = models.ForeignKey(Round, models.CASCADE, related_name="fixtures")
    position = models.PositiveSmallIntegerField()
    #: Its group, from 0; or its node in a bracket.
    group = models.PositiveSmallIntegerField(default=0)
    key = models.CharField(max_length=24, blank=True)
    #: Null for a bye, and in a bracket until it is known.
    a = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")
    b = models.ForeignKey(Entry, models.RESTRICT, null=True, related_name="+")

    #: An `Outcome`. `winner` is 0 for `a` and 1 for `b`.
    outcome = models.CharField(max_length=16, default=Outcome.UNPLAYED.value)
    winner = models.PositiveSmallIntegerField(null=True)
    games = models.JSONField(default=list)
    #: For each game, the side that won its shoot-out, or None. Empty if no game had one.
    shoot_outs = models.JSONField(default=list)
    #: The points for a game when it was played.
    target = models.PositiveSmallIntegerField(default=25)
    #: The outcome follows from a bye or a withdrawal, and goes if that does.
    automatic = models.BooleanField(default=False)
    #: Goes up whenever its sides or its result change, so that two desks cannot overwrite.
    revision = models.PositiveIntegerField(default=0)

    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="fixture")
    #: Its card has been signed, and the desk has yet to accept it.
    card_waiting = models.BooleanField(default=False)
    #: Where it is, or was, played.
    table = models.PositiveSmallIntegerField(null=True)
    at_table = models.BooleanField(default=False)
    #: The desk has put it off, so it holds up no table and no player.
    put_off = models.BooleanField(default=False)
    #: A place in a bracket that nobody reaches.
    skipped = models.BooleanField(default=False)
    #: Played, but a correction has put others in its place. It returns if its pairing does.
    set_aside = models.BooleanField(default=False)

    class Meta:
        ordering = ["round_id", "position", "pk"]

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
    def sides(self) -> tuple[int | None, int | None]:
        return self.a_id, self.b_id

    @property
    def decided(self) -> bool:
        return self.outcome != Outcome.UNPLAYED

    @property
    def has_play(self) -> bool:
        """Something has been recorded that a change must not lose."""
        return (self.decided and not self.automatic) or self.match_id is not None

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
        return None not in self.sides and not (self.decided or self.card_waiting or self.set_aside)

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
        assert self.a_id is not None
        games = tuple((first, second) for first, second in self.games)
        ending = Outcome(self.outcome), self.winner, games
        limits = self.target, games_to_win(self.round.options)
        return Result(self.round.number, self.a_id, self.b_id, *ending, *limits)


class Table(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()
    #: The secret in its printed code.
    key = models.CharField(max_length=64, default=new_key, editable=False)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="table_once")]

    def __str__(self) -> str:
        return _("Table {number}").format(number=self.number)

    @property
    def code_url(self) -> str:
        """The key is in the fragment, which reaches neither a server's log nor a Referer."""
        return (
            f"{reverse('tournaments:table', args=[self.tournament.slug, self.number])}#{self.key}"
        )


class Program(models.TextChoices):
    """What makes a change that no person does."""

    ONLINE = "online", gettext_lazy("Played online")
    EXAMPLE = "example", gettext_lazy("Example desk")
    IMPORT_SOL = "import_sol", "carrom import_sol"


class ChangeManager(models.Manager["Change"]):
    def get_queryset(self) -> models.QuerySet["Change"]:
        return super().get_queryset().select_related("user", "card").defer("card__snapshot")


class Change(models.Model):
    """A line of the trail. Write and read it through `trail`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="changes")
    at = models.DateTimeField(default=timezone.now)
    facts = models.JSONField(default=list)
    #: Its author is an account, a program, or a guest among the `author_names` of a card.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    program = models.CharField(max_length=16, choices=Program, blank=True)
    card = models.ForeignKey(Match, models.SET_NULL, null=True, related_name="+")
    author_number = models.PositiveSmallIntegerField(null=True)
    #: As the first release wrote them.
    old_by = models.CharField(max_length=NAME_LENGTH, blank=True)
    old_text = models.TextField(blank=True)

    objects = ChangeManager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.at}: {self.author_name}"

    @property
    def author_name(self) -> str:
        if self.card and (name := self.card.author_name(self.author_number or 0)):
            return as_guest(name)
        return str(self.user or self.get_program_display() or self.old_by or DELETED_ACCOUNT)
