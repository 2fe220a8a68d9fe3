"""A meet's public pages: the hall, its projector, and each person's own day."""

import time
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from scoring import live
from scoring.live import Frame
from scoring.players import merges
from scoring.players.name_search import words
from scoring.players.roles import may_organise
from scoring.tournaments.floor import PLAYERS
from scoring.tournaments.models import Fixture, Meet
from scoring.tournaments.pages.hall import HallBoard, hall_board
from scoring.tournaments.pages.noticeboard import KEEP_SECONDS, compact, on_one_line
from scoring.tournaments.permissions import meet_at
from scoring.web import addresses
from scoring.web.templatetags.fragments import fragment

VIEWS = "hall", "projector", "day"


def frame_of(hall: HallBoard, view: str, pk: int | None = None) -> Frame:
    """`pk` is a player's. One who is no longer entered is shown the hall."""

    def write() -> str:
        if view == "day" and (day := hall.day_of(pk or 0)):
            return on_one_line(fragment("tournaments/meets/_day.html", day=day))
        shown = "hall" if view == "day" else view
        return compact(f"tournaments/meets/_{shown}.html", {"hall": hall, "meet": hall.meet})

    return Frame(hall.meet.seq, hall.once((view, pk), write), quiet=True)


def _live(hall: HallBoard, view: str, pk: int | None = None) -> dict[str, Any]:
    query = urlencode({"view": view} | ({"pk": pk} if pk else {}))
    return {
        "meet": hall.meet,
        "frame": frame_of(hall, view, pk),
        "stream": f"{reverse('tournaments:meet_stream', args=[hall.meet.slug])}?{query}",
    }


@require_safe
def meet(request: HttpRequest, slug: str) -> HttpResponse:
    hall = hall_board(meet_at(slug))
    if hall.meet.implicit:
        return redirect(hall.meet.events.get())
    context = _live(hall, "hall") | {"may_organise": may_organise(request, hall.meet.club)}
    return render(request, "tournaments/meets/meet.html", context)


@require_safe
def projector(request: HttpRequest, slug: str) -> HttpResponse:
    hall = hall_board(meet_at(slug))
    context = _live(hall, "projector") | addresses.link_to(request, hall.meet.get_absolute_url())
    return render(request, "tournaments/pages/projector.html", context | {"shown": hall.meet})


@require_safe
def people(request: HttpRequest, slug: str) -> HttpResponse:
    """Everyone, or those whose names have the words asked for. One alone leads to their day."""
    hall, asked = hall_board(meet_at(slug)), request.GET.get("name", "")[:200]
    wanted = words(asked)
    found = {
        player: hall.entered[player]
        for player in hall.people
        if all(word in "".join(words(" ".join(player.spellings))) for word in wanted)
    }
    if wanted and len(found) == 1:
        return redirect("tournaments:day", slug, next(iter(found)).pk)
    context = {"meet": hall.meet, "people": found.items(), "asked": asked}
    return render(request, "tournaments/meets/people.html", context)


@require_safe
def day(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    hall, player = hall_board(meet_at(slug)), merges.kept_or_404(pk)
    if player.pk != pk:
        return redirect("tournaments:day", slug, player.pk)
    if player not in hall.entered:
        raise Http404
    return render(request, "tournaments/meets/day.html", _live(hall, "day", pk) | {"name": player})


class HallStreamForm(forms.Form):
    view = forms.ChoiceField(choices=[(view, view) for view in VIEWS], required=False)
    pk = forms.IntegerField(required=False)


@require_safe
def stream(request: HttpRequest, slug: str) -> HttpResponse:
    """Frames of the `view` asked for. Without one, a frame only says that something changed."""
    found, asked = meet_at(slug), HallStreamForm(request.GET)
    if not asked.is_valid():
        raise BadRequest(asked.errors.as_text())
    view, pk = asked.cleaned_data["view"], asked.cleaned_data["pk"]
    if not view:
        return live.stream_count(request, found.channel, found, "seq")
    render = DayFollower(found, pk) if view == "day" else lambda: frame_of(_afresh(found), view, pk)
    return live.stream(request, found.channel, render, heavy=True, public=True)


def _afresh(meet: Meet) -> HallBoard:
    meets = Meet.objects.select_related("club")
    return hall_board(live.read_once(meet.channel, lambda: meets.get(pk=meet.pk)))


class DayFollower:
    """Draws a player's day again only if it may have changed: not for others' running scores."""

    def __init__(self, meet: Meet, pk: int | None) -> None:
        self.meet, self.pk = meet, pk
        self.drawn: tuple[object, Frame] | None = None
        #: Names and guessed times change without any count going up.
        self.until = 0.0

    def __call__(self) -> Frame:
        events, scores, meet = live.read_once((self.meet.channel, "days"), self._progress)
        basis = events, scores.get(self.pk)
        if self.drawn is None or self.drawn[0] != basis or time.monotonic() > self.until:
            self.drawn = basis, frame_of(hall_board(meet), "day", self.pk)
            self.until = time.monotonic() + KEEP_SECONDS
        return self.drawn[1]

    def _progress(self) -> tuple[list[tuple[int, int]], dict[int | None, object], Meet]:
        """Any other change in a hall counts in each of its events that is not finished.

        The meet is read last, so that a day is never older than the basis that it is kept under.
        """
        events = list(self.meet.events.order_by("pk").values_list("pk", "seq"))
        seated = Fixture.objects.filter(tournament__meet=self.meet, at_table=True).order_by()
        rows = seated.values_list("match__games", *PLAYERS)
        scores = {pk: games for games, *players in rows for pk in players}
        return events, scores, Meet.objects.select_related("club").get(pk=self.meet.pk)
