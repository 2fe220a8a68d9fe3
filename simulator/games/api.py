"""Games on the simulated board. They belong to a session, so a write needs its CSRF token."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import F, QuerySet
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.authentication import SessionScheme
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers, status
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import NotFound, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.laws import ImpossibleEventError
from scoring.laws.options import ON_SCREEN
from scoring.matches.access import owns
from scoring.matches.log import StaleError
from scoring.matches.serializers import Id, PlayerName
from scoring.players.accounts.identity import current_identity, ensure_identity
from scoring.rulings.serializers import Flag, ListOf, OneOf
from scoring.web import limits
from scoring.web.prepared import EVERY_COLUMN, Prepared
from scoring.web.serializers import InputSerializer, StrictSerializer, described
from simulator import ai, physics
from simulator.ai import Level
from simulator.games import gameplay, payloads, readiness, shot_words, tasks
from simulator.games.gameplay import MODES, Choice
from simulator.games.models import Game
from simulator.games.moves import Move, NextBoard, PlaceMan, WaiveDues
from simulator.games.simulations import Number, SimulatedStrikeSerializer
from simulator.physics import Strike

UPDATE = described(payloads.Update)
REFUSED = OpenApiResponse(description="Illegal or malformed: messages by field.")
NOT_YOURS = OpenApiResponse(description="Somebody else's game, or no CSRF token.")


class NewGameSerializer(StrictSerializer):
    mode = OneOf(MODES, required=False)
    level = OneOf(Level, required=False)
    rules = OneOf(ON_SCREEN, required=False)
    names = ListOf(child=PlayerName(allow_blank=True), most=2)
    resume = Flag(help_text="Give the latest game in this mode instead, if there is one.")

    def build(self) -> Choice:
        return Choice(**{k: value for k, value in self.validated_data.items() if k != "resume"})


class NamesSerializer(StrictSerializer):
    names = ListOf(child=PlayerName(allow_blank=True), most=2, required=True)


class SpotSerializer(StrictSerializer):
    x = Number()
    y = Number()


class MoveSerializer(StrictSerializer):
    """One of `strike`, `place`, `waive` and `next_board`."""

    id = Id(help_text="Made by the client. The same id is the same move.")
    seq = serializers.IntegerField(help_text="The game's last `seq` plus one.")
    strike = SimulatedStrikeSerializer(
        required=False, help_text="As if the striker sat at the bottom."
    )
    place = SpotSerializer(required=False, help_text="A due man, in the board's frame.")
    waive = Flag()
    next_board = Flag(help_text="Once a board has been won, set up the next.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if sum(bool(attrs.get(name)) for name in ("strike", "place", "waive", "next_board")) != 1:
            message = _("Give exactly one of strike, place, waive and next_board.")
            raise serializers.ValidationError({"strike": message})
        return attrs

    def build(self) -> Move:
        data = self.validated_data
        if "strike" in data:
            return Strike(**data["strike"])
        if "place" in data:
            return PlaceMan(**data["place"])
        return WaiveDues() if data.get("waive") else NextBoard()


class SinceSerializer(InputSerializer):
    since = serializers.IntegerField(required=False, help_text="Also give the moves after this.")


read_schema = extend_schema(parameters=[SinceSerializer], responses={200: UPDATE, 403: NOT_YOURS})
move_schema = extend_schema(
    request=MoveSerializer,
    responses={
        200: UPDATE,
        400: REFUSED,
        403: NOT_YOURS,
        409: OpenApiResponse(description="That `seq` is not the next."),
    },
)


class Visitor(SessionAuthentication):
    """A guest has no account to log in to, and needs the CSRF check all the same."""

    def authenticate(self, request: Request) -> None:
        self.enforce_csrf(request)


class VisitorScheme(SessionScheme):  # type: ignore[no-untyped-call]
    target_class = Visitor  # type: ignore[assignment]


class VisitorView(APIView):
    authentication_classes = [Visitor]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        readiness.require()


def by_slug(games: QuerySet[Game]) -> Prepared[Game]:
    return Prepared(
        games.all, ["match__slug"], dict.fromkeys(["", "match", "match__owner"], EVERY_COLUMN)
    )


_played_here = by_slug(Game.objects.played_here().filter(match__kind__in=gameplay.MODES))


def own_game(request: Any, slug: str, among: Prepared[Game] = _played_here) -> Game:
    game = next(iter(among(slug)), None)
    if game is None:
        raise NotFound(_("There is no such game."))
    if not owns(request, game.match):
        raise PermissionDenied(_("This is somebody else’s game."))
    limits.check("600/minute", "calls on a game", slug)
    limits.per_visitor("6000/minute", "calls on games", request)
    return game


def answer(value: object, code: int = status.HTTP_200_OK) -> Response:
    return Response(msgspec.to_builtins(value), code, headers={"Cache-Control": "no-store"})


def count_new_game(request: Any) -> None:
    limits.per_visitor("1200/10 minutes", "games", request)


def read(request: Request, game: Game) -> Response:
    asked = SinceSerializer.read(request.query_params)
    return answer(payloads.update(game, asked.validated_data.get("since")))


def move(request: Request, game: Game, play: Callable[[Game, UUID, int, Move], Game]) -> Response:
    asked = MoveSerializer.read(request.data)
    uuid, seq = asked.validated_data["id"], asked.validated_data["seq"]
    try:
        game = play(game, uuid, seq, asked.build())
    except StaleError:
        message = _("The game has moved on, perhaps in another tab.")
        return Response({"seq": [message]}, status.HTTP_409_CONFLICT)
    tasks.prompt(game)
    made = game.match.events.only("match", "seq").get(uuid=uuid)
    return answer(payloads.update(game, since=made.seq - 1))


class GamesView(VisitorView):
    @extend_schema(request=NewGameSerializer, responses={200: UPDATE, 201: UPDATE, 400: REFUSED})
    def post(self, request: Request) -> Response:
        """Start a game, or resume one."""
        new = NewGameSerializer.read(request.data)
        count_new_game(request)
        choice, owner = new.build(), ensure_identity(request)
        if new.validated_data.get("resume") and (game := gameplay.latest(choice.mode, owner)):
            return answer(payloads.update(game))
        return answer(payloads.update(gameplay.start(choice, owner)), status.HTTP_201_CREATED)


class CurrentGames(VisitorView):
    @extend_schema(responses={200: described(list[payloads.Update])})
    def get(self, request: Request) -> Response:
        """The game that each mode would resume, on any of the visitor's devices."""
        owner = current_identity(request)
        games = [gameplay.latest(mode, owner) for mode in gameplay.MODES] if owner else []
        return answer([payloads.update(game) for game in games if game])


