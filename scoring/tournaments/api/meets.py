"""A meet: its details, its queue, and what its desk can change for all of its events."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import msgspec
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from scoring.players import roles
from scoring.players.models import Club
from scoring.rulings.serializers import Count, Flag, ListOf
from scoring.tournaments import permissions
from scoring.tournaments.api import desk, views
from scoring.tournaments.api.payloads import FixtureOut
from scoring.tournaments.api.serializers import MOST_SCORES, TableCountSerializer, an_id, text
from scoring.tournaments.entries import attendance
from scoring.tournaments.hall import calls, meets, tables
from scoring.tournaments.models import Meet
from scoring.tournaments.pages.hall import HallBoard, HallMatch
from scoring.web.serializers import InputSerializer, Page, StrictSerializer, described


@dataclass(frozen=True, slots=True)
class MeetOut:
    """`events` are tournaments. `kept` are the tables that are kept for the stream."""

    id: str
    name: str
    club: str
    date: datetime.date
    days: int
    location: str
    time_zone: str
    rest_minutes: int
    day_starts: datetime.time | None
    paused: bool
    seq: int
    tables: int
    kept: list[int]
    events: list[str]

    @classmethod
    def of(cls, meet: Meet) -> "MeetOut":
        worked_out = {
            "id": meet.slug,
            "club": meet.club.slug,
            "tables": len(meet.tables.all()),
            "kept": [table.number for table in meet.tables.all() if table.kept],
            "events": [event.slug for event in sorted(meet.events.all(), key=lambda e: e.pk)],
        }
        return msgspec.convert(vars(meet) | worked_out, cls)


@dataclass(frozen=True, slots=True)
class QueuedOut:
    """`waiting_for` is a `Cause` and `text` its words. `expected` is a forecast of its call."""

    tournament: str
    fixture: FixtureOut
    waiting_for: str | None
    text: str
    expected: datetime.datetime | None

    @classmethod
    def of(cls, one: HallMatch) -> "QueuedOut":
        fixture, hall = one.fixture, one.hall
        wait, start = hall.floor.calls.waits.get(fixture.pk), hall.forecast.get(fixture.pk)
        return cls(
            fixture.tournament.slug,
            FixtureOut.of(fixture),
            wait.cause.value if wait else None,
            "" if fixture.at_table else one.why,
            datetime.datetime.fromtimestamp(start, datetime.UTC) if start else None,
        )


class MeetSerializer(StrictSerializer):
    name = text()
    date = serializers.DateField(help_text="Its first day.")
    days = Count(1, meets.MOST_DAYS)
    location = text(required=False, allow_blank=True)
    rest_minutes = Count(0, calls.LONGEST_REST_MINUTES, help_text="By default, none.")
    day_starts = serializers.TimeField(
        required=False,
        allow_null=True,
        help_text="If given, a draw published before its event’s day waits until then.",
    )


class NewMeetSerializer(MeetSerializer):
    club = serializers.SlugField()
    tables = Count(1, tables.MOST_TABLES, required=True)
    time_zone = serializers.CharField(required=False, help_text="Such as Asia/Colombo.")


class OrderSerializer(StrictSerializer):
    fixtures = ListOf(child=an_id(), most=MOST_SCORES, required=True)


class PauseSerializer(StrictSerializer):
    paused = Flag(required=True)


class KeptSerializer(StrictSerializer):
    kept = Flag(required=True)


class ArrivalsSerializer(StrictSerializer):
    players = ListOf(child=an_id(), most=MOST_SCORES, required=True)
    here = Flag(default=True)


class MeetView(desk.DeskView):
    @cached_property
    def meet(self) -> Meet:
        return get_object_or_404(Meet.objects.select_related("club"), slug=self.kwargs["slug"])

    @property
    def club(self) -> Club:
        return self.meet.club

    def done(self, status: int = 200) -> Response:
        answer = MeetOut.of(get_object_or_404(Meet, pk=self.meet.pk))
        return Response(msgspec.to_builtins(answer), status=status)


class MeetList(MeetView):
    @extend_schema(
        operation_id="meets_list",
        parameters=[OpenApiParameter("club", description="A club’s slug."), *views.PAGING],
        responses={200: described(Page[MeetOut])},
    )
    def get(self, request: Request) -> Response:
        """Meets, the latest first, without those that a tournament has to itself."""
        found = Meet.objects.filter(implicit=False).select_related("club")
        if club := request.query_params.get("club"):
            found = found.filter(club__slug=club.replace("\0", " "))
        pages = views.LongPages()
        page = pages.paginate_queryset(found.prefetch_related("tables", "events"), request) or []
        return pages.get_paginated_response(msgspec.to_builtins(list(map(MeetOut.of, page))))

    @desk.change(NewMeetSerializer, MeetOut, 201)
    def post(self, request: Request) -> Response:
        """Start a meet for a club that you organise for. Its events are new tournaments."""
        asked = self.asked(NewMeetSerializer)
        club = desk.organised_club(request, asked.pop("club"))
        permissions.limit_new_tournament(roles.account_of(request))
        hall = asked.pop("tables"), asked.pop("time_zone", "")
        self.meet = meets.create(club, meets.MeetDetails(**asked), *hall)
        return self.done(201)


class OneMeet(MeetView):
    @extend_schema(responses={200: described(MeetOut)})
    def get(self, request: Request, slug: str) -> Response:
        """A meet, with its events."""
        return self.done()

    @desk.change(MeetSerializer, MeetOut)
    def patch(self, request: Request, slug: str) -> Response:
        """Change its details."""
        now = {one.name: getattr(self.meet, one.name) for one in fields(meets.MeetDetails)}
        details = meets.MeetDetails(**now | self.asked(MeetSerializer, partial=True))
        meets.change_details(self.meet, self.by, details)
        return self.done()

    @desk.change(answer=None, status=204)
    def delete(self, request: Request, slug: str) -> Response:
        """Delete a meet that has no events."""
        meets.delete(self.meet)
        return Response(status=204)


class QueueView(MeetView):
    @extend_schema(parameters=views.PAGING, responses={200: described(Page[QueuedOut])})
    def get(self, request: Request, slug: str) -> Response:
        """The matches at the tables, by table, and then those that wait, each with its reason."""
        hall, pages = HallBoard(self.meet), views.LongPages()
        page = pages.paginate_queryset([*hall.now, *hall.waiting], request) or []
        return pages.get_paginated_response(msgspec.to_builtins(list(map(QueuedOut.of, page))))


def verb(
    method: str, make: Callable[..., None], summary: str, asked: type[InputSerializer] | None = None
) -> Callable[..., Any]:
    @extend_schema(description=summary)
    @desk.change(asked, MeetOut)
    def change(view: MeetView, request: Request, slug: str, **ids: int) -> Response:
        make(view.meet, view.by, *ids.values(), **(view.asked(asked) if asked else {}))
        return view.done()

    view: type[MeetView] = type("MeetVerb", (MeetView,), {method: change})
    return view.as_view()


VIEWS: dict[str, Callable[..., Any]] = {
    "": OneMeet.as_view(),
    "queue/": QueueView.as_view(),
    "order/": verb("put", calls.set_order, "Have these fixtures go first.", OrderSerializer),
    "pause/": verb("put", calls.pause, "Stop calling matches, or go on.", PauseSerializer),
    "tables/": verb("put", tables.set_tables, "Set the number of tables.", TableCountSerializer),
    "tables/<int:number>/kept/": verb(
        "put", tables.keep_for_stream, "Keep a table for the stream, or not.", KeptSerializer
    ),
    "tables/<int:number>/revoke/": verb("post", tables.revoke_code, "Replace its printed code."),
    "check-in/": verb(
        "post", attendance.check_in, "Check people in or out of every event.", ArrivalsSerializer
    ),
}

urlpatterns = [
    path("meets/", MeetList.as_view()),
    *(path(f"meets/<slug:slug>/{rest}", view) for rest, view in VIEWS.items()),
]
