"""Matches between computers. A series belongs to a session, so a write needs its CSRF token."""

from dataclasses import dataclass, fields
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.rulings.serializers import Count, Flag, OneOf
from scoring.web import limits
from scoring.web.serializers import StrictSerializer, described
from simulator.ai import Level
from simulator.arena import access
from simulator.arena.models import Series
from simulator.arena.payloads import SeriesResults, results_of
from simulator.arena.runner import MOST_BOARDS, MOST_MATCHES, SeriesTerms
from simulator.games import payloads
from simulator.games.api import REFUSED, SinceSerializer, VisitorView, answer
from simulator.games.models import RULES

USUAL_BOARDS = 4
RESULTS = described(SeriesResults)
NOT_YOURS = OpenApiResponse(description="Somebody else's series, or no CSRF token.")
BUSY = OpenApiResponse(description="Too many are in play: the visitor's own, or in all.")


class NewSeriesSerializer(StrictSerializer):
    first = OneOf(Level, help_text="It sits at the bottom and breaks in the odd matches.")
    second = OneOf(Level)
    rules = OneOf(RULES, default="classic")
    matches = Count(1, MOST_MATCHES, default=1)
    boards = Count(1, MOST_BOARDS, help_text=f"In a `casual` match; {USUAL_BOARDS} by default.")
    live = Flag(help_text="Play at a pace to watch. Only for a single match, and its default.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "boards" in attrs and attrs["rules"] != "casual":
            message = _("Only a casual match has a set number of boards.")
            raise serializers.ValidationError({"boards": message})
        if attrs.get("live") and attrs["matches"] > 1:
            raise serializers.ValidationError({"live": _("Only a single match is played live.")})
        return attrs

    def build(self) -> SeriesTerms:
        data = self.validated_data
        boards = USUAL_BOARDS if data["rules"] == "casual" else None
        return SeriesTerms(**{"boards": boards, "live": data["matches"] == 1} | data)


@dataclass(frozen=True, slots=True)
class Recent:
    results: list[SeriesResults]


@dataclass(frozen=True, slots=True)
class Watched(payloads.Update):
    #: The `id` of its series.
    series: str
    live: bool
    #: It was cancelled or went on too long, and no more moves will come.
    stopped: bool


class AllSeries(VisitorView):
    @extend_schema(operation_id="arena_series_list", responses={200: described(Recent)})
    def get(self, request: Request) -> Response:
        """The visitor's latest series and single matches."""
        return answer(Recent([results_of(series) for series in access.recent(request)]))

    @extend_schema(request=NewSeriesSerializer, responses={201: RESULTS, 400: REFUSED, 429: BUSY})
    def post(self, request: Request) -> Response:
        """Start a match between two levels, or a series of them."""
        new = NewSeriesSerializer.read(request.data)
        try:
            series = access.start(request, new.build())
        except limits.BusyError as busy:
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
        return answer(results_of(access.cancel(request, slug)))


class Hurry(VisitorView):
    @extend_schema(request=None, responses={200: RESULTS, 403: NOT_YOURS})
    def post(self, request: Request, slug: str) -> Response:
        """Play the rest of a live match at full speed."""
        return answer(results_of(access.hurry(request, slug)))


class BoutView(VisitorView):
    @extend_schema(parameters=[SinceSerializer], responses={200: described(Watched)})
    def get(self, request: Request, slug: str) -> Response:
        """A match as it stands. While it is played at full speed, `moves` is empty."""
        asked = SinceSerializer.read(request.query_params)
        limits.per_visitor("6000/minute", "calls on computers’ matches", request)
        bout = access.bout_of(slug)
        since = asked.validated_data.get("since") if bout.series.live or bout.ended else None
        update = payloads.update(bout.game, since, yours=())
        shown = {field.name: getattr(update, field.name) for field in fields(update)}
        series = bout.series
        return answer(Watched(**shown, series=series.slug, live=series.live, stopped=bout.stopped))


urlpatterns = [
    path("arena/series/", AllSeries.as_view(), name="api-arena-all-series"),
    path("arena/series/<slug:slug>/", OneSeries.as_view(), name="api-arena-series"),
    path("arena/series/<slug:slug>/cancel/", Cancel.as_view(), name="api-arena-cancel"),
    path("arena/series/<slug:slug>/hurry/", Hurry.as_view(), name="api-arena-hurry"),
    path("arena/matches/<slug:slug>/", BoutView.as_view(), name="api-arena-match"),
]
