"""The public pages. Their live parts show nothing personal, so one rendering serves the hall."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring import live
from scoring.live import Frame
from scoring.players.roles import may_organise
from scoring.tournaments.models import Draw, Meet, Tournament
from scoring.tournaments.pages import leagues, pairings, standings
from scoring.tournaments.pages.hall import hall_board
from scoring.tournaments.pages.noticeboard import Noticeboard, compact, noticeboard
from scoring.tournaments.pages.standings import by_stage, ranking
from scoring.web import addresses

Context = dict[str, Any]
TOURNAMENTS_TO_A_PAGE = 24


def frame_of(board: Noticeboard, view: str, pk: int | None = None) -> Frame:
    """`pk` is of a round or an entry. One that has gone since gives way to the front page."""
    if view == "front" or not has_view(board, view, pk):
        view, pk = front_view(board), None

    def write(**more: object) -> str:
        context = {"board": board, "tournament": board.tournament, "view": view, **more}
        return compact(f"tournaments/pages/_{view}.html", context | VIEWS[view](board, pk))

    if view == "projector":  # It shows the whole hall, with its running scores.
        hall = hall_board(Meet.objects.select_related("club").get(events=board.tournament))
        return Frame(hall.meet.seq, hall.once((view, board), lambda: write(hall=hall)), quiet=True)
    return Frame(board.tournament.seq, board.once((view, pk), write), quiet=True)


def has_view(board: Noticeboard, view: str, pk: int | None) -> bool:
    if view == "entry":
        return pk in board.names
    return pk is None or (view == "pairings" and any(part.pk == pk for part in board.rounds))


def front_view(board: Noticeboard) -> str:
    if board.tournament.finished:
        return "ranking"
    if board.draws and board.draws[-1].plan.is_league:
        return "standings"
    return "pairings" if board.draws else "entrants"


def _pairings(board: Noticeboard, pk: int | None) -> Context:
    part = board.current if pk is None else board.round(pk)
    finding = pairings.whereabouts(board) if board.in_play else []
    if part is None:
        return {}
    league = leagues.of_league(board, part.draw) if part.draw.plan.is_league else {}
    return pairings.of_round(board, part) | league | {"whereabouts": finding}


def _bracket(board: Noticeboard, pk: int | None) -> Context:
    latest_first = sorted(board.brackets, key=lambda draw: (draw.plan.from_place, -draw.stage_id))
    return {"trees": [tree for draw in latest_first for tree in pairings.trees(board, draw)]}


def _projector(board: Noticeboard, pk: int | None) -> Context:
    """Only the stage in hand: the hall has no use for a table that is over and done with."""
    if not (part := board.current):
        return {}
    draw = part.draw
    beside = [*board.programme.drawn_beside(draw.stage), draw]
    drawn = [tree for one in beside if one.has_tree for tree in pairings.trees(board, one)]
    context: Context = {"screens": [screen for tree in drawn for screen in pairings.screens(tree)]}
    if board.tournament.finished:
        return context | ranking(board)
    if board.tournament.imported_from:  # It has no hall.
        context |= pairings.of_round(board, part)
    return context | {"standings": [one for one in by_stage(board) if one.stage == draw.stage]}


VIEWS: dict[str, Callable[[Noticeboard, int | None], Context]] = {
    "pairings": _pairings,
    "standings": lambda board, pk: {"standings": by_stage(board)[::-1]},
    "cross_table": lambda board, pk: {"cross_tables": leagues.cross_tables(board)},
    "bracket": _bracket,
    "ranking": lambda board, pk: ranking(board),
    "entrants": lambda board, pk: {},
    "entry": lambda board, pk: standings.of_entry(board, pk or 0),
    "projector": _projector,
}


class StreamForm(forms.Form):
    view = forms.ChoiceField(choices=[(v, v) for v in ("front", *VIEWS)], required=False)
    pk = forms.IntegerField(required=False)
    #: With no view: count the changes in its whole hall.
    hall = forms.BooleanField(required=False)


@require_safe
def tournament_list(request: HttpRequest) -> HttpResponse:
    published = Draw.objects.filter(stage__tournament=OuterRef("pk"), status=Draw.Status.PUBLISHED)
    tournaments = Tournament.objects.select_related("club", "meet")
    tournaments = tournaments.annotate(begun=Exists(published))
    page = Paginator(tournaments, TOURNAMENTS_TO_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/pages/list.html", {"page": page})


@require_safe
def page(request: HttpRequest, slug: str, view: str, pk: int | None = None) -> HttpResponse:
    board = noticeboard(slug)
    if not has_view(board, view, pk):
        raise Http404
    tournament = board.tournament
    query = urlencode({"view": view} | ({"pk": pk} if pk else {}))
    context: dict[str, object] = {
        "tournament": tournament,
        "name": board.names[pk] if pk and view == "entry" else None,
        "frame": frame_of(board, view, pk),
        "stream": f"{reverse('tournaments:stream', args=[slug])}?{query}",
    }
    if view != "projector":
        context["may_organise"] = may_organise(request, tournament.club)
        return render(request, "tournaments/pages/page.html", context)
    context |= addresses.link_to(request, tournament.get_absolute_url())
    return render(request, "tournaments/pages/projector.html", context | {"shown": tournament})


@require_safe
def stream(request: HttpRequest, slug: str) -> HttpResponse:
    """Frames of the `view` asked for. Without one, a frame only says that something changed."""
    tournament = get_object_or_404(Tournament, slug=slug)
    asked = StreamForm(request.GET)
    if not asked.is_valid():
        raise BadRequest(asked.errors.as_text())

    def frame() -> live.Frame:
        if view := asked.cleaned_data["view"]:
            return frame_of(noticeboard(slug), view, asked.cleaned_data["pk"])
        counted = "meet__seq" if asked.cleaned_data["hall"] else "seq"
        seq = Tournament.objects.values_list(counted, flat=True).get(slug=slug)
        return live.Frame(seq, str(seq))

    heavy = bool(asked.cleaned_data["view"])
    return live.stream(request, tournament.channel, frame, heavy=heavy, public=True)


@require_safe
@never_cache
def now(request: HttpRequest) -> HttpResponse:
    """The time that every round clock goes by, in milliseconds."""
    return JsonResponse({"now": timezone.now().timestamp() * 1000})
