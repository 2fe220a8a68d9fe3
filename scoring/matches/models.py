"""A match is its log. The row holds what the log adds up to, written in the same transaction."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from scoring.laws import Call
from scoring.laws import match as laws
from scoring.laws.facts import Fact, Verdict, fact
from scoring.laws.match import tally
from scoring.laws.match.editions import EDITION
from scoring.laws.wording import sentences, word
from scoring.matches import rounds
from scoring.matches.results import DeskResult, Ending
from scoring.players.accounts.personas import as_guest
from scoring.players.models import NAME_LENGTH, Club, Identity, Player
from scoring.players.spellings import shown
from scoring.web import languages
from scoring.web.prepared import EVERY_COLUMN, Prepared

TITLE_LENGTH = 120
LABEL_LENGTH = 40
#: A match that has been silent for longer was abandoned, and is not worth watching.
STILL_IN_PLAY = timedelta(hours=12)
#: A slug is short enough to read out or type, and free of characters that look alike.
SLUG_LENGTH, SLUG_LETTERS = 10, "23456789abcdefghjkmnpqrstuvwxyz"


def new_slug() -> str:
    return get_random_string(SLUG_LENGTH, SLUG_LETTERS)


def new_key() -> str:
    return secrets.token_urlsafe(18)


class Recording(models.TextChoices):
    STROKES = "strokes", _("Strokes")
    BOARDS = "boards", _("Board result")
    GAMES = "games", _("Game score")


class Status(models.TextChoices):
    PLAYING = "playing", _("In play")
    DECIDED = "decided", _("Finished")
    SIGNED = "signed", _("Signed off")
    ABORTED = "aborted", _("Aborted")


class Kind(models.TextChoices):
    UMPIRED = "umpired", _("On a real board")
    COMPUTER = "computer", _("Against the computer")
    LOCAL = "local", _("Two players")
    PRACTICE = "practice", _("Practice")
    ONLINE = "online", _("Online")
    DAILY = "daily", _("Daily challenge")
    ARENA = "arena", _("Between computers")


#: Anybody may see these. A match of another kind is its owner's alone, until they share it.
PUBLIC_KINDS = (Kind.UMPIRED, Kind.ONLINE, Kind.ARENA)
SOLO_KINDS = (Kind.PRACTICE, Kind.DAILY)


class StandIn(models.TextChoices):
    """What a seat is called when nobody has given it a name."""

    PLAYER = "player", _("Player")
    PLAYER_1 = "player_1", _("Player 1")
    PLAYER_2 = "player_2", _("Player 2")
    COMPUTER = "computer", _("Computer")
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")
    CHAMPION = "champion", _("Champion")


class Capacity(models.TextChoices):
    """In which an event's author wrote it, which says where their name is to be found."""

    #: Under the name that they gave, which is among the match's `author_names`.
    NAMED = "named"
    #: The same, at a club's table. Its members go by their usernames, which anybody could type.
    GUEST = "guest"
    MEMBER = "member"
    OWNER = "owner"
    PLAYER = "player"


DELETED_ACCOUNT = _("Deleted account")


class UmpiredManager(models.Manager["Match"]):
    def get_queryset(self) -> models.QuerySet["Match"]:
        return super().get_queryset().filter(kind=Kind.UMPIRED)


