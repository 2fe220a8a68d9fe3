from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiResponse, extend_schema
from rest_framework import status
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.matches import log, quotas
from scoring.matches.api import serializers
from scoring.matches.api.keys import BearerKey, require_key
from scoring.matches.entries import read_entry
from scoring.matches.models import Match
from scoring.matches.setup import start_match

REFUSED = OpenApiResponse(description="Impossible or malformed: messages by field.")


class Matches(APIView):
    @extend_schema(
        request=serializers.NewMatchSerializer,
        responses={201: serializers.StartedMatchSerializer, 400: REFUSED},
    )
    def post(self, request: Request) -> Response:
        """Start a match. It needs no login; keep the `key`, which is needed to write to it."""
        new = serializers.NewMatchSerializer.read(request.data)
        setup = new.build()
        quotas.new_match(request)
        match = start_match(setup, owner=None)
        started = serializers.StartedMatchSerializer(match, context={"request": request})
        return Response(started.data, status.HTTP_201_CREATED)


class OneMatch(APIView):
    @extend_schema(responses=serializers.MatchSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """A match as it stands."""
        match = get_object_or_404(Match.umpired, slug=slug)
        return Response(serializers.MatchSerializer(match, context={"request": request}).data)


class EventPages(LimitOffsetPagination):
    default_limit = max_limit = 500


class Events(APIView):
    authentication_classes = [BearerKey]
    pagination_class = EventPages

    @extend_schema(responses=serializers.LoggedEventSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The match's log, oldest first, with the ruling that each event was given."""
        pages = EventPages()
        events = pages.paginate_queryset(
            get_object_or_404(Match.umpired, slug=slug).events.with_authors(), request
        )
        return pages.get_paginated_response(
            serializers.LoggedEventSerializer(events, many=True).data
        )

    @extend_schema(
        request=serializers.NEW_EVENT,
        auth=[{"umpireKey": []}],  # type: ignore[list-item]
        responses={
            201: serializers.RecordedEventSerializer,
            200: OpenApiResponse(serializers.RecordedEventSerializer, "That `id` was recorded."),
            400: REFUSED,
            401: OpenApiResponse(description="No key."),
            403: OpenApiResponse(description="Not this match's key."),
            409: OpenApiResponse(serializers.ConflictSerializer, "That `seq` is not the next."),
        },
    )
    def post(self, request: Request, slug: str) -> Response:
        """Record an event, with `Authorization: Bearer KEY`."""
        match = get_object_or_404(Match.umpired, slug=slug)
        require_key(request, match)
        quotas.new_entry(match)
        try:
            recorded = log.record(match, read_entry(request.data), log.Author("API"))
        except log.StaleError as stale:
            message = _("The next event is number {seq}.").format(seq=stale.last + 1)
            return Response({"seq": [message], "last_seq": stale.last}, status.HTTP_409_CONFLICT)
        return Response(
            serializers.RecordedEventSerializer(recorded.event, context={"request": request}).data,
            status.HTTP_200_OK if recorded.repeat else status.HTTP_201_CREATED,
        )
