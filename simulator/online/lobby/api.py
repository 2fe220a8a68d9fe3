"""Finding an opponent through the API. The lobby's forms are read by the same serializers."""

from django.urls import path
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.matches.serializers import PlayerName
from scoring.players.accounts.identity import current_identity
from scoring.players.models import Identity
from scoring.rulings.serializers import Count, Flag, OneOf
from scoring.web import limits
from scoring.web.serializers import StrictSerializer, described
from simulator.games.api import REFUSED, VisitorView, answer
from simulator.games.models import RULES
from simulator.online.lobby import invites, quick
from simulator.online.models import Clock
from simulator.online.play import duels, payloads
from simulator.online.play.api import UPDATE
from simulator.online.terms import FULL_MATCH, Terms

INVITATION = described(invites.InviteOut)
SEARCH = described(quick.Search)
TAKEN = OpenApiResponse(description="Somebody has accepted it already.")


class ArrivalSerializer(StrictSerializer):
    name = PlayerName(default="", allow_blank=True, help_text="A guest's name from now on.")


class NewInviteSerializer(ArrivalSerializer):
    """By default: classic, a full match, 10+0, rated."""

    rules = OneOf(RULES, required=False)
    boards = Count(1, FULL_MATCH, help_text="The leader after this many boards wins.")
    clock = OneOf(Clock.values, required=False)
    rated = Flag()

    def build(self) -> Terms:
        return Terms(**{key: value for key, value in self.validated_data.items() if key != "name"})


class CodeSerializer(StrictSerializer):
    code = serializers.CharField(max_length=40, help_text="In any case, with or without spaces.")


def arrive(request: Request) -> Identity:
    return invites.arrive(request, ArrivalSerializer.read(request.data).validated_data["name"])


class InviteView(VisitorView):
    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, invites.TakenError):
            return Response({exc.field: [exc.message]}, status.HTTP_409_CONFLICT)
        return super().handle_exception(exc)


class Invites(InviteView):
    @extend_schema(request=NewInviteSerializer, responses={201: INVITATION, 400: REFUSED})
    def post(self, request: Request) -> Response:
        """Invite somebody. The invitation lasts a day."""
        new = NewInviteSerializer.read(request.data)
        invite = invites.send(request, new.build(), new.validated_data["name"])
        return answer(invites.InviteOut.of(request, invite), status.HTTP_201_CREATED)


class OneInvite(InviteView):
    @extend_schema(responses={200: INVITATION})
    def get(self, request: Request, slug: str) -> Response:
        """An invitation. `game` is set once it has been accepted."""
        limits.per_visitor("12000/minute", "looks at online play", request)
        return answer(invites.InviteOut.of(request, invites.find_invite(slug)))

    @extend_schema(responses={204: None, 409: TAKEN})
    def delete(self, request: Request, slug: str) -> Response:
        """Withdraw one's own invitation."""
        invites.withdraw_own(request, invites.find_invite(slug))
        return Response(status=status.HTTP_204_NO_CONTENT)


class Accept(InviteView):
    @extend_schema(request=ArrivalSerializer, responses={200: UPDATE, 400: REFUSED, 409: TAKEN})
    def post(self, request: Request, slug: str) -> Response:
        """Accept an invitation, which starts the game."""
        invite, guest = invites.find_invite(slug), arrive(request)
        duel = duels.find_duel(invites.accept(invite, guest).match.slug)
        return answer(payloads.update(duel, guest))


class Codes(VisitorView):
    @extend_schema(
        request=CodeSerializer,
        responses={
            200: INVITATION,
            400: REFUSED,
            429: OpenApiResponse(description="Too many wrong codes."),
        },
    )
    def post(self, request: Request) -> Response:
        """Find an invitation by its code."""
        invite = invites.look_up_code(
            request, CodeSerializer.read(request.data).validated_data["code"]
        )
        return answer(invites.InviteOut.of(request, invite))


class Quick(VisitorView):
    @extend_schema(request=ArrivalSerializer, responses={200: SEARCH, 400: REFUSED})
    def post(self, request: Request) -> Response:
        """Wait for a quick match. Ask again every second or two until there is a `game`."""
        if known := current_identity(request):
            limits.check("300/minute", "quick match", str(known.pk))
        return answer(quick.seek(arrive(request)))

    @extend_schema(responses={200: SEARCH})
    def delete(self, request: Request) -> Response:
        """Stop waiting. There is a `game` if it was too late."""
        identity = current_identity(request)
        return answer(quick.leave(identity) if identity else quick.Search(None))


urlpatterns = [
    path("online/invites/", Invites.as_view()),
    path("online/invites/<slug:slug>/", OneInvite.as_view(), name="api-online-invite"),
    path("online/invites/<slug:slug>/accept/", Accept.as_view()),
    path("online/codes/", Codes.as_view()),
    path("online/quick/", Quick.as_view(), name="api-online-quick"),
]
