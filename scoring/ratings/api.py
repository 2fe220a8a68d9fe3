"""Leaderboards and rated games in the REST API. Anyone may read them."""

from dataclasses import dataclass
from typing import Any

import msgspec
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.glicko import Rating
from scoring.players.accounts.identity import current_identity
from scoring.players.api import ClubPages
from scoring.players.models import Club
from scoring.ratings import payloads
from scoring.ratings.models import Pool, Standing
from scoring.tournaments.api.views import PAGING, ReadView
from scoring.web.serializers import Page, described


@dataclass(frozen=True, slots=True)
class LeadersPage(Page[payloads.Leader]):
    """`you` is the caller’s own line. `updating` says that results are yet to be counted."""

    you: payloads.Leader | None
    updating: bool
    example: bool


@dataclass(frozen=True, slots=True)
class RatedGamesPage(Page[payloads.RatedGame]):
    name: str
    pool: Pool
    rating: Rating


def _page(request: Request, rows: Any) -> tuple[list[Any], tuple[int, str | None, str | None]]:
    pages = ClubPages()
    found: list[Any] = pages.paginate_queryset(rows, request) or []
    return found, (pages.count or 0, pages.get_next_link(), pages.get_previous_link())


def _leaders(request: Request, club: Club | None) -> Response:
    board = payloads.Leaderboard(club)
    found, place = _page(request, board)
    you = board.own(current_identity(request))
    answer = LeadersPage(*place, found, you, board.updating, bool(club and club.example))
    return Response(msgspec.to_builtins(answer))


class OnlineLeaders(ReadView):
    @extend_schema(parameters=PAGING, responses={200: described(LeadersPage)})
    def get(self, request: Request) -> Response:
        """Online ratings, best first. Provisional ones come last, and have no `rank`."""
        return _leaders(request, None)


class ClubLeaders(ReadView):
    @extend_schema(parameters=PAGING, responses={200: described(LeadersPage)})
    def get(self, request: Request, slug: str) -> Response:
        """A club’s real-board ratings, from its own tournaments."""
        return _leaders(request, get_object_or_404(Club, slug=slug))


class PlayerGames(ReadView):
    @extend_schema(parameters=PAGING, responses={200: described(RatedGamesPage)})
    def get(self, request: Request, player: int) -> Response:
        """The rating of a player who has one, and their rated games, the latest first."""
        standings = Standing.objects.select_related("player")
        standing = standings.filter(player__pk=player).first() or get_object_or_404(
            standings, player__merged_records__pk=player
        )
        found, place = _page(request, payloads.rated_games(standing.pk))
        games = [payloads.RatedGame.of(change) for change in found]
        about = standing.player.name, Pool(standing.pool), standing.rating
        return Response(msgspec.to_builtins(RatedGamesPage(*place, games, *about)))


urlpatterns = [
    path("ratings/online/", OnlineLeaders.as_view()),
    path("ratings/clubs/<slug:slug>/", ClubLeaders.as_view()),
    path("ratings/players/<int:player>/", PlayerGames.as_view()),
]
