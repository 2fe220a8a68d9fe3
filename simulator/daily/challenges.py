"""Making each day's board, and finding those that may be seen."""

from datetime import date
from secrets import SystemRandom

import msgspec
from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from scoring.web.waiting import Places
from simulator.daily import generator
from simulator.daily.models import Challenge, today
from simulator.games import readiness

#: Of a crowd that arrives before the board, one makes it and the rest are asked to come back.
_searching = Places(1)


def ensure(day: date) -> Challenge:
    """That day's board, made if need be. Of several made at once, the first stored is the one.

    Call it outside any transaction: on SQLite that would stop every write while it searches.
    Raises `NotReadyError` rather than wait for another search, or for the compiler.
    """
    stored = Challenge.objects.filter(date=day)
    if challenge := stored.first():
        return challenge
    with _searching.taken(otherwise=_("Today’s board is being set out.")):
        readiness.require()
        if challenge := stored.first():
            return challenge
        puzzle = msgspec.to_builtins(generator.generate(SystemRandom()))
        made = {"position": puzzle["coins"], "par": puzzle["par"], "proof": puzzle["proof"]}
        return Challenge.objects.get_or_create(date=day, defaults=made)[0]


def of_day(day: date | None = None) -> Challenge:
    """Today's board, or an earlier one. Whether a later one exists is not given away."""
    current = today()
    if day is None or day == current:
        return ensure(current)
    if challenge := past().filter(date=day).first():
        return challenge
    raise Http404(_("There is no board for that day."))


def past() -> QuerySet[Challenge]:
    return Challenge.objects.filter(date__lt=today()).order_by("-date")
