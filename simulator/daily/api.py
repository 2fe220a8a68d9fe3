"""The daily challenge. An attempt is played as a game is, at addresses of its own."""

from dataclasses import dataclass
from datetime import date

from django.urls import path
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.matches.serializers import PlayerName
from scoring.players.accounts import personas
from scoring.players.accounts.identity import current_identity, ensure_identity
from scoring.web import limits
from scoring.web.serializers import InputSerializer, StrictSerializer, described
from simulator.daily import challenges, payloads
from simulator.games import api as games
from simulator.games.api import REFUSED, UPDATE, VisitorView, answer
from simulator.games.models import Game
from simulator.games.payloads import update

NO_BOARD = OpenApiResponse(description="No board for that day, or the day has not come.")
NOT_CLOSED = OpenApiResponse(description="The board is still being played.")
DATE = OpenApiParameter("day", date, OpenApiParameter.PATH, description="In UTC.")


class NewAttemptSerializer(StrictSerializer):
    date = serializers.DateField(required=False, help_text="By default today, in UTC.")
    name = PlayerName(required=False, help_text="Names or renames a guest.")


class SliceSerializer(InputSerializer):
    offset = serializers.IntegerField(min_value=0, max_value=10**9, default=0)
    limit = serializers.IntegerField(min_value=1, max_value=500, default=100)


@dataclass(frozen=True, slots=True)
class DayLeaders:
    count: int
    results: list[payloads.LeaderRow]


@dataclass(frozen=True, slots=True)
class Archive:
    count: int
    results: list[payloads.PastDay]


def _slice(request: Request) -> slice:
    asked = SliceSerializer.read(request.query_params)
    offset, limit = asked.validated_data["offset"], asked.validated_data["limit"]
    return slice(offset, offset + limit)


_attempts = games.by_slug(Game.objects.filter(attempt__owner__isnull=False))


def _own_game(request: Request, slug: str) -> Game:
    return games.own_game(request, slug, _attempts)


class Today(VisitorView):
    @extend_schema(operation_id="daily_today", responses={200: described(payloads.Day)})
    def get(self, request: Request) -> Response:
        """Today's board, with the visitor's attempt and streak."""
        return answer(payloads.day(request, challenges.of_day(), current_identity(request)))


class OneDay(VisitorView):
    @extend_schema(parameters=[DATE], responses={200: described(payloads.Day), 404: NO_BOARD})
    def get(self, request: Request, day: date) -> Response:
        """The board of today or of an earlier day."""
        return answer(payloads.day(request, challenges.of_day(day), current_identity(request)))


class PastDays(VisitorView):
    @extend_schema(parameters=[SliceSerializer], responses={200: described(Archive), 400: REFUSED})
    def get(self, request: Request) -> Response:
        """Earlier boards, the latest first."""
        past = challenges.past().defer("proof")
        days = payloads.past_days(past[_slice(request)], current_identity(request))
        return answer(Archive(past.count(), days))


class DayLeadersView(VisitorView):
    @extend_schema(
        parameters=[DATE, SliceSerializer],
        responses={200: described(DayLeaders), 400: REFUSED, 404: NO_BOARD},
    )
    def get(self, request: Request, day: date) -> Response:
        """Those who cleared the board, fewest strikes first."""
        ranked = payloads.leaderboard(challenges.of_day(day))
        rows = payloads.leader_rows(ranked[_slice(request)], current_identity(request))
        return answer(DayLeaders(ranked.count(), rows))


class BestSolution(VisitorView):
    @extend_schema(
        parameters=[DATE],
        responses={200: described(payloads.Solution), 400: NOT_CLOSED, 404: NO_BOARD},
    )
    def get(self, request: Request, day: date) -> Response:
        """The best of the players' attempts and the computer's, strike by strike."""
        limits.per_visitor("600/minute", "solutions", request)
        return answer(payloads.best_solution(challenges.of_day(day)))


class Practice(VisitorView):
    @extend_schema(
        request=None, parameters=[DATE], responses={201: UPDATE, 400: NOT_CLOSED, 404: NO_BOARD}
    )
    def post(self, request: Request, day: date) -> Response:
        """Start practice on a past board. It is played under /api/v1/games/."""
        challenge = challenges.of_day(day)
        games.count_new_game(request)
        game = challenges.practise(challenge, ensure_identity(request))
        return answer(update(game), status.HTTP_201_CREATED)


class Attempts(VisitorView):
    @extend_schema(
        request=NewAttemptSerializer,
        responses={200: UPDATE, 201: UPDATE, 400: REFUSED, 404: NO_BOARD},
    )
    def post(self, request: Request) -> Response:
        """Begin today's attempt, or go back to the one that the visitor has at that board."""
        new = NewAttemptSerializer.read(request.data)
        games.count_new_game(request)
        challenge = challenges.of_day(new.validated_data.get("date"))
        owner = ensure_identity(request)
        if name := new.validated_data.get("name"):
            personas.persona(owner, name)
        attempt, begun = challenges.begin_attempt(challenge, owner)
        code = status.HTTP_201_CREATED if begun else status.HTTP_200_OK
        return answer(update(attempt.game), code)


class OneAttempt(VisitorView):
    @games.read_schema
    def get(self, request: Request, slug: str) -> Response:
        """An attempt as it stands. Only its owner can see it."""
        return games.read(request, _own_game(request, slug))


class Strikes(VisitorView):
    @games.move_schema
    def post(self, request: Request, slug: str) -> Response:
        """Make a strike. The answer's `moves` start with it, also when it is sent again."""
        return games.move(request, _own_game(request, slug), challenges.play)


urlpatterns = [
    path("daily/", Today.as_view(), name="api-daily"),
    path("daily/archive/", PastDays.as_view(), name="api-daily-archive"),
    path("daily/attempts/", Attempts.as_view(), name="api-daily-attempts"),
    path("daily/attempts/<slug:slug>/", OneAttempt.as_view(), name="api-daily-attempt"),
    path("daily/attempts/<slug:slug>/moves/", Strikes.as_view(), name="api-daily-moves"),
    path("daily/<date:day>/", OneDay.as_view(), name="api-daily-day"),
    path("daily/<date:day>/leaderboard/", DayLeadersView.as_view(), name="api-daily-leaderboard"),
    path("daily/<date:day>/solution/", BestSolution.as_view(), name="api-daily-solution"),
    path("daily/<date:day>/practice/", Practice.as_view(), name="api-daily-practice"),
]