class Match(models.Model):
    kind = models.CharField(max_length=16, choices=Kind, default=Kind.UMPIRED)
    slug = models.CharField(max_length=16, unique=True, default=new_slug, editable=False)
    owner = models.ForeignKey(Identity, models.SET_NULL, null=True, related_name="matches")
    #: Set for a tournament's match, which has no owner. The club's members can umpire it.
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="matches")
    #: The secret in the umpire's link. It is kept readable so that the link can be shown again.
    key = models.CharField(max_length=64, default=new_key, editable=False)
    #: Its owner has let others see a match that is not of a public kind.
    shared = models.BooleanField(default=False)

    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    number = models.CharField(max_length=LABEL_LENGTH, blank=True)
    #: As typed, or else the fact that a tournament gave. Read and write them as `round`.
    round_text = models.CharField(max_length=LABEL_LENGTH, blank=True)
    round_fact = models.JSONField(null=True)
    umpire = models.CharField(max_length=NAME_LENGTH, blank=True)
    toss_winner = models.PositiveSmallIntegerField(null=True)
    time_zone = models.CharField(max_length=64)
    #: What the console offers first.
    recording = models.CharField(max_length=16, choices=Recording, default=Recording.STROKES)

    #: What those who wrote in the log called themselves. Events refer to these by position.
    author_names = models.JSONField(default=list)

    #: A `scoring.laws.match.Match`; read it as `state`.
    snapshot = models.JSONField()
    seq = models.PositiveIntegerField(default=0)
    status = models.CharField(max_length=16, choices=Status, default=Status.PLAYING)
    winner = models.PositiveSmallIntegerField(null=True)
    #: The score of each game that counts, the one in play too.
    games = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)
    updated_at = models.DateTimeField(default=timezone.now)

    objects = models.Manager["Match"]()
    #: Those that an umpire writes.
    umpired = UmpiredManager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["kind", "-created_at"]),
            models.Index(fields=["kind", "status", "-updated_at"]),
        ]

    def __str__(self) -> str:
        return " – ".join(filter(None, self.lineup.sides))

    def get_absolute_url(self) -> str:
        return reverse("matches:match", args=[self.slug])

    @property
    def round(self) -> str:
        return rounds.say(self.round_fact) if self.round_fact else self.round_text

    @round.setter  # noqa: A003
    def round(self, name: str | Fact) -> None:
        if isinstance(name, dict):
            self.round_text, self.round_fact = "", name
        elif name != self.round:
            self.round_text, self.round_fact = name, None

    @property
    def written_round(self) -> str:
        """For a field of the API, which is the same for every reader."""
        with languages.unread():
            return self.round

    @property
    def umpire_url(self) -> str:
        """The key is in the fragment, which reaches neither a server's log nor a Referer."""
        return f"{reverse('matches:join', args=[self.slug])}#{self.key}"

    @cached_property
    def state(self) -> laws.Match:
        return msgspec.convert(self.snapshot, laws.Match)

    @cached_property
    def seated(self) -> list["Participant"]:
        """In the order of play."""
        return list(self.participants.all())

    def read_seats(self) -> None:
        """For a match that is read by itself and often. A list prefetches them instead."""
        self.seated = sorted(_seats_of(self.pk), key=lambda one: one.seat)

    @property
    def names(self) -> tuple[str, ...]:
        """As they were given, in the order of play."""
        return tuple(map(str, self.seated))

    @property
    def shown_names(self) -> tuple[str, ...]:
        """Each in the spelling that suits the reader."""
        return tuple(shown(str(seat), seat.other_name) for seat in self.seated)

    @property
    def lineup(self) -> laws.Lineup:
        """As they are shown, with namesakes told apart."""
        return laws.Lineup.of(self.state, self.shown_names)

    @property
    def written_lineup(self) -> laws.Lineup:
        """The same for a file or a field of the API, which is spelt alike for every reader."""
        with languages.unread():
            return laws.Lineup.of(self.state, self.names)

    @property
    def sides(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Each side's players, in the order in which they first play."""
        return self.state.by_side(self.names)

    @property
    def public(self) -> bool:
        return self.shared or self.kind in PUBLIC_KINDS

    @property
    def simulated_board(self) -> bool:
        return self.kind != Kind.UMPIRED

    @property
    def solo(self) -> bool:
        return self.kind in SOLO_KINDS

    @property
    def final(self) -> bool:
        """Its result stands. On the simulated board, nobody has to sign for it."""
        return self.status == (Status.SIGNED if self.kind == Kind.UMPIRED else Status.DECIDED)

    @property
    def signer(self) -> str:
        """Who signed a club's card, as the trail knows them. The name on it is only typed."""
        signed = self.club_id and self.state.signed and self.events.filter(type="sign_off").last()
        return signed.author_name if signed else ""

    @property
    def by_default(self) -> bool:
        return tally.by_default(self.state)

    @property
    def ending(self) -> Ending | None:
        return Ending.of(self.state.conceded.what) if self.state.conceded else None

    @property
    def desk_result(self) -> DeskResult | None:
        """What counts in place of the card, by its fixture or by the file that it is a copy of."""
        keeper = getattr(self, "fixture" if self.club_id else "imported", None)
        return keeper.desk_result if keeper else None

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def channel(self) -> str:
        return f"match.{self.slug}"

    def latest_events(self, count: int) -> list["Event"]:
        """The latest first, from `seq` back: the log may have grown since that was read."""
        events = _events_between(self.pk, self.seq - count, self.seq)
        for event in events:
            event.match = self
        return sorted(events, key=lambda event: -event.seq)

    def author_name(self, number: int) -> str:
        if number >= len(self.author_names):  # The log has grown since the match was read.
            self.refresh_from_db(fields=["author_names"])
        return str(self.author_names[number])

    def author_number(self, name: str) -> int:
        """Its place in `author_names`, to which it is added if need be."""
        if name not in self.author_names:
            self.author_names.append(name)
        return int(self.author_names.index(name))

    def take(self, state: laws.Match) -> None:
        """Move to that state, and bring the summary into line with it."""
        self.state = state
        self.snapshot = msgspec.to_builtins(state)
        self.winner = state.winner
        self.games = [list(game.score) for game in state.games if not game.void]
        ended = Status.ABORTED if state.aborted else Status.DECIDED
        self.status = Status.SIGNED if state.signed else ended if state.over else Status.PLAYING


def fixture_columns(path: str = "") -> dict[str, Sequence[str] | None]:
    """What a card in play asks of its fixture, for a `Prepared` query with a match at `path`."""
    sides, result = ("a", "b", "match"), ("outcome", "winner", "games", "target", "card_waiting")
    place = "tournament", "round", "table", "at_table", "put_off", "set_aside", "skipped"
    return {
        f"{path}fixture": (*sides, *result, *place),
        f"{path}fixture__tournament": ("imported_from", "clock_ends", "clock_stands"),
        f"{path}fixture__round": ("section", "draw"),
        f"{path}fixture__round__draw": ("status",),
    }


class Participant(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="participants")
    side = models.PositiveSmallIntegerField()
    #: In the order of play; seat 0 breaks first.
    seat = models.PositiveSmallIntegerField()
    #: None for the computer, and for whoever plays at a screen under a name of the moment.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="appearances")
    #: As written on this card, whatever the player is called later.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    #: Its second spelling, which follows the player's record; see `seats`.
    other_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    #: It goes before the name, which is then empty or only tells two of a kind apart.
    stand_in = models.CharField(max_length=16, choices=StandIn, blank=True)

    class Meta:
        ordering = ["seat"]
        constraints = [models.UniqueConstraint(fields=["match", "seat"], name="one_to_a_seat")]

    def __str__(self) -> str:
        return f"{StandIn(self.stand_in).label} {self.name}".strip() if self.stand_in else self.name


class Grant(models.TextChoices):
    """What let somebody into a console. They may record for as long as it stands."""

    LINK = "link"
    CODE = "code"
    #: The row itself opens nothing: the club is asked for their role each time.
    ROLE = "role"


class Umpire(models.Model):
    """Somebody who has been let into a match's console, with a row for each way that they came."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="umpires")
    identity = models.ForeignKey(Identity, models.CASCADE, related_name="umpiring")
    name = models.CharField(max_length=NAME_LENGTH)
    grant = models.CharField(max_length=8, choices=Grant, default=Grant.LINK)
    #: The secret in the table's code that they scanned, wherever the match has moved since.
    code = models.CharField(max_length=64, blank=True, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["match", "identity", "grant", "code"], name="granted_once"
            )
        ]

    def __str__(self) -> str:
        return self.name


class EventQuerySet(models.QuerySet["Event"]):
    def in_force(self) -> "EventQuerySet":
        """What can still be undone, which is everything that makes up the score."""
        return self.filter(undone_by=None, replaced__isnull=False)

    def with_authors(self) -> "EventQuerySet":
        return self.select_related("author__user")


class Event(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    #: Made by the client, so that sending an event twice records it once.
    uuid = models.UUIDField()
    type = models.CharField(max_length=24)
    data = models.JSONField()
    #: A `Verdict`, or a `Call` in the words that the first release gave. Read it as `call`.
    ruling = models.JSONField()
    #: Of the engine that ruled on it.
    edition = models.PositiveSmallIntegerField(default=EDITION)
    #: The fields of the snapshot that it changed, as they were. Null if it cannot be undone.
    replaced = models.JSONField(null=True)
    #: The `seq` of the undo that took it back.
    undone_by = models.PositiveIntegerField(null=True)
    #: The game, and the row among its boards, that it belongs to or corrects; from 1.
    game = models.PositiveSmallIntegerField(null=True)
    board = models.PositiveSmallIntegerField(null=True)
    author = models.ForeignKey(Identity, models.SET_NULL, null=True, related_name="+")
    #: Empty for what follows by itself, and in the first release's rows.
    capacity = models.CharField(max_length=8, choices=Capacity, blank=True)
    #: The seat of a player, or else a place in the match's `author_names`.
    author_number = models.PositiveSmallIntegerField(null=True)
    #: As the first release or an imported file gave it. Read `author_name`.
    author_text = models.CharField(max_length=NAME_LENGTH, blank=True)
    at = models.DateTimeField(default=timezone.now)

    objects = EventQuerySet.as_manager()

    class Meta:
        ordering = ["seq"]
        constraints = [
            models.UniqueConstraint(fields=["match", "seq"], name="one_event_to_a_seq"),
            models.UniqueConstraint(fields=["match", "uuid"], name="event_recorded_once"),
        ]

    def __str__(self) -> str:
        return f"{self.seq}. {self.call.happened}"

    @cached_property
    def verdict(self) -> Verdict | None:
        """None if the ruling is stored in words."""
        worded = isinstance(self.ruling["happened"], str)
        return None if worded else msgspec.convert(self.ruling, Verdict)

    @cached_property
    def call(self) -> Call:
        if self.verdict is None:
            return msgspec.convert(self.ruling, Call)
        return word(self.verdict, self.match.lineup, self.data.get("umpire", ""))

    @property
    def happened(self) -> tuple[Fact, ...]:
        verdict = self.verdict
        return verdict.happened if verdict else (fact("as_recorded", text=self.call.happened),)

    @cached_property
    def summary(self) -> str:
        """`call.happened`, without wording the rest."""
        return sentences(self.happened, self.match.lineup, umpire=self.data.get("umpire", ""))

    @property
    def author_name(self) -> str:
        number = self.author_number or 0
        match self.capacity:
            case Capacity.NAMED:
                return self.match.author_name(number)
            case Capacity.GUEST:
                return as_guest(self.match.author_name(number))
            case Capacity.MEMBER:
                return str(self.author.user if self.author else DELETED_ACCOUNT)[:NAME_LENGTH]
            case Capacity.OWNER:
                return str(_("The match’s owner"))
            case Capacity.PLAYER:
                return self.match.written_lineup.players[number]
        return self.author_text


_seats_of = Prepared(Participant.objects.all, ["match"], {"": EVERY_COLUMN})
_events_between = Prepared(Event.objects.all, ["match", "seq__gt", "seq__lte"], {"": EVERY_COLUMN})
