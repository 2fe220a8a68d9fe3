"""A game between two people. Anyone may read it."""

from collections.abc import Callable

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiResponse, extend_schema, extend_schema_view
from rest_framework import status
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.matches.log import StaleError
from scoring.matches.models import Match
from scoring.players.accounts.identity import current_identity
from scoring.players.models import Identity
from scoring.web import limits
from scoring.web.serializers import described
from simulator.games.api import REFUSED, MoveSerializer, SinceSerializer, VisitorView, answer
from simulator.online.play import actions, payloads
from simulator.online.play.duels import find_duel
from simulator.online.play.payloads import GameInPlay, games_of

UPDATE = described(payloads.OnlineUpdate)
ANSWERS = {
    200: UPDATE,
    400: REFUSED,
    403: OpenApiResponse(description="The caller has no seat in this game, or no CSRF token."),
}


def seated(request: Request, slug: str) -> tuple[Match, Identity]:
    duel, identity = find_duel(slug), current_identity(request)
    if identity is None or duel.side_of(identity) is None:
        raise PermissionDenied(_("You are only watching this game."))
    count_call(identity)
    return duel.match, identity


def count_call(player: Identity) -> None:
    limits.check("300/minute", "calls on an online game", str(player.pk))


def count_look(request: Request, slug: str) -> None:
    """A crowd that watches from the same address must not cost a player the game."""
    try:
        limits.per_visitor("12000/minute", "looks at online play", request)
    except limits.TooManyError:
        viewer = current_identity(request)
        if viewer is None or find_duel(slug).side_of(viewer) is None:
            raise
        count_call(viewer)


def act(request: Request, slug: str, change: Callable[[Match, Identity], None]) -> Response:
    match, identity = seated(request, slug)
    change(match, identity)
    return answer(payloads.update(find_duel(slug), identity, since=match.seq))


class DuelsView(VisitorView):
    @extend_schema(operation_id="online_games_list", responses={200: described(list[GameInPlay])})
    def get(self, request: Request) -> Response:
        """The visitor's games in play."""
        return answer(games_of(current_identity(request)))


class DuelView(VisitorView):
    @extend_schema(parameters=[SinceSerializer], responses={200: UPDATE})
    def get(self, request: Request, slug: str) -> Response:
        """A game as it stands."""
        count_look(request, slug)
        asked = SinceSerializer.read(request.query_params)
        viewer, since = current_identity(request), asked.validated_data.get("since")
        return answer(payloads.update(actions.look_at(slug, viewer), viewer, since))


class DuelMovesView(VisitorView):
    @extend_schema(
        request=MoveSerializer,
        responses=ANSWERS | {409: OpenApiResponse(description="That `seq` is not the next.")},
    )
    def post(self, request: Request, slug: str) -> Response:
        """Make a move. The answer's `moves` start with it, also when it is sent again.

        The server sets up each new board, so `next_board` is refused.
        """
        match, identity = seated(request, slug)
        move = MoveSerializer.read(request.data)
        uuid = move.validated_data["id"]
        try:
            actions.move(match, identity, uuid, move.validated_data["seq"], move.build())
        except StaleError:
            message = _("The game had moved on, so that move was not made.")
            return Response({"seq": [message]}, status.HTTP_409_CONFLICT)
        made = match.events.values_list("seq", flat=True).get(uuid=uuid)
        return answer(payloads.update(find_duel(slug), identity, since=made - 1))


action_schema = extend_schema(request=None, responses=ANSWERS)


@extend_schema_view(post=action_schema)
class Resign(VisitorView):
    def post(self, request: Request, slug: str) -> Response:
        """Resign, whoever's turn it is."""
        return act(request, slug, actions.resign)


@extend_schema_view(post=action_schema)
class Abort(VisitorView):
    def post(self, request: Request, slug: str) -> Response:
        """End the game with no result, unless it `counts`."""
        return act(request, slug, actions.abort)


@extend_schema_view(post=action_schema)
class CallOpponent(VisitorView):
    def post(self, request: Request, slug: str) -> Response:
        """With no clock, once `may_call_in_ms` is 0: the opponent has a minute to move or lose."""
        return act(request, slug, actions.call)


@extend_schema_view(post=action_schema, delete=action_schema)
class Rematch(VisitorView):
    def post(self, request: Request, slug: str) -> Response:
        """Offer a rematch, or accept one. `rematch` is then the new game.

        An offer lapses when its maker has not read the game for 15 seconds.
        """
        return act(request, slug, actions.offer_rematch)

    def delete(self, request: Request, slug: str) -> Response:
        """Take the offer back, or decline it."""
        return act(request, slug, actions.decline_rematch)


urlpatterns = [
    path("online/games/", DuelsView.as_view(), name="api-online-games"),
    path("online/games/<slug:slug>/", DuelView.as_view()),
    path("online/games/<slug:slug>/moves/", DuelMovesView.as_view()),
    path("online/games/<slug:slug>/resign/", Resign.as_view()),
    path("online/games/<slug:slug>/abort/", Abort.as_view()),
    path("online/games/<slug:slug>/call/", CallOpponent.as_view()),
    path("online/games/<slug:slug>/rematch/", Rematch.as_view()),
]
