"""The home page, and the public pages of a match."""

from functools import lru_cache
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from scoring import live
from scoring.laws import RefusedError
from scoring.matches import access
from scoring.matches.models import PUBLIC_KINDS, STILL_IN_PLAY, Match, Status, Umpire
from scoring.matches.pages import fragments
from scoring.matches.pages.card import ScoreCard
from scoring.matches.pages.scoreboard import score_frame
from scoring.players.accounts.identity import current_identity
from scoring.players.models import Identity
from scoring.web import addresses

MOST_ON_THE_HOME_PAGE = 6
#: Few boards have more, so most are on one page.
ENTRIES_TO_A_PAGE = 100


def home_context(request: HttpRequest) -> dict[str, Any]:
    """For the home page, which `carrom_site.views` serves."""
    own = to_resume(current_identity(request))
    return {"own": own, "in_play": in_play(besides=own)}


def match_context(request: HttpRequest, match: Match) -> dict[str, Any]:
    """For a match's page, which `carrom_site.views` serves."""
    may_share = match.kind not in PUBLIC_KINDS and access.owns(request, match)
    return fragments.record_context(match) | {
        "follows": match.public and not (match.final or match.state.aborted),
        "may_share": may_share,
        "objection": access.objection_to_sharing(match) if may_share else "",
        "url": addresses.public_url(request, match.get_absolute_url()),
        "may_umpire": not match.simulated_board and access.author_for(request, match) is not None,
    }


@require_safe
def record_stream(request: HttpRequest, slug: str) -> HttpResponse:
    match = access.visible(request, slug)
    return live.stream(request, match.channel, lambda: fragments.record_frame(slug))


@require_POST
def share(request: HttpRequest, slug: str) -> HttpResponse:
    match = access.visible(request, slug)
    if not access.owns(request, match):
        raise PermissionDenied(_("Only its owner can share a game, or make it private."))
    try:
        access.share(match, "shared" in request.POST)
    except RefusedError as refusal:
        messages.error(request, refusal.message)
    return redirect(match)


@require_safe
@vary_on_headers("HX-Request")
def board(request: HttpRequest, slug: str, game: int, row: int) -> HttpResponse:
    """One board's entries: a page of its own, or what the match page unfolds."""
    match = access.visible(request, slug)
    events = match.events.filter(game=game, board=row).with_authors()
    page = Paginator(events, ENTRIES_TO_A_PAGE).get_page(request.GET.get("page"))
    if not page:
        raise Http404
    template = "_board_entries.html" if "HX-Request" in request.headers else "board.html"
    number = fragments.board_number(match, game, row)
    context = {"match": match, "page": page, "game": game, "number": number}
    return render(request, f"matches/pages/{template}", context)


@require_safe
def card(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match.umpired, slug=slug)
    url = addresses.public_url(request, match.get_absolute_url())
    context = {"match": match, "card": ScoreCard(match), "url": url}
    return render(request, "matches/pages/card.html", context)


@require_safe
def scoreboard(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match.umpired, slug=slug)
    link = _link(addresses.public_url(request, reverse("matches:scoreboard", args=[slug])))
    context = {"match": match, "frame": score_frame(match), **link}
    return render(request, "matches/pages/scoreboard.html", context)


@require_safe
def overlay(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match.umpired, slug=slug)
    return render(
        request, "matches/pages/overlay.html", {"match": match, "frame": score_frame(match)}
    )


@require_safe
def stream(request: HttpRequest, slug: str) -> HttpResponse:
    match = access.umpired(slug)
    afresh, by_desk = access.follower(match), bool(match.club_id or match.desk_result)
    return live.stream(request, match.channel, lambda: score_frame(afresh(), by_desk), public=True)


#: A QR code takes as long to draw as the rest of a scoreboard's page.
_link = lru_cache(maxsize=512)(addresses.link)


def to_resume(identity: Identity | None) -> list[Match]:
    """The matches that this visitor umpires and has not signed off, the latest first."""
    if identity is None:
        return []
    admitted = Umpire.objects.filter(identity=identity).values("match")
    own = _listed().filter(Q(owner=identity) | Q(pk__in=admitted))
    return _latest(own.exclude(status=Status.SIGNED))


def in_play(besides: list[Match]) -> list[Match]:
    playing = _listed().filter(status=Status.PLAYING, updated_at__gt=timezone.now() - STILL_IN_PLAY)
    playing = playing.filter(imported=None).exclude(club__closed=True)
    return _latest(playing.exclude(pk__in=[match.pk for match in besides]))


def _listed() -> QuerySet[Match]:
    return Match.umpired.prefetch_related("participants")


def _latest(matches: QuerySet[Match]) -> list[Match]:
    return list(matches.order_by("-updated_at")[:MOST_ON_THE_HOME_PAGE])
