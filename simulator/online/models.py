"""What an online match has besides its log, and the two ways of finding an opponent."""

from datetime import timedelta
from functools import cached_property

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _

from scoring.matches.models import Match, new_slug
from scoring.players.models import Identity
from simulator.games.models import Game
from simulator.games.moves import side_to_act

#: A game counts once each player has made this many, or a board has been won.
STRIKES_TO_COUNT = 2
#: No two of these are easily taken for each other, nor for a character that is left out.
CODE_ALPHABET = "34679ACDEFHJKMNPRTWXY"
CODE_LENGTH = 6


class Clock(models.TextChoices):
    """Minutes each, plus seconds after every strike."""

    THREE = "3+2", "3+2"
    FIVE = "5+0", "5+0"
    TEN = "10+0", "10+0"
    FIFTEEN = "15+10", "15+10"
    NONE = "none", _("No clock")

    @property
    def allowance(self) -> timedelta:
        return timedelta(minutes=self._figures[0])

    @property
    def increment(self) -> timedelta:
        return timedelta(seconds=self._figures[1])

    @property
    def _figures(self) -> list[int]:
        return [0, 0] if self is Clock.NONE else [int(part) for part in self.split("+")]


class Origin(models.TextChoices):
    INVITE = "invite"
    QUICK = "quick"
    REMATCH = "rematch"


class Duel(models.Model):
    """Written, like its seats, under the match's lock."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="duel")
    origin = models.CharField(max_length=8, choices=Origin, default=Origin.INVITE)
    clock = models.CharField(max_length=8, choices=Clock)
    rated = models.BooleanField()
    #: Goes up with every change that a screen should show, in the log or not.
    revision = models.PositiveIntegerField(default=0)
    #: With no clock, when the waiting player called on the other to move.
    called_at = models.DateTimeField(null=True)
    #: When the server has to act unless somebody moves first. Null if it never has to.
    due_at = models.DateTimeField(null=True, db_index=True)
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return str(self.match)

    def get_absolute_url(self) -> str:
        return reverse("online:game", args=[self.match.slug])

    @property
    def game(self) -> Game:
        return self.match.simulated

    @cached_property
    def sides(self) -> list["Seat"]:
        return list(self.seats.all())

    @property
    def to_act(self) -> "Seat | None":
        side = side_to_act(self.match.state, self.game.table)
        return None if side is None else self.sides[side]

    @property
    def timed(self) -> bool:
        return self.clock != Clock.NONE

    @property
    def seated(self) -> bool:
        return all(seat.taken for seat in self.sides)

    @property
    def counts(self) -> bool:
        board_won = any(game.boards for game in self.match.state.games)
        return board_won or all(seat.strikes >= STRIKES_TO_COUNT for seat in self.sides)

    @property
    def two_people(self) -> bool:
        """A seat is left with nobody in it if its account is deleted, or is the opponent's too."""
        return all(seat.identity_id for seat in self.sides)

    @property
    def friendly(self) -> bool:
        """The players' own affair. A club's match has to have a result, and only one."""
        return self.match.club_id is None

    @property
    def abortable(self) -> bool:
        return self.friendly and not self.counts and not self.match.state.over

    def side_of(self, identity: Identity | None) -> int | None:
        held = (seat.side for seat in self.sides if identity and seat.identity_id == identity.pk)
        return next(held, None)


class Seat(models.Model):
    duel = models.ForeignKey(Duel, models.CASCADE, related_name="seats")
    side = models.PositiveSmallIntegerField()
    identity = models.ForeignKey(Identity, models.SET_NULL, null=True, related_name="seats")
    #: Somebody has sat down, even if their identity has gone since. Before the match begins, a
    #: long wait undoes it until they look again.
    taken = models.BooleanField()
    #: From when this player's screen has shown every move so far.
    ready_at = models.DateTimeField(default=timezone.now)
    #: On the clock at `ready_at`.
    left = models.DurationField()
    strikes = models.PositiveIntegerField(default=0)
    #: Until when this player's offer of a rematch stands, unless they look at the game again.
    offer_until = models.DateTimeField(null=True)

    class Meta:
        ordering = ["side"]
        constraints = [
            models.UniqueConstraint(fields=["duel", "side"], name="one_seat_to_a_side"),
            models.UniqueConstraint(fields=["duel", "identity"], name="one_seat_to_a_person"),
        ]

    def __str__(self) -> str:
        return self.duel.match.lineup.sides[self.side]

    @property
    def wants_rematch(self) -> bool:
        return bool(self.identity_id and self.offer_until and timezone.now() < self.offer_until)


def new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_ALPHABET)


class Invite(models.Model):
    #: In the link. It is too long to guess, so a link is never throttled.
    slug = models.CharField(max_length=16, unique=True, default=new_slug)
    #: Null once it has run out. The link of an accepted invite goes on leading to the game.
    code = models.CharField(
        max_length=CODE_LENGTH, unique=True, null=True, blank=True, default=new_code
    )
    host = models.ForeignKey(Identity, models.CASCADE, related_name="invites")
    rules = models.CharField(max_length=16)
    boards = models.PositiveSmallIntegerField()
    clock = models.CharField(max_length=8, choices=Clock)
    rated = models.BooleanField()
    created_at = models.DateTimeField(default=timezone.now)
    duel = models.OneToOneField(Duel, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.slug

    def get_absolute_url(self) -> str:
        return reverse("online:invite", args=[self.slug])


class Seeker(models.Model):
    """Somebody who waits for a quick match, for as long as their browser keeps saying so."""

    identity = models.OneToOneField(Identity, models.CASCADE, related_name="+")
    rating = models.FloatField()
    since = models.DateTimeField()
    seen_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return str(self.identity)


class Pulse(models.Model):
    """One row: when the web server was last known to be up. See `outages`."""

    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.at.isoformat()
