"""An index of matches and fixtures. All of it follows from them.

Only `index` and `subtotals` write it. Its references to players are unenforced, so that no umpire
waits for a merge.
"""

from datetime import UTC, date, datetime, time, timedelta

from django.db import models

from scoring.history.strokes import COUNTS
from scoring.matches.models import Kind, Match
from scoring.players.models import Club, Identity, Player
from scoring.tournaments.models import Fixture, Tournament

SOURCES = 2**29
#: Somewhere on earth, a date lasts from 14 hours before its midnight in UTC to 36 hours after.
EARLIEST, MINUTES = timedelta(hours=14), 2**12
#: Of tallies.
WITH_SLAMS = models.Q(white_slams__gt=0) | models.Q(black_slams__gt=0)


class Listing(models.Model):
    """A line of the list: a match, a fixture, or a fixture with its match."""

    #: Its place in time; see `listing_id`. So every index that leads here is in the list's order.
    id = models.BigIntegerField(primary_key=True)
    match = models.OneToOneField(Match, models.CASCADE, null=True, related_name="listing")
    fixture = models.OneToOneField(Fixture, models.CASCADE, null=True, related_name="listing")
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, related_name="+", db_index=False
    )
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="+", db_index=False)
    #: Its match's. Both change together, when a guest logs in or an identity is deleted.
    owner = models.ForeignKey(
        Identity, models.SET_NULL, null=True, related_name="+", db_constraint=False, db_index=False
    )
    kind = models.CharField(max_length=16, choices=Kind)
    #: Only narrows a search. Who may see a match is asked of the match itself.
    public = models.BooleanField()
    #: An `Outcome`.
    outcome = models.CharField(max_length=16)
    winner = models.PositiveSmallIntegerField(null=True)
    #: Every word that finds it.
    text = models.TextField()
    #: A digest of its fixture, which tells whether a change at the desk has touched it.
    stamp = models.CharField(max_length=32)

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(public=True), name="in_public"),
            models.Index(fields=["tournament", "id"]),
            models.Index(fields=["kind", "id"], condition=models.Q(public=True), name="by_kind"),
            models.Index(fields=["club", "id"]),
            models.Index(fields=["club", "kind", "id"]),
            models.Index(fields=["owner", "id", "public"]),
        ]

    def __str__(self) -> str:
        return self.text


class PartResult(models.TextChoices):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"
    #: These count in no record.
    WALKOVER = "walkover"
    ABSENT = "absent"
    OPEN = "open"


COUNTED = (PartResult.WON, PartResult.DRAWN, PartResult.LOST)


class OfPlayer(models.Model):
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="+", db_constraint=False, db_index=False
    )

    class Meta:
        abstract = True


class Part(OfPlayer):
    """A player's part in a match of a public kind."""

    listing = models.ForeignKey(Listing, models.CASCADE, related_name="parts")
    simulated = models.BooleanField()
    verdict = models.CharField(max_length=8, choices=PartResult)
    #: The ids of the players on the other side.
    opponent = models.BigIntegerField(null=True)
    second_opponent = models.BigIntegerField(null=True)

    class Meta:
        # Each holds all that its queries read, since a player may have thousands of rows.
        indexes = [
            models.Index(fields=["player", "listing", "verdict", "id"]),
            models.Index(fields=["player", "simulated", "verdict"]),
            models.Index(fields=["player", "opponent", "listing", "verdict"]),
            models.Index(fields=["player", "second_opponent", "listing", "verdict"]),
        ]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.verdict}"


