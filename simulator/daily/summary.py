"""What a visitor is told of a day, on its page and through the API."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from django.db.models import Count, Min
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.players.models import Identity
from scoring.web.addresses import public_url
from simulator.daily import attempts, standings
from simulator.daily.models import Attempt, Challenge
from simulator.games.solo import MOST_STRIKES
from simulator.physics import Coins


class Outcome(StrEnum):
    PLAYING = "playing"
    CLEARED = "cleared"
    #: Cleared after the leaderboard had closed.
    LATE = "late"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Yours:
    #: As in /api/v1/daily/attempts/{slug}/.
    id: str
    outcome: Outcome
    strikes: int
    row: standings.Row | None
    #: Empty until the attempt is over.
    share: str


@dataclass(frozen=True, slots=True)
class Day:
    date: date
    coins: Coins
    par: int
    ends_at: datetime
    #: It can be practised, and its solution watched.
    closed: bool
    yours: Yours | None
    streak: standings.Streak


@dataclass(frozen=True, slots=True)
class PastDay:
    date: date
    par: int
    #: How many cleared it, and the fewest strikes among them.
    cleared: int
    best: int | None
    #: The visitor's strikes, if they are on its leaderboard.
    yours: int | None


def day(request: HttpRequest, challenge: Challenge, visitor: Identity | None) -> Day:
    attempt, yours = attempts.of(visitor, challenge), None
    if attempt:
        game, outcome = attempt.game, _outcome(attempt)
        link = public_url(request, challenge.get_absolute_url())
        share = "" if outcome is Outcome.PLAYING else f"{_result_line(attempt)} {link}"
        yours = Yours(game.match.slug, outcome, game.strikes, standings.own_row(attempt), share)
    return Day(
        challenge.date,
        challenge.coins,
        challenge.par,
        challenge.ends_at,
        challenge.closed,
        yours,
        standings.streak_of(visitor),
    )


def past_days(page: Iterable[Challenge], visitor: Identity | None) -> list[PastDay]:
    pars = {challenge.date: challenge.par for challenge in page}
    scored = Attempt.objects.filter(challenge__in=pars, score__isnull=False, owner__isnull=False)
    totals = scored.values_list("challenge").annotate(Count("pk"), Min("score"))
    results = {when: (count, best) for when, count, best in totals}
    own = dict(scored.filter(owner=visitor).values_list("challenge", "score")) if visitor else {}
    return [
        PastDay(when, par, *results.get(when, (0, None)), own.get(when))
        for when, par in pars.items()
    ]


def _outcome(attempt: Attempt) -> Outcome:
    if attempt.finished_at is None:
        return Outcome.PLAYING
    if attempt.game.table.coins:
        return Outcome.FAILED
    return Outcome.LATE if attempt.score is None else Outcome.CLEARED


def _result_line(attempt: Attempt) -> str:
    """With a mark for each strike, which gives nothing of the solution away."""
    game = attempt.game
    if game.table.coins:
        line = _("Carrom daily {date}: not cleared in {most} strikes, par {par}")
    else:
        line = ngettext(
            "Carrom daily {date}: {count} strike, par {par}",
            "Carrom daily {date}: {count} strikes, par {par}",
            game.strikes,
        )
    challenge = attempt.challenge
    line = line.format(date=challenge, count=game.strikes, most=MOST_STRIKES, par=challenge.par)
    strokes = game.match.events.filter(type="strike").values_list("data__stroke", flat=True)
    marks = "".join(
        ("●" if stroke["white"] or stroke["black"] or stroke["queen"] else "○")
        + "×" * stroke["striker"]
        for stroke in strokes
    )
    return f"{line} {marks}"
