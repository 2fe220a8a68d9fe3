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
from scoring.players.roles import may_organise
from scoring.tournaments.models import Draw, Tournament
from scoring.tournaments.pages import frames
from scoring.tournaments.pages.noticeboard import noticeboard
from scoring.web import addresses

TOURNAMENTS_TO_A_PAGE = 24


class Watching(forms.Form):
    view = forms.ChoiceField(choices=[(v, v) for v in ("front", *frames.VIEWS)], required=False)
    pk = forms.IntegerField(required=False)


@require_safe
def tournament_list(request: HttpRequest) -> HttpResponse:
    published = Draw.objects.filter(stage__tournament=OuterRef("pk"), status=Draw.Status.PUBLISHED)
    tournaments = Tournament.objects.select_related("club").annotate(begun=Exists(published))
    page = Paginator(tournaments, TOURNAMENTS_TO_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/pages/list.html", {"page": page})


@require_safe
def page(request: HttpRequest, slug: str, view: str, pk: int | None = None) -> HttpResponse:
    board = noticeboard(slug)
    if not frames.has(board, view, pk):
        raise Http404
    tournament = board.tournament
    query = urlencode({"view": view} | ({"pk": pk} if pk else {}))
    context: dict[str, object] = {
        "tournament": tournament,
        "name": board.names[pk] if pk and view == "entry" else None,
        "frame": frames.frame(board, view, pk),
        "stream": f"{reverse('tournaments:stream', args=[slug])}?{query}",
    }
    if view != "projector":
        context["may_organise"] = may_organise(request, tournament.club)
        return render(request, "tournaments/pages/page.html", context)
    context |= addresses.link_to(request, tournament.get_absolute_url())
    return render(request, "tournaments/pages/projector.html", context)


@require_safe
def stream(request: HttpRequest, slug: str) -> HttpResponse:
    """Frames of the `view` asked for. Without one, a frame only says that something changed."""
    tournament = get_object_or_404(Tournament, slug=slug)
    asked = Watching(request.GET)
    if not asked.is_valid():
        raise BadRequest(asked.errors.as_text())

    def frame() -> live.Frame:
        if view := asked.cleaned_data["view"]:
            return frames.frame(noticeboard(slug), view, asked.cleaned_data["pk"])
        seq = Tournament.objects.get(slug=slug).seq
        return live.Frame(seq, str(seq))

    return live.stream(request, tournament.channel, frame)


@require_safe
@never_cache
def now(request: HttpRequest) -> HttpResponse:
    """The time that every round clock goes by, in milliseconds."""
    return JsonResponse({"now": timezone.now().timestamp() * 1000})
