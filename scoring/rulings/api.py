"""POST /api/v1/rulings/: a ruling on any position, with no login and nothing stored."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import OpenApiExample, OpenApiResponse, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring import laws
from scoring.rulings.serializers import (
    Answer,
    OneOf,
    PositionSerializer,
    QuestionSerializer,
    answer,
)


class ByColourSerializer(serializers.Serializer[Any]):
    white = serializers.IntegerField()
    black = serializers.IntegerField()


class BoardResultSerializer(serializers.Serializer[Any]):
    winner = OneOf(laws.Colour)
    points = ByColourSerializer()
    on_demand = serializers.IntegerField(help_text="Further points that the winner may demand.")


class AnswerSerializer(serializers.Serializer[Answer]):
    """What the Laws decide."""

    after = PositionSerializer(
        source="ruling.after", help_text="While the board goes on, this is the next `before`."
    )
    place = ByColourSerializer(source="ruling.place", help_text="Men for the outer circle.")
    centre = serializers.ListField(
        source="ruling.centre", child=OneOf(laws.Piece), help_text="For the centre, in order."
    )
    result = BoardResultSerializer(source="ruling.result", allow_null=True)
    void = serializers.BooleanField(source="ruling.void", help_text="The board is played again.")
    laws = serializers.ListField(source="ruling.laws", child=serializers.CharField())
    readings = serializers.ListField(
        source="call.readings",
        child=serializers.CharField(),
        help_text="What this project takes the Laws to mean, where they are silent.",
    )
    text = serializers.CharField(source="call.text", help_text="The ruling in an umpire's words.")


class RulingsView(APIView):
    authentication_classes = ()
    permission_classes = ()

    @extend_schema(
        summary="Rule on one event",
        request=QuestionSerializer,
        responses={
            200: AnswerSerializer,
            400: OpenApiResponse(dict, "Messages by field, nested as the request is."),
        },
        examples=[
            OpenApiExample(
                "Two own men and the striker",
                {
                    "before": {"men": {"white": 5, "black": 4}},
                    "event": {"type": "stroke", "white": 2, "striker": True},
                },
                request_only=True,
            )
        ],
    )
    def post(self, request: Request) -> Response:
        return Response(AnswerSerializer(answer(request.data)).data)


urlpatterns = [path("rulings/", RulingsView.as_view(), name="rulings")]
