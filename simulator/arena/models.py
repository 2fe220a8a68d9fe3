from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.matches.models import Participant, new_slug
from scoring.players.models import Identity
from simulator.games.models import RULES, Game


class SeriesStatus(models.TextChoices):
    RUNNING = "running", _("In play")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


class Series(models.Model):
    """One or more matches between two levels, played one after another."""

    slug = models.CharField(max_length=16, unique=True, default=new_slug, editable=False)
    owner = models.ForeignKey(Identity, models.SET_NULL, null=True, related_name="series")
    first = models.CharField(max_length=16)
    second = models.CharField(max_length=16)
    rules = models.CharField(max_length=16)
    matches = models.PositiveSmallIntegerField()
    #: In each match, under `casual`. The other rules say when a match ends.
    boards = models.PositiveSmallIntegerField(null=True)
    #: Played no faster than it can be watched.
    live = models.BooleanField()

    status = models.CharField(
        max_length=16, choices=SeriesStatus, default=SeriesStatus.RUNNING, db_index=True
    )
    #: Which of the few places for a running series it has.
    ring = models.PositiveSmallIntegerField()
    #: Goes up with every change. A task names the step that it is for, so it counts only once.
    step = models.PositiveIntegerField(default=0)
    #: When the next move is owed, while the series is running.
    due_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "series"
        constraints = [
            models.UniqueConstraint(
                fields=["ring"], condition=models.Q(status="running"), name="one_series_to_a_ring"
            )
        ]

    def __str__(self) -> str:
        return gettext("{first} against {second}").format(first=self.names[0], second=self.names[1])

    def get_absolute_url(self) -> str:
        return reverse("arena:series", args=[self.slug])

    @property
    def levels(self) -> tuple[str, str]:
        return self.first, self.second

    @property
    def seats(self) -> list[Participant]:
        """Unsaved. Two of one level are told apart by a letter."""
        letters = "AB" if len(set(self.levels)) == 1 else ("", "")
        return [
            Participant(stand_in=level, name=letter)
            for level, letter in zip(self.levels, letters, strict=True)
        ]

    @property
    def names(self) -> list[str]:
        return [str(seat) for seat in self.seats]

    @property
    def rules_name(self) -> str:
        return str(RULES[self.rules])

    @property
    def running(self) -> bool:
        return self.status == SeriesStatus.RUNNING

    @property
    def channel(self) -> str:
        return f"series.{self.slug}"


class Bout(models.Model):
    """A match's place in its series."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="bout")
    series = models.ForeignKey(Series, models.CASCADE, related_name="bouts", db_index=False)
    #: From 1.
    number = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["series", "number"], name="bout_played_once")
        ]

    def __str__(self) -> str:
        return str(self.game)

    def get_absolute_url(self) -> str:
        return reverse("arena:match", args=[self.game.match.slug])

    @property
    def stopped(self) -> bool:
        """It was cancelled or went on too long, and has no result."""
        return self.game.match.state.aborted

    @property
    def ended(self) -> bool:
        return self.game.match.state.over

    @property
    def sides(self) -> tuple[int, int]:
        """Where the series' first and second levels sit. Side 0 breaks, and they take turns."""
        return (0, 1) if self.number % 2 else (1, 0)
