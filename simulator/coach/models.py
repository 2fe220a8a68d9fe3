from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from scoring.players.models import Identity
from simulator.games.models import Game

OWED = Q(reached__lt=F("upto"))


class Review(models.Model):
    """The coach's findings on one side's strikes. It is owed until `reached` comes to `upto`."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="reviews")
    side = models.PositiveSmallIntegerField()
    #: The version of the physics. Under another, the match is reviewed afresh.
    physics = models.PositiveSmallIntegerField()
    #: Whose limit it counts against.
    asked_by = models.ForeignKey(Identity, models.SET_NULL, null=True, related_name="reviews")
    #: The `seq` of the last strike that was asked for, and of the last that has been judged.
    upto = models.PositiveIntegerField(default=0)
    reached = models.PositiveIntegerField(default=0)
    #: The side's strikes as far as `upto`.
    total = models.PositiveIntegerField(default=0)
    #: A list of `reviews.Finding`.
    findings = models.JSONField(default=list)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "side", "physics"], name="one_review_to_a_side")
        ]
        indexes = [models.Index(fields=["updated_at"], condition=OWED, name="reviews_owed")]

    def __str__(self) -> str:
        return f"{self.game}, side {self.side}"

    @property
    def finished(self) -> bool:
        return self.reached >= self.upto

    @property
    def channel(self) -> str:
        return f"review.{self.pk}"


class Drill(models.Model):
    """A practice game that knows whose shot it is."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="drill")
    #: Empty if any coin will do.
    colour = models.CharField(max_length=8, blank=True)
    #: The match and the strike in it that are being tried again, if any.
    source = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    seq = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.game)

    def get_absolute_url(self) -> str:
        return reverse("coach:drill", args=[self.game.match.slug])