class GameView(VisitorView):
    @read_schema
    def get(self, request: Request, slug: str) -> Response:
        """A game as it stands."""
        return read(request, own_game(request, slug))

    @extend_schema(request=NamesSerializer, responses={200: UPDATE, 400: REFUSED, 403: NOT_YOURS})
    def patch(self, request: Request, slug: str) -> Response:
        """Correct the players' names."""
        game, asked = own_game(request, slug), NamesSerializer.read(request.data)
        return answer(payloads.update(gameplay.rename(game, asked.validated_data["names"])))


class MovesView(VisitorView):
    @move_schema
    def post(self, request: Request, slug: str) -> Response:
        """Make a move. The answer's `moves` start with it, also when it is sent again."""
        game = own_game(request, slug)
        play = gameplay.play_solo if game.solo else partial(gameplay.play, by=game.match.owner)
        return move(request, game, play)


class Finish(VisitorView):
    @extend_schema(request=None, responses={200: UPDATE, 400: REFUSED, 403: NOT_YOURS})
    def post(self, request: Request, slug: str) -> Response:
        """End a `casual` game. The higher total wins, with the board in play as it stands."""
        game = own_game(request, slug)
        return answer(payloads.update(gameplay.finish(game, game.match.owner)))


class Again(VisitorView):
    @extend_schema(request=None, responses={201: UPDATE, 400: REFUSED, 403: NOT_YOURS})
    def post(self, request: Request, slug: str) -> Response:
        """Start a new practice game from the position at which this one began."""
        game = own_game(request, slug)
        count_new_game(request)
        game = gameplay.practise_again(game, ensure_identity(request))
        return answer(payloads.update(game), status.HTTP_201_CREATED)


@dataclass(frozen=True, slots=True)
class Hint:
    strike: physics.Strike
    motion: physics.Motion
    explanation: shot_words.Explanation


class Hints(VisitorView):
    @extend_schema(request=None, responses={200: described(Hint), 400: REFUSED, 403: NOT_YOURS})
    def post(self, request: Request, slug: str) -> Response:
        """The best shot in a practice game, which then sets no personal best."""
        game = own_game(request, slug)
        if not game.solo or game.match.state.over:
            raise ImpossibleEventError("mode", _("Hints are for a practice board in play."))
        limits.per_visitor("120/minute", "hints", request)
        Game.objects.filter(pk=game.pk).update(hints=F("hints") + 1)
        coins = game.table.coins
        advice = ai.advise(coins, ai.Purpose(None, game.match.state.rules))
        said = shot_words.explain(coins, advice.strike, why=advice.why)
        return answer(Hint(advice.strike, physics.simulate(coins, advice.strike).motion, said))


class OwnRecord(VisitorView):
    @extend_schema(responses={200: described(payloads.VisitorRecord)})
    def get(self, request: Request) -> Response:
        """The visitor's wins and losses, and their best in practice."""
        return answer(payloads.record_of(current_identity(request)))


urlpatterns = [
    path("games/", GamesView.as_view(), name="api-games"),
    path("games/current/", CurrentGames.as_view()),
    path("games/<slug:slug>/", GameView.as_view(), name="api-game"),
    path("games/<slug:slug>/moves/", MovesView.as_view(), name="api-game-moves"),
    path("games/<slug:slug>/finish/", Finish.as_view()),
    path("games/<slug:slug>/again/", Again.as_view(), name="api-game-again"),
    path("games/<slug:slug>/hints/", Hints.as_view(), name="api-game-hints"),
    path("record/", OwnRecord.as_view(), name="api-record"),
]
