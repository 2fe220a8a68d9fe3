"""Reading a tournament needs no login. Its organisers also get drafts and withdrawn draws."""

from dataclasses import asdict
from typing import Any

import msgspec
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import ValidationError
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from scoring.players.roles import ApiUser, may_organise
from scoring.tournaments.api import payloads
from scoring.tournaments.models import Draw, Tournament
from scoring.tournaments.programme import Programme
from scoring.web.serializers import InputSerializer, Page, described

PAGING = [OpenApiParameter("limit", int), OpenApiParameter("offset", int)]


class LongPages(LimitOffsetPagination):
    default_limit = max_limit = 1000


class RoundFilter(InputSerializer):
    round = serializers.IntegerField(required=False, help_text="A round’s `id`.")
    entry = serializers.IntegerField(required=False, help_text="An entry’s `id`.")


def results_of(kind: type[Any]) -> dict[int, dict[str, Any]]:
    results = {"type": "array", "items": described(kind)}
    return {200: {"type": "object", "properties": {"results": results}, "required": ["results"]}}


def results(rows: list[Any]) -> Response:
    return Response({"results": msgspec.to_builtins(rows)})


def read(slug: str) -> Programme:
    return Programme(
        get_object_or_404(Tournament.objects.select_related("club", "meet"), slug=slug)
    )


def draws_shown(request: Request, programme: Programme) -> list[Draw]:
    organiser = may_organise(request, programme.tournament.club)
    return programme.draws if organiser else programme.published()


def detail(request: Request, slug: str) -> dict[str, Any]:
    """The tournament as it now stands, as far as this caller may see it."""
    programme = read(slug)
    tournament, shown = programme.tournament, draws_shown(request, programme)
    answer = payloads.TournamentOut(
        **asdict(payloads.TournamentSummary.of(tournament)),
        time_zone=tournament.time_zone,
        desk_accepts=tournament.desk_accepts,
        recording=tournament.recording,
        tables=len(programme.tables),
        clock=payloads.ClockOut.of(tournament),
        stages=[payloads.StageOut.of(programme, stage, shown) for stage in programme.stages],
        meet=tournament.meet.slug,
        tie=tournament.tie_format,
    )
    return dict(msgspec.to_builtins(answer))


class ReadView(APIView):
    authentication_classes = [ApiUser]


class TournamentList(ReadView):
    @extend_schema(
        operation_id="tournaments_list",
        parameters=[OpenApiParameter("club", description="A club’s slug."), *PAGING],
        responses={200: described(Page[payloads.TournamentSummary])},
    )
    def get(self, request: Request) -> Response:
        """Tournaments, the latest first."""
        tournaments = Tournament.objects.select_related("club")
        if club := request.query_params.get("club"):
            tournaments = tournaments.filter(club__slug=club.replace("\0", " "))
        pages = LongPages()
        page = [
            payloads.TournamentSummary.of(t)
            for t in pages.paginate_queryset(tournaments, request) or []
        ]
        return pages.get_paginated_response(msgspec.to_builtins(page))


class TournamentDetail(ReadView):
    @extend_schema(responses={200: described(payloads.TournamentOut)})
    def get(self, request: Request, slug: str) -> Response:
        """A tournament with its stages, their draws, and its clock."""
        return Response(detail(request, slug))


class RankingView(ReadView):
    @extend_schema(responses=results_of(payloads.RowOut))
    def get(self, request: Request, slug: str) -> Response:
        """The overall ranking. Figures are from an entry's last stage with a table, or else 0."""
        return results([payloads.RowOut.of(p.rank, p.entry, p.row) for p in read(slug).ranking()])


class StandingsView(ReadView):
    @extend_schema(responses=results_of(payloads.StandingsOut))
    def get(self, request: Request, slug: str) -> Response:
        """The table of each Swiss stage, round robin and group."""
        programme = read(slug)
        return results(
            [
                payloads.StandingsOut(
                    stage.pk,
                    group,
                    [
                        payloads.RowOut.of(r.rank, programme.entries[r.id], r, r.below_by)
                        for r in table
                    ],
                )
                for stage in programme.stages
                for group, table in enumerate(programme.standings(stage))
            ]
        )


class EntryList(ReadView):
    @extend_schema(responses=results_of(payloads.EntryOut))
    def get(self, request: Request, slug: str) -> Response:
        """Everyone entered, in the order of entry."""
        return results([payloads.EntryOut.of(entry) for entry in read(slug).entries.values()])


class RoundList(ReadView):
    @extend_schema(responses=results_of(payloads.RoundOut))
    def get(self, request: Request, slug: str) -> Response:
        """The rounds drawn so far, each with its rules."""
        programme = read(slug)
        shown = draws_shown(request, programme)
        return results(
            [payloads.RoundOut.of(part) for part in programme.rounds if part.draw in shown]
        )


class FixtureList(ReadView):
    @extend_schema(
        parameters=[RoundFilter, *PAGING], responses={200: described(Page[payloads.FixtureOut])}
    )
    def get(self, request: Request, slug: str) -> Response:
        """Pairings and results, round by round."""
        asked = RoundFilter.read(request.query_params)
        programme = read(slug)
        fixtures = programme.fixtures_of(*draws_shown(request, programme))
        if (part := asked.validated_data.get("round")) is not None:
            fixtures = [fixture for fixture in fixtures if fixture.round_id == part]
            if not fixtures:
                raise ValidationError({"round": [_("This tournament has no such round.")]})
        if (entry := asked.validated_data.get("entry")) is not None:
            if entry not in programme.entries:
                raise ValidationError({"entry": [_("This tournament has no such entry.")]})
            fixtures = [fixture for fixture in fixtures if entry in fixture.sides]
        pages = LongPages()
        every = (one for fixture in fixtures for one in (fixture, *fixture.parts))
        standing = [one for one in every if not (one.skipped or one.set_aside)]
        page = pages.paginate_queryset(standing, request) or []
        return pages.get_paginated_response(
            msgspec.to_builtins([payloads.FixtureOut.of(fixture) for fixture in page])
        )


class BracketList(ReadView):
    @extend_schema(responses=results_of(payloads.BracketOut))
    def get(self, request: Request, slug: str) -> Response:
        """Each knockout or double elimination, with what feeds each of its matches."""
        programme, brackets = read(slug), []
        for draw in draws_shown(request, programme):
            if draw.has_tree:
                nodes, slots = programme.slots(draw)
                at = {fixture.key: fixture for fixture in programme.fixtures_of(draw)}
                places = [
                    payloads.NodeOut.of(node, slots[node.key], at[node.key]) for node in nodes
                ]
                brackets.append(payloads.BracketOut(draw.stage_id, draw.pk, draw.status, places))
        return results(brackets)


class ClockView(ReadView):
    @extend_schema(responses={200: described(payloads.ClockOut)})
    def get(self, request: Request, slug: str) -> Response:
        """The round clock."""
        tournament = get_object_or_404(Tournament, slug=slug)
        return Response(msgspec.to_builtins(payloads.ClockOut.of(tournament)))


# The views that also take changes are routed by `desk`, which extends them.
urlpatterns = [
    path("tournaments/<slug:slug>/standings/", RankingView.as_view()),
    path("tournaments/<slug:slug>/stage-tables/", StandingsView.as_view()),
    path("tournaments/<slug:slug>/rounds/", RoundList.as_view()),
    path("tournaments/<slug:slug>/fixtures/", FixtureList.as_view()),
    path("tournaments/<slug:slug>/brackets/", BracketList.as_view()),
]
