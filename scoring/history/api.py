"""The list, profiles and head to head in the REST API. Anyone may read them."""

from dataclasses import dataclass
from urllib.parse import urlencode

import msgspec
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.history import profiles, slams
from scoring.history.listings import search
from scoring.history.listings.lines import ListingLine, lines
from scoring.history.listings.search import Filter, FilterSerializer
from scoring.players.accounts.identity import current_identity
from scoring.players.merges import kept_or_404
from scoring.tournaments.api.views import ReadView
from scoring.web import languages
from scoring.web.serializers import described


class HistoryQuery(FilterSerializer):
    limit = serializers.IntegerField(default=50, min_value=1, max_value=200)


@dataclass(frozen=True, slots=True)
class HistoryPage:
    next: str | None
    previous: str | None
    results: list[ListingLine]


class HistoryView(ReadView):
    @extend_schema(parameters=[HistoryQuery], responses={200: described(HistoryPage)})
    def get(self, request: Request) -> Response:
        """Matches of every kind, the newest first. Private ones are listed only under `mine`."""
        given = {name: value for name, value in request.query_params.items() if value}
        reader = HistoryQuery.read(given)
        size = reader.validated_data.pop("limit")
        page = search.page(Filter(**reader.validated_data, visitor=current_identity(request)), size)
        same = {name: value for name, value in given.items() if name not in ("before", "after")}

        def turn(name: str, key: int | None) -> str | None:
            query = urlencode(sorted({**same, name: key}.items()))
            return None if key is None else request.build_absolute_uri(f"?{query}")

        with languages.unread():
            listed = lines(page.ids)
        answer = HistoryPage(turn("before", page.older), turn("after", page.newer), listed)
        return Response(msgspec.to_builtins(answer))


class SlamsView(ReadView):
    @extend_schema(
        parameters=[slams.SlamFilterSerializer], responses={200: described(slams.SlamList)}
    )
    def get(self, request: Request) -> Response:
        """Slams on real boards: their totals, and the latest matches that had one."""
        given = {name: value for name, value in request.query_params.items() if value}
        asked = slams.SlamFilterSerializer.read(given).validated_data
        with languages.unread():
            return Response(msgspec.to_builtins(slams.slam_list(asked)))


class ProfileView(ReadView):
    @extend_schema(responses={200: described(profiles.Profile)})
    def get(self, request: Request, player: int) -> Response:
        """A player’s record, form, rating, places, usual opponents and stroke figures."""
        kept = kept_or_404(player)
        with languages.unread():
            return Response(msgspec.to_builtins(profiles.profile(kept)))


class HeadToHeadView(ReadView):
    @extend_schema(responses={200: described(profiles.HeadToHead)})
    def get(self, request: Request, player: int, opponent: int) -> Response:
        """Two players’ matches against each other, in singles or doubles."""
        both = kept_or_404(player), kept_or_404(opponent)
        with languages.unread():
            return Response(msgspec.to_builtins(profiles.head_to_head(*both)))


urlpatterns = [
    path("history/", HistoryView.as_view()),
    path("slams/", SlamsView.as_view()),
    path("players/<int:player>/", ProfileView.as_view()),
    path("players/<int:player>/against/<int:opponent>/", HeadToHeadView.as_view()),
]
