"""A player's rated games, as the club's page and the API tell them."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from scoring.glicko import Rating
from scoring.matches.models import Participant
from scoring.ratings.models import Change


@dataclass(frozen=True, slots=True)
class RatedGame:
    #: Among the player's rated games, from 1.
    number: int
    at: datetime
    opponent: str
    #: 1 for a win, 0.5 for a draw and 0 for a loss.
    score: float
    before: Rating
    after: Rating
    #: Null for an online game.
    fixture: int | None
    tournament: str | None
    tournament_name: str | None

    @classmethod
    def of(cls, change: Change) -> "RatedGame":
        """From a row of `latest_first`."""
        tournament = change.fixture.tournament if change.fixture else None
        return cls(
            number=change.games,
            at=change.at,
            opponent=vars(change)["opponent"] or "",
            score=change.score,
            before=change.before,
            after=change.after,
            fixture=change.fixture_id,
            tournament=tournament.slug if tournament else None,
            tournament_name=tournament.name if tournament else None,
        )

    @property
    def gain(self) -> int:
        return self.after.value - self.before.value


def latest_first(player_id: int) -> QuerySet[Change]:
    others = Change.objects.exclude(player=player_id).values("player__name")
    # An online game may have counted for this side alone.
    seats = Participant.objects.exclude(player=player_id).values("player__name")
    opponent = Coalesce(
        Subquery(others.filter(fixture=OuterRef("fixture"))[:1]),
        Subquery(seats.filter(match=OuterRef("match"))[:1]),
    )
    own = Change.objects.filter(player=player_id).select_related("fixture__tournament")
    return own.annotate(opponent=opponent).order_by("-at", "-games")
