"""Ratings follow from results. Only `online.count` and `real_boards.recompute` write them."""

from datetime import UTC, date, datetime
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scoring.glicko import START, UNKNOWN, Career, Rating, Step, Strength
from scoring.matches.models import Match
from scoring.players.models import Club, Player
from scoring.tournaments.models import Fixture


def today() -> date:
    """Absence is counted in days of UTC."""
    return timezone.now().date()


class Pool(models.TextChoices):
    ONLINE = "online", _("Online")
    #: One for each club: a record belongs to one club, and meets only that club's records.
    BOARD = "board", _("Real boards")


class Figures(models.Model):
    """A `Career` in columns."""

    pool = models.CharField(max_length=8, choices=Pool)
    value = models.FloatField(default=START)
    deviation = models.FloatField(default=UNKNOWN)
    volatility = models.FloatField(default=Strength().volatility)
    games = models.PositiveIntegerField(default=0)
    #: The time of the last of those games. A fixture's is noon UTC on its tournament's date.
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def day(self) -> date:
        return self.at.astimezone(UTC).date()

    @property
    def career(self) -> Career:
        strength = Strength(self.value, self.deviation, self.volatility)
        return Career(strength, self.games, self.day)

    @staticmethod
    def columns(career: Career, at: datetime) -> dict[str, Any]:
        return {
            "value": career.strength.value,
            "deviation": career.strength.deviation,
            "volatility": career.strength.volatility,
            "games": career.games,
            "at": at,
        }


class Standing(Figures):
    """A player's figures after their latest game."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="standing")
    #: These two follow from the rest, and let the database rank: the value as it is shown, and
    #: `Career.settled_until`.
    points = models.IntegerField(default=int(START))
    settled_until = models.DateField(null=True)

    def __str__(self) -> str:
        return f"{self.player}: {self.rating}"

    @classmethod
    def of(cls, player_id: int, pool: Pool, career: Career, at: datetime) -> "Standing":
        return cls(
            player_id=player_id,
            pool=pool,
            points=round(career.strength.value),
            settled_until=career.settled_until,
            **cls.columns(career, at),
        )

    @property
    def rating(self) -> Rating:
        return self.career.rating_on(today())


class Change(Figures):
    """What one game did to one player. Its figures are those after it, so `games` orders them."""

    player = models.ForeignKey(
        Player, models.CASCADE, related_name="rating_changes", db_index=False
    )
    match = models.ForeignKey(
        Match, models.SET_NULL, null=True, related_name="rating_changes", db_index=False
    )
    #: Unenforced, so that the desk never waits for these rows. Recomputing clears what is left.
    fixture = models.ForeignKey(
        Fixture,
        models.DO_NOTHING,
        null=True,
        related_name="rating_changes",
        db_constraint=False,
        db_index=False,
    )
    side = models.PositiveSmallIntegerField()
    #: 1 for a win, 0.5 for a draw and 0 for a loss.
    score = models.FloatField()
    value_before = models.FloatField()
    deviation_before = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "side"], name="match_rated_once"),
            models.UniqueConstraint(fields=["fixture", "side"], name="fixture_rated_once"),
        ]
        indexes = [models.Index(fields=["player", "at", "games"])]

    def __str__(self) -> str:
        return f"{self.before} → {self.after}"

    @classmethod
    def columns_of(cls, step: Step, at: datetime) -> dict[str, Any]:
        return cls.columns(step.after, at) | {
            "score": step.score,
            "value_before": step.before.value,
            "deviation_before": step.before.deviation,
        }

    @property
    def before(self) -> Rating:
        return Rating.of(self.value_before, self.deviation_before)

    @property
    def after(self) -> Rating:
        return Rating.of(self.value, self.deviation)

    @property
    def gain(self) -> int:
        return self.after.value - self.before.value


class Owed(models.Model):
    """A club's ratings are out of date. Each cause adds a row, so that none waits for another."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="ratings_owed")
    #: Tournaments before this date are untouched.
    since = models.DateField(default=date.min)

    def __str__(self) -> str:
        return f"{self.club}: {self.since}"
