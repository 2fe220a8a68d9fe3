from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring import live
from scoring.matches.models import Match
from scoring.players.accounts.identity import current_identity
from scoring.players.models import NAME_LENGTH
from simulator.games.models import LEVELS


@never_cache
@require_safe
def play(request: HttpRequest) -> HttpResponse:
    return render(request, "games/play.html", {"levels": LEVELS, "name_length": NAME_LENGTH})


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    return render(request, "games/help.html")


@require_safe
def stream(request: HttpRequest, slug: str) -> HttpResponse:
    identity = current_identity(request)
    if identity is None:
        raise Http404
    match = get_object_or_404(Match, slug=slug, owner=identity)
    return live.stream_count(request, match.channel, match, "seq")
