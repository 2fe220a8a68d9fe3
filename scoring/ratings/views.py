from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from scoring.players.accounts.identity import current_identity
from scoring.players.models import Club, Membership, Player
from scoring.ratings.payloads import Leader, Leaderboard

PAGE = 50


@require_safe
def leaders(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug) if slug else None
    board = Leaderboard(club)
    # A paginator only counts and slices, though its stubs ask for more.
    pages: Paginator[Leader] = Paginator(board, PAGE)  # type: ignore[arg-type]
    context = {
        "club": club,
        "page": pages.get_page(request.GET.get("page")),
        "own": board.own(current_identity(request)),
        "updating": board.updating,
    }
    return render(request, "ratings/leaders.html", context)


@require_safe
def clubs(request: HttpRequest) -> HttpResponse:
    """Those with a leaderboard: the visitor's own first, and then the largest."""
    user = request.user.pk or 0
    member = Exists(Membership.objects.filter(club=OuterRef("pk"), user=user))
    player = Exists(Player.objects.filter(club=OuterRef("pk"), claimed_by__user=user))
    rated = Club.objects.annotate(rated=Count("players__standing"), own=member | player)
    listed = rated.filter(rated__gt=0).order_by("-own", "example", "-rated", "name", "pk")
    page = Paginator(listed, PAGE).get_page(request.GET.get("page"))
    return render(request, "ratings/clubs.html", {"page": page})
