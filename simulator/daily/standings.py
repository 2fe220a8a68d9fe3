"""The leaderboard of a day, and a visitor's streak."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet, Window
from django.db.models.functions import Rank

from scoring.players.accounts.personas import looks_like_a_guest
from scoring.players.models import Identity
from simulator.daily.models import DAY, Attempt, Challenge, today


@dataclass(frozen=True, slots=True)
class Row:
    #: Level scores share one, and the next is skipped: 1, 1, 3.
    rank: int
    name: str
    #: The attempt was begun without an account.
    guest: bool
    strikes: int
    you: bool

    @property
    def was_guest(self) -> bool:
        """A guest's own name is mark enough. This is for one who has signed in since."""
        return self.guest and not looks_like_a_guest(self.name)


@dataclass(frozen=True, slots=True)
class Streak:
    """Days running on which the board was cleared. A day still to be played does not break it."""

    current: int = 0
    longest: int = 0


def ranked(challenge: Challenge) -> QuerySet[Attempt]:
    """Fewest strikes first, and within a tie the first to finish."""
    attempts = challenge.attempts.filter(score__isnull=False, owner__isnull=False)
    named = attempts.select_related("owner__persona")
    return named.order_by("score", "finished_at", "pk")


def leaderboard(challenge: Challenge) -> QuerySet[Attempt]:
    """As `ranked`, for `rows` to read. Slice it, but do not filter it: that would rank afresh."""
    return ranked(challenge).annotate(rank=Window(Rank(), order_by="score"))


def rows(page: Iterable[Attempt], visitor: Identity | None) -> list[Row]:
    return [_row(attempt, attempt.rank, visitor) for attempt in page]  # type: ignore[attr-defined]


def own_row(attempt: Attempt) -> Row | None:
    if attempt.score is None:
        return None
    ahead = ranked(attempt.challenge).filter(score__lt=attempt.score).count()
    return _row(attempt, ahead + 1, attempt.owner)


def _row(attempt: Attempt, rank: int, visitor: Identity | None) -> Row:
    assert attempt.score is not None
    return Row(rank, name_of(attempt), attempt.guest, attempt.score, attempt.owner == visitor)


def name_of(attempt: Attempt) -> str:
    assert attempt.owner
    return attempt.owner.persona.name


def streak_of(owner: Identity | None) -> Streak:
    if owner is None:
        return Streak()
    # For each day, the length of the run that ended on it.
    cleared = owner.attempts.filter(score__isnull=False).order_by("challenge")
    runs: dict[date, int] = {}
    for day in cleared.values_list("challenge", flat=True):
        runs[day] = runs.get(day - DAY, 0) + 1

    day = today()
    if not owner.attempts.filter(challenge=day, finished_at__isnull=False).exists():
        day -= DAY
        # Just after midnight, yesterday's attempt may be still to finish as well.
        pending = owner.attempts.filter(challenge=day, finished_at=None).first()
        if pending and not pending.challenge.closed:
            day -= DAY
    return Streak(runs.get(day, 0), max(runs.values(), default=0))
