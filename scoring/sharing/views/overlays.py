"""The tables' overlays, and the list of their addresses."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from scoring import live
from scoring.matches.models import Match
from scoring.sharing import overlays
from scoring.tournaments.permissions import meet_at
from scoring.web import addresses


@require_safe
def index(request: HttpRequest, slug: str) -> HttpResponse:
    """Public, like the overlays, since whoever runs the stream is seldom an organiser."""
    meet = meet_at(slug)
    # An event's own slug lasts when it joins or leaves a meet.
    paths = {t: reverse("sharing:overlay", args=[slug, t.number]) for t in meet.tables.all()}
    tables = [(table, addresses.public_url(request, path)) for table, path in paths.items()]
    context = {
        "meet": meet,
        "tables": sorted(tables, key=lambda row: not row[0].kept),
        "loopback": addresses.is_loopback(addresses.public_url(request, "/")),
    }
    return render(request, "sharing/overlays.html", context)


@require_safe
def overlay(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    table = get_object_or_404(meet_at(slug).tables, number=number)
    context = {
        "table": table,
        "frame": overlays.table_frame(table.meet, number),
        "stream": reverse("sharing:table_stream", args=[slug, number]),
    }
    return render(request, "sharing/overlay.html", context)


@require_safe
def stream(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    meet = get_object_or_404(meet_at(slug).tables, number=number).meet
    if card := request.GET.get("match"):
        cards = Match.umpired.filter(club=meet.club_id)
        match = get_object_or_404(cards, slug=slugify(card))
        return live.stream(request, match.channel, overlays.match_follower(match, number))
    return live.stream(
        request, meet.channel, lambda: overlays.table_frame(meet_at(slug), number), heavy=True
    )
