import msgspec
from django.db import models
from django.utils import timezone

from scoring.matches.models import Match
from scoring.matches.results import DeskResult
from scoring.players.models import Identity


class Import(models.Model):
    """Marks a match as a copy from a file. Nobody can play it on or correct it."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="imported")
    #: Where the file says that the match was played, which nothing here can prove.
    site = models.CharField(max_length=200, blank=True)
    source_id = models.CharField(max_length=16)
    #: Of the file's content, however it was laid out.
    digest = models.CharField(max_length=64, db_index=True)
    #: A `DeskResult`, if the file says that a desk overruled the card.
    overruling = models.JSONField(null=True)
    by = models.ForeignKey(Identity, models.SET_NULL, null=True, related_name="imports")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "by"], name="imported_once")]

    def __str__(self) -> str:
        return f"{self.site} {self.source_id}"

    @property
    def desk_result(self) -> DeskResult | None:
        """For `Match.desk_result`."""
        return msgspec.convert(self.overruling, DeskResult) if self.overruling else None
