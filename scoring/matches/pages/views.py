from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from scoring import live
from scoring.laws import RefusedError
from scoring.matches import sharing
from scoring.matches.access import author_for, owns, umpired, visible
from scoring.matches.models import PUBLIC_KINDS, Match
from scoring.matches.pages import history, listing
from scoring.matches.pages.card import Card
from scoring.matches.pages.scoreboard import frame
from scoring.players.accounts.identity import current_identity
from scoring.web import addresses


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    own = listing.to_resume(current_identity(request))
    context = {"own": own, "in_play": listing.in_play(besides=own)}
    return render(request, "matches/pages/home.html", context)


def match_context(request: HttpRequest, match: Match) -> dict[str, Any]:
    """For a match's page, which `carrom_site.views` serves."""
    may_share = match.kind not in PUBLIC_KINDS and owns(request, match)
    return history.record(match) | {
        "follows": match.public and not (match.final or match.state.aborted),
        "may_share": may_share,
        "objection": sharing.objection(match) if may_share else "",
        "url": addresses.public_url(request, match.get_absolute_url()),
        "may_umpire": not match.simulated_board and author_for(request, match) is not None,
    }


@require_safe
def record_stream(request: HttpRequest, slug: str) -> HttpResponse:
    match = visible(request, slug)
    return live.stream(request, match.channel, lambda: history.frame(slug))


@require_POST
def share(request: HttpRequest, slug: str) -> HttpResponse:
    match = visible(request, slug)
    if not owns(request, match):
        raise PermissionDenied(_("Only its owner can share a game, or make it private."))
    try:
        sharing.share(match, "shared" in request.POST)
    except RefusedError as refusal:
        messages.error(request, refusal.message)
    return redirect(match)


@require_safe
@vary_on_headers("HX-Request")
def board(request: HttpRequest, slug: str, game: int, row: int) -> HttpResponse:
    """One board's entries: a page of its own, or what the match page unfolds."""
    match = visible(request, slug)
    events = match.events.filter(game=game, board=row).with_authors()
    if not events:
        raise Http404
    template = "_entries.html" if "HX-Request" in request.headers else "board.html"
    number = history.board_number(match, game, row)
    context = {"match": match, "events": events, "game": game, "number": number}
    return render(request, f"matches/pages/{template}", context)


@require_safe
def card(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match.umpired, slug=slug)
    url = addresses.public_url(request, match.get_absolute_url())
    context = {"match": match, "card": Card(match), "url": url}
    return render(request, "matches/pages/card.html", context)


@require_safe
def scoreboard(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match.umpired, slug=slug)
    link = addresses.link_to(request, reverse("matches:scoreboard", args=[slug]))
    context = {"match": match, "frame": frame(match), **link}
    return render(request, "matches/pages/scoreboard.html", context)


@require_safe
def overlay(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match.umpired, slug=slug)
    return render(request, "matches/pages/overlay.html", {"match": match, "frame": frame(match)})


@require_safe
def stream(request: HttpRequest, slug: str) -> HttpResponse:
    match = umpired(slug)
    return live.stream(request, match.channel, lambda: frame(umpired(slug)))
