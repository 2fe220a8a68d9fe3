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
from scoring.tournaments.api import answers
from scoring.tournaments.models import Draw, Tournament
from scoring.tournaments.programme import Programme
from scoring.web.serializers import InputSerializer, Page, described

PAGING = [OpenApiParameter("limit", int), OpenApiParameter("offset", int)]


class Pages(LimitOffsetPagination):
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
    return Programme(get_object_or_404(Tournament.objects.select_related("club"), slug=slug))


def draws_shown(request: Request, programme: Programme) -> list[Draw]:
    organiser = may_organise(request, programme.tournament.club)
    return programme.draws if organiser else programme.published()


def detail(request: Request, slug: str) -> dict[str, Any]:
    """The tournament as it now stands, as far as this caller may see it."""
    programme = read(slug)
    tournament, shown = programme.tournament, draws_shown(request, programme)
    answer = answers.Tournament(
        **asdict(answers.Summary.of(tournament)),
        time_zone=tournament.time_zone,
        desk_accepts=tournament.desk_accepts,
        tables=len(programme.tables),
        clock=answers.Clock.of(tournament),
        stages=[answers.Stage.of(programme, stage, shown) for stage in programme.stages],
    )
    return dict(msgspec.to_builtins(answer))


class Reading(APIView):
    authentication_classes = [ApiUser]


class TournamentList(Reading):
    @extend_schema(
        operation_id="tournaments_list",
        parameters=[OpenApiParameter("club", description="A club’s slug."), *PAGING],
        responses={200: described(Page[answers.Summary])},
    )
    def get(self, request: Request) -> Response:
        """Tournaments, the latest first."""
        tournaments = Tournament.objects.select_related("club")
        if club := request.query_params.get("club"):
            tournaments = tournaments.filter(club__slug=club.replace("\0", " "))
        pages = Pages()
        page = [answers.Summary.of(t) for t in pages.paginate_queryset(tournaments, request) or []]
        return pages.get_paginated_response(msgspec.to_builtins(page))


class TournamentDetail(Reading):
    @extend_schema(responses={200: described(answers.Tournament)})
    def get(self, request: Request, slug: str) -> Response:
        """A tournament with its stages, their draws, and its clock."""
        return Response(detail(request, slug))


class Standings(Reading):
    @extend_schema(responses=results_of(answers.Row))
    def get(self, request: Request, slug: str) -> Response:
        """The overall ranking. Figures are from an entry's last stage with a table, or else 0."""
        return results([answers.Row.of(p.rank, p.entry, p.row) for p in read(slug).ranking()])


class StageTables(Reading):
    @extend_schema(responses=results_of(answers.Table))
    def get(self, request: Request, slug: str) -> Response:
        """The table of each Swiss stage, round robin and group."""
        programme = read(slug)
        return results(
            [
                answers.Table(
                    stage.pk,
                    group,
                    [answers.Row.of(r.rank, programme.entries[r.id], r, r.below_by) for r in table],
                )
                for stage in programme.stages
                for group, table in enumerate(programme.standings(stage))
            ]
        )


class EntryList(Reading):
    @extend_schema(responses=results_of(answers.Entry))
    def get(self, request: Request, slug: str) -> Response:
        """Everyone entered, in the order of entry."""
        return results([answers.Entry.of(entry) for entry in read(slug).entries.values()])


class RoundList(Reading):
    @extend_schema(responses=results_of(answers.Round))
    def get(self, request: Request, slug: str) -> Response:
        """The rounds drawn so far, each with its rules."""
        programme = read(slug)
        shown = draws_shown(request, programme)
        return results([answers.Round.of(part) for part in programme.rounds if part.draw in shown])


class FixtureList(Reading):
    @extend_schema(
        parameters=[RoundFilter, *PAGING], responses={200: described(Page[answers.Fixture])}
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
        pages = Pages()
        page = pages.paginate_queryset([f for f in fixtures if not f.skipped], request) or []
        return pages.get_paginated_response(
            msgspec.to_builtins([answers.Fixture.of(fixture) for fixture in page])
        )


class BracketList(Reading):
    @extend_schema(responses=results_of(answers.Bracket))
    def get(self, request: Request, slug: str) -> Response:
        """Each knockout or double elimination, with what feeds each of its matches."""
        programme, brackets = read(slug), []
        for draw in draws_shown(request, programme):
            if draw.has_tree:
                nodes, slots = programme.slots(draw)
                at = {fixture.key: fixture for fixture in programme.fixtures_of(draw)}
                places = [answers.Place.of(node, slots[node.key], at[node.key]) for node in nodes]
                brackets.append(answers.Bracket(draw.stage_id, draw.pk, draw.status, places))
        return results(brackets)


class Clock(Reading):
    @extend_schema(responses={200: described(answers.Clock)})
    def get(self, request: Request, slug: str) -> Response:
        """The round clock."""
        tournament = get_object_or_404(Tournament, slug=slug)
        return Response(msgspec.to_builtins(answers.Clock.of(tournament)))


# The views that also take changes are routed by `writing`, which extends them.
urlpatterns = [
    path("tournaments/<slug:slug>/standings/", Standings.as_view()),
    path("tournaments/<slug:slug>/stage-tables/", StageTables.as_view()),
    path("tournaments/<slug:slug>/rounds/", RoundList.as_view()),
    path("tournaments/<slug:slug>/fixtures/", FixtureList.as_view()),
    path("tournaments/<slug:slug>/brackets/", BracketList.as_view()),
]
