"""Matches in the REST API. Writing to one takes the umpire's key, as a bearer token."""

from dataclasses import replace
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiResponse, PolymorphicProxySerializer, extend_schema
from rest_framework import exceptions, serializers, status
from rest_framework.authentication import BaseAuthentication
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring import laws
from scoring.draws import Outcome
from scoring.laws.match import Award, Stage, Standing
from scoring.matches import access, log
from scoring.matches.models import LABEL_LENGTH, TITLE_LENGTH, Event, Match
from scoring.matches.serializers import TYPES, EnvelopeSerializer, PlayerName, read_event, side
from scoring.matches.setup import Setup, start_match
from scoring.rulings.serializers import ListOf, OneOf, OptionsSerializer, PositionSerializer
from scoring.web.addresses import public_url
from scoring.web.serializers import StrictSerializer

REFUSED = OpenApiResponse(description="Impossible or malformed: messages by field.")


def heading(length: int) -> serializers.CharField:
    return serializers.CharField(max_length=length, required=False, allow_blank=True)


class NewMatchSerializer(StrictSerializer):
    sides = ListOf(
        child=ListOf(child=PlayerName(), min_length=1, most=2),
        min_length=2,
        most=2,
        required=True,
        help_text="Each side's players. In doubles, the first of a side plays first for it.",
    )
    first_break = side(help_text="The side that breaks first; 0 by default.")
    toss_winner = side(allow_null=True)
    preset = OneOf(laws.PRESETS, required=False)
    options = OptionsSerializer(required=False, help_text="Changes to the preset.")
    title = heading(TITLE_LENGTH)
    number = heading(LABEL_LENGTH)
    round = heading(LABEL_LENGTH)
    umpire = PlayerName(required=False, allow_blank=True)

    def build(self) -> Setup:
        data = dict(self.validated_data)
        options = replace(laws.PRESETS[data.pop("preset", "icf")], **data.pop("options", {}))
        return Setup(options=options, **data)


def pair(**kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), **kwargs)


class PlayedBoardSerializer(serializers.Serializer[Any]):
    breaker = serializers.IntegerField(allow_null=True, help_text="A seat.")
    winner = serializers.IntegerField(source="result.winner")
    men = serializers.IntegerField(source="result.men")
    queen = serializers.IntegerField(source="result.queen", allow_null=True)
    award = OneOf(Award, source="result.award", allow_null=True)
    slam = serializers.BooleanField(source="result.slam")
    scattered = serializers.BooleanField(source="result.scattered")
    queen_pending = serializers.BooleanField(source="result.queen_pending")
    demanded = serializers.IntegerField()
    points = serializers.IntegerField()
    standing = OneOf(Standing)


class PlayedGameSerializer(serializers.Serializer[Any]):
    score = pair()
    over = serializers.BooleanField()
    winner = serializers.IntegerField(allow_null=True)
    shoot_out = serializers.IntegerField(allow_null=True, help_text="Who won it, if there was one.")
    void = serializers.BooleanField()
    boards = PlayedBoardSerializer(many=True)


class PlaySerializer(serializers.Serializer[Any]):
    breaker = serializers.IntegerField(help_text="A seat. The breaker's side plays white.")
    turns = serializers.IntegerField(help_text="The mover sits this many seats on from there.")
    position = PositionSerializer()
    on_demand = serializers.IntegerField()


class Link(serializers.URLField):
    def to_representation(self, value: str) -> str:
        return public_url(self.context["request"], value)


class LoggedMatchSerializer(serializers.ModelSerializer[Match]):
    """A match as its log has it."""

    id = serializers.CharField(source="slug")
    url = Link(source="get_absolute_url")
    round = serializers.CharField(
        source="written_round", max_length=LABEL_LENGTH, required=False, allow_blank=True
    )
    sides = serializers.ListField(child=serializers.ListField(child=serializers.CharField()))
    seats = serializers.ListField(
        child=serializers.CharField(), source="names", help_text="In the order of play."
    )
    first_break = serializers.IntegerField(source="state.first_break")
    options = OptionsSerializer(source="state.options")
    games = serializers.ListField(child=pair(), help_text="Scores, with the game in play.")
    stage = OneOf(Stage, source="state.stage", help_text="What the match is waiting for.")
    play = PlaySerializer(source="state.play", allow_null=True, help_text="The board in play.")
    card = PlayedGameSerializer(source="state.games", many=True)

    class Meta:
        model = Match
        fields = (
            *("id", "url", "title", "number", "round", "umpire", "created_at"),
            *("sides", "seats", "toss_winner", "first_break", "options"),
            *("seq", "status", "stage", "games", "winner", "play", "card"),
        )


class MatchSerializer(LoggedMatchSerializer):
    """`winner` and `games` are what counts, and `card` is what the umpire recorded."""

    overruled = OneOf(
        Outcome,
        read_only=True,
        allow_null=True,
        help_text="How it ended, if a tournament's desk entered another result than the card's.",
    )

    class Meta(LoggedMatchSerializer.Meta):
        fields = (*LoggedMatchSerializer.Meta.fields, "overruled")  # type: ignore[assignment]

    def to_representation(self, match: Match) -> dict[str, Any]:
        data = super().to_representation(match)
        if desk := match.desk_result:
            data |= {"winner": desk.winner, "games": desk.games, "overruled": desk.outcome.value}
        return data


