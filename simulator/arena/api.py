"""Matches between computers. A series belongs to a session, so a write needs its CSRF token."""

from dataclasses import dataclass, fields

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.web import limits
from scoring.web.serializers import described
from scoring.web.waiting import BusyError
from simulator.arena import visitors
from simulator.arena.models import Series
from simulator.arena.results import Results, results_of
from simulator.arena.serializers import NewSeriesSerializer
from simulator.games import scene
from simulator.games.api import REFUSED, VisitorView, answer
from simulator.games.serializers import SinceSerializer

RESULTS = described(Results)
NOT_YOURS = OpenApiResponse(description="Somebody else's series, or no CSRF token.")
BUSY = OpenApiResponse(description="Too many are in play: the visitor's own, or in all.")


@dataclass(frozen=True, slots=True)
class Recent:
    results: list[Results]


@dataclass(frozen=True, slots=True)
class Watched(scene.Update):
    #: The `id` of its series.
    series: str
    live: bool
    #: It was cancelled or went on too long, and no more moves will come.
    stopped: bool


class AllSeries(VisitorView):
    @extend_schema(operation_id="arena_series_list", responses={200: described(Recent)})
    def get(self, request: Request) -> Response:
        """The visitor's latest series and single matches."""
        return answer(Recent([results_of(series) for series in visitors.recent(request)]))

    @extend_schema(request=NewSeriesSerializer, responses={201: RESULTS, 400: REFUSED, 429: BUSY})
    def post(self, request: Request) -> Response:
        """Start a match between two levels, or a series of them."""
        new = NewSeriesSerializer.read(request.data)
        try:
            series = visitors.start(request, new.build())
        except BusyError as busy:
            return answer({"detail": str(busy)}, status.HTTP_429_TOO_MANY_REQUESTS)
        return answer(results_of(series), status.HTTP_201_CREATED)


class OneSeries(VisitorView):
    @extend_schema(responses={200: RESULTS})
    def get(self, request: Request, slug: str) -> Response:
        """Its progress and results. Every pair is of the first level and then the second."""
        return answer(results_of(get_object_or_404(Series, slug=slug)))


class Cancel(VisitorView):
    @extend_schema(request=None, responses={200: RESULTS, 403: NOT_YOURS})
    def post(self, request: Request, slug: str) -> Response:
        """Stop a series. The matches that were finished stand."""
        return answer(results_of(visitors.cancel(request, slug)))


class Hurry(VisitorView):
    @extend_schema(request=None, responses={200: RESULTS, 403: NOT_YOURS})
    def post(self, request: Request, slug: str) -> Response:
        """Play the rest of a live match at full speed."""
        return answer(results_of(visitors.hurry(request, slug)))


class OneMatch(VisitorView):
    @extend_schema(parameters=[SinceSerializer], responses={200: described(Watched)})
    def get(self, request: Request, slug: str) -> Response:
        """A match as it stands. While it is played at full speed, `moves` is empty."""
        asked = SinceSerializer.read(request.query_params)
        limits.per_visitor("6000/minute", "calls on computers’ matches", request)
        bout = visitors.bout_of(slug)
        since = asked.validated_data.get("since") if bout.series.live or bout.ended else None
        update = scene.update(bout.game, since, yours=())
        shown = {field.name: getattr(update, field.name) for field in fields(update)}
        series = bout.series
        return answer(Watched(**shown, series=series.slug, live=series.live, stopped=bout.stopped))


urlpatterns = [
    path("arena/series/", AllSeries.as_view(), name="api-arena-all-series"),
    path("arena/series/<slug:slug>/", OneSeries.as_view(), name="api-arena-series"),
    path("arena/series/<slug:slug>/cancel/", Cancel.as_view(), name="api-arena-cancel"),
    path("arena/series/<slug:slug>/hurry/", Hurry.as_view(), name="api-arena-hurry"),
    path("arena/matches/<slug:slug>/", OneMatch.as_view(), name="api-arena-match"),
]
