"""What a visitor may do, whether from a page or through the API. Anybody with a link may look."""

from django.core.exceptions import PermissionDenied
from django.db.models import Case, When
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from scoring.players.accounts.identity import current_identity, ensure_identity
from scoring.web import limits
from simulator.arena import runner, tasks
from simulator.arena.models import Bout, Series, SeriesStatus

RECENT = 10


def start(request: HttpRequest, terms: runner.SeriesTerms) -> Series:
    limits.per_visitor("120/hour", "series", request)
    series = runner.start(terms, ensure_identity(request))
    tasks.prompt(series)
    return series


def cancel(request: HttpRequest, slug: str) -> Series:
    return runner.cancel(_own(request, slug))


def hurry(request: HttpRequest, slug: str) -> Series:
    series = _own(request, slug)
    if series.live:
        series = runner.hurry(series)
        tasks.prompt(series)
    return series


def recent(request: HttpRequest) -> list[Series]:
    """Those in play come first, so that they can always be found and cancelled."""
    identity = current_identity(request)
    in_play_first = Case(When(status=SeriesStatus.RUNNING, then=0), default=1)
    return list(identity.series.order_by(in_play_first, "-pk")[:RECENT]) if identity else []


def owns(request: HttpRequest, series: Series) -> bool:
    identity = current_identity(request)
    return identity is not None and identity.pk == series.owner_id


def bout_of(slug: str) -> Bout:
    bouts = Bout.objects.select_related("game__match", "series")
    return get_object_or_404(bouts, game__match__slug=slug)


def _own(request: HttpRequest, slug: str) -> Series:
    series = get_object_or_404(Series, slug=slug)
    if not owns(request, series):
        raise PermissionDenied(_("Only whoever started these matches can do that."))
    return series