class StartedMatchSerializer(LoggedMatchSerializer):
    key = serializers.CharField(help_text="The umpire's secret. It is given only here.")
    umpire_url = Link(help_text="Opens the console for whoever holds it.")

    class Meta(LoggedMatchSerializer.Meta):
        fields = (*LoggedMatchSerializer.Meta.fields, "key", "umpire_url")  # type: ignore[assignment]


class CallSerializer(serializers.Serializer[laws.Call]):
    happened = serializers.CharField()
    text = serializers.CharField(help_text="What to do, and why.")
    laws = serializers.ListField(child=serializers.CharField())
    readings = serializers.ListField(child=serializers.CharField())


class LoggedEventSerializer(serializers.ModelSerializer[Event]):
    id = serializers.UUIDField(source="uuid")
    author = serializers.CharField(source="author_name")
    ruling = CallSerializer(source="call")

    class Meta:
        model = Event
        fields = (
            *("id", "seq", "type", "data", "ruling"),
            *("game", "board", "author", "at", "undone_by"),
        )


class RecordedEventSerializer(LoggedEventSerializer):
    match = LoggedMatchSerializer(help_text="As it stands now.")

    class Meta(LoggedEventSerializer.Meta):
        fields = (*LoggedEventSerializer.Meta.fields, "match")  # type: ignore[assignment]


class ConflictSerializer(serializers.Serializer[None]):
    seq = serializers.ListField(child=serializers.CharField())
    last_seq = serializers.IntegerField()


#: For the schema: each type of event with its envelope.
NEW_EVENT = PolymorphicProxySerializer(
    "NewEvent",
    {
        name: type(
            f"New{name.title().replace('_', '')}EventSerializer",
            (fields, EnvelopeSerializer),
            {"__doc__": fields.__doc__, "type": OneOf([name])},
        )
        for name, fields in TYPES.items()
    },
    resource_type_field_name="type",
)


class BearerKey(BaseAuthentication):
    """Puts the key in `request.auth`. It stands for no user: only for the match that it opens."""

    def authenticate(self, request: Request) -> tuple[None, str] | None:
        scheme, _space, key = request.headers.get("Authorization", "").partition(" ")
        return (None, key.strip()) if scheme.lower() == "bearer" else None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerKeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerKey
    name = "umpireKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def require_key(request: Request, match: Match) -> None:
    if not request.auth:
        raise exceptions.NotAuthenticated(_("Send the umpire’s key: Authorization: Bearer KEY."))
    if not access.opens(match, str(request.auth)):
        raise exceptions.PermissionDenied(_("That is not this match’s umpire key."))


class MatchesView(APIView):
    @extend_schema(
        request=NewMatchSerializer,
        responses={201: StartedMatchSerializer, 400: REFUSED},
    )
    def post(self, request: Request) -> Response:
        """Start a match. It needs no login; keep the `key`, which is needed to write to it."""
        new = NewMatchSerializer.read(request.data)
        setup = new.build()
        access.limit_new_match(request)
        match = start_match(setup, owner=None)
        started = StartedMatchSerializer(match, context={"request": request})
        return Response(started.data, status.HTTP_201_CREATED)


class MatchView(APIView):
    @extend_schema(responses=MatchSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A match as it stands."""
        match = get_object_or_404(Match.umpired, slug=slug)
        return Response(MatchSerializer(match, context={"request": request}).data)


class EventPages(LimitOffsetPagination):
    default_limit = max_limit = 500


class EventsView(APIView):
    authentication_classes = [BearerKey]
    pagination_class = EventPages

    @extend_schema(responses=LoggedEventSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The match's log, oldest first, with the ruling that each event was given."""
        pages = EventPages()
        events = pages.paginate_queryset(
            get_object_or_404(Match.umpired, slug=slug).events.with_authors(), request
        )
        return pages.get_paginated_response(LoggedEventSerializer(events, many=True).data)

    @extend_schema(
        request=NEW_EVENT,
        auth=[{"umpireKey": []}],  # type: ignore[list-item]
        responses={
            201: RecordedEventSerializer,
            200: OpenApiResponse(RecordedEventSerializer, "That `id` was recorded."),
            400: REFUSED,
            401: OpenApiResponse(description="No key."),
            403: OpenApiResponse(description="Not this match's key."),
            409: OpenApiResponse(ConflictSerializer, "That `seq` is not the next."),
        },
    )
    def post(self, request: Request, slug: str) -> Response:
        """Record an event, with `Authorization: Bearer KEY`."""
        match = get_object_or_404(Match.umpired, slug=slug)
        require_key(request, match)
        access.limit_new_event(match)
        try:
            recorded = log.record(match, read_event(request.data), log.Author("API"))
        except log.StaleError as stale:
            message = _("The next event is number {seq}.").format(seq=stale.last + 1)
            return Response({"seq": [message], "last_seq": stale.last}, status.HTTP_409_CONFLICT)
        return Response(
            RecordedEventSerializer(recorded.event, context={"request": request}).data,
            status.HTTP_200_OK if recorded.repeat else status.HTTP_201_CREATED,
        )


urlpatterns = [
    path("matches/", MatchesView.as_view(), name="api-matches"),
    path("matches/<slug:slug>/", MatchView.as_view(), name="api-match"),
    path("matches/<slug:slug>/events/", EventsView.as_view(), name="api-match-events"),
]