class Tally(OfPlayer):
    """A player's `strokes.Counts` in one match. There is none without a board that counts."""

    listing = models.ForeignKey(Listing, models.CASCADE, related_name="tallies")
    simulated = models.BooleanField()
    boards = models.PositiveIntegerField()
    strokes = models.PositiveIntegerField()
    pocketing = models.PositiveIntegerField()
    longest_run = models.PositiveIntegerField()
    queens = models.PositiveIntegerField()
    dues = models.PositiveIntegerField()
    fouls = models.PositiveIntegerField()
    breaks = models.PositiveIntegerField()
    breaks_won = models.PositiveIntegerField()
    icf_boards = models.PositiveIntegerField()
    white_slams = models.PositiveIntegerField()
    black_slams = models.PositiveIntegerField()

    class Meta:
        verbose_name_plural = "tallies"
        # Like a part's, it holds all that a profile adds up.
        indexes = [
            models.Index(fields=["player", "simulated", *COUNTS]),
            models.Index(fields=["listing"], condition=WITH_SLAMS, name="with_slams"),
        ]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.boards}"


class Subtotal(models.Model):
    """What a busy player's matches add up to, as far as the listing `through`. See `subtotals`."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="+", db_constraint=False
    )
    through = models.BigIntegerField()
    #: Tells whether the parts that it covers are still the same.
    seal = models.CharField(max_length=64)
    #: A `subtotals.CareerSoFar`.
    figures = models.JSONField()

    def __str__(self) -> str:
        return f"{self.player_id}: {self.seal}"


class SubtotalsMark(models.Model):
    """One row, with the id of the last part whose player has been considered for a subtotal."""

    part = models.BigIntegerField()

    def __str__(self) -> str:
        return str(self.part)


class Placing(OfPlayer):
    """A player's place in a finished tournament."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="+")
    date = models.DateField()
    rank = models.PositiveIntegerField()
    field = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["player", "date", "rank"])]

    def __str__(self) -> str:
        return f"{self.player_id}: {self.rank}/{self.field}"


class Alias(OfPlayer):
    """The words that find a player who has a match."""

    text = models.TextField()

    class Meta:
        verbose_name_plural = "aliases"
        indexes = [models.Index(fields=["player"])]

    def __str__(self) -> str:
        return self.text


class Author(models.Model):
    """Somebody who wrote in a club's match: its umpire, or a player who was sent a link."""

    listing = models.ForeignKey(Listing, models.CASCADE, related_name="authors")
    identity = models.ForeignKey(Identity, models.CASCADE, related_name="+", db_constraint=False)

    def __str__(self) -> str:
        return str(self.identity_id)


class Word(models.Model):
    """The vocabulary, which is short enough to scan. A word may repeat, so no writer waits."""

    text = models.TextField(db_index=True)

    def __str__(self) -> str:
        return self.text


class Mention(models.Model):
    word = models.TextField()
    listing = models.ForeignKey(Listing, models.CASCADE, related_name="mentions")

    class Meta:
        indexes = [models.Index(fields=["word", "listing"])]

    def __str__(self) -> str:
        return self.word


class Owed(models.Model):
    """The index is behind for a match, a tournament or a player. Each cause adds a row."""

    class What(models.TextChoices):
        MATCH = "match"
        TOURNAMENT = "tournament"
        PLAYER = "player"

    what = models.CharField(max_length=16, choices=What)
    key = models.BigIntegerField(db_index=True)

    def __str__(self) -> str:
        return f"{self.what} {self.key}"


def listing_id(local: datetime, source: int, is_fixture: bool) -> int:
    """The local day, then the minute, then the source's id, in one number.

    So ids give the list's order, a range of dates is a range of ids, and one id marks a page.
    """
    since = local - datetime.combine(local.date(), time.min, UTC) + EARLIEST
    minute = max(since // timedelta(minutes=1), 0)
    return first_id_on(local.date()) + minute * SOURCES + (2 * source + is_fixture) % SOURCES


def first_id_on(day: date) -> int:
    return day.toordinal() * MINUTES * SOURCES


def last_id_on(day: date) -> int:
    return first_id_on(day) + MINUTES * SOURCES - 1


def day_of_id(key: int) -> date:
    return date.fromordinal(key // (MINUTES * SOURCES))
