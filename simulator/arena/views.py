from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scoring import live
from scoring.web.decorators import form_page, once
from scoring.web.limits import BusyError
from scoring.web.serializers import form_data, messages
from simulator.arena import access, runner
from simulator.arena.api import USUAL_BOARDS, NewSeriesSerializer
from simulator.arena.models import Series
from simulator.arena.payloads import results_of
from simulator.games.models import LEVELS

USUAL = {
    "first": "hard",
    "second": "champion",
    "rules": "classic",
    "boards": USUAL_BOARDS,
    "count": 6,
}


@never_cache
@form_page
@once
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request)
    data = form_data(request.POST)
    count, is_live = data.pop("count", ""), data.pop("play", None) == "live"
    data |= {"live": is_live, "matches": 1 if is_live else count}
    if data.get("rules") != "casual":
        data.pop("boards", None)
    terms = NewSeriesSerializer(data=data)
    if not terms.is_valid():
        return _form(request, dict(messages(terms.errors)), status=400)
    try:
        series = access.start(request, terms.build())
    except BusyError as busy:
        return _form(request, {"busy": str(busy)}, status=429)
    return redirect(series.bouts.get(number=1) if series.live else series)


def _form(
    request: HttpRequest, errors: dict[str, str] | None = None, status: int = 200
) -> HttpResponse:
    context = {
        "chosen": USUAL | request.POST.dict(),
        "errors": errors,
        "levels": LEVELS,
        "most_boards": runner.MOST_BOARDS,
        "most_matches": runner.MOST_MATCHES,
        "recent": [_standing(series) for series in access.recent(request)],
    }
    return render(request, "arena/new.html", context, status=status)


def _standing(series: Series) -> dict[str, Any]:
    return {"series": series, "results": results_of(series), "most_moves": runner.MOST_MOVES}


@never_cache
@require_safe
def series_page(request: HttpRequest, slug: str) -> HttpResponse:
    series = get_object_or_404(Series, slug=slug)
    context = _standing(series) | {"yours": access.owns(request, series)}
    return render(request, "arena/series.html", context)


@require_safe
def series_stream(request: HttpRequest, slug: str) -> HttpResponse:
    def frame() -> live.Frame:
        series = Series.objects.get(slug=slug)
        return live.Frame(series.step, render_to_string("arena/_results.html", _standing(series)))

    return live.stream(request, get_object_or_404(Series, slug=slug).channel, frame)


@require_POST
def cancel(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect(access.cancel(request, slug))


@require_POST
def hurry(request: HttpRequest, slug: str) -> HttpResponse:
    return redirect(access.hurry(request, slug))


@never_cache
@require_safe
def match_page(request: HttpRequest, slug: str) -> HttpResponse:
    bout = access.bout_of(slug)
    context = {
        "bout": bout,
        "slug": slug,
        "api": reverse("api-arena-match", args=[slug]).removesuffix(f"{slug}/"),
        "series": bout.series,
        "yours": access.owns(request, bout.series),
    }
    return render(request, "arena/match.html", context)


@require_safe
def match_stream(request: HttpRequest, slug: str) -> HttpResponse:
    match = access.bout_of(slug).game.match
    return live.stream_count(request, match.channel, match, "seq")
