"""The pages that an organiser keeps open on the day."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from scoring.tournaments.access import organisers_only
from scoring.tournaments.desk.overview import Drawn, Overview
from scoring.tournaments.models import Tournament
from scoring.tournaments.programme import Programme

CHANGES_A_PAGE = 50


@require_safe
@organisers_only
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    overview = Overview(Programme(tournament), request.GET.get("round"))
    context = {"tournament": tournament, "desk": overview}
    return render(request, "tournaments/desk/desk.html", context)


@require_safe
@organisers_only
def draw(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    programme = Programme(tournament)
    # Another organiser may have drawn again or discarded it, so follow to what there is now.
    found = next((draw for draw in programme.draws if draw.pk == pk), None)
    if found is None and programme.draft:
        return redirect("tournaments:desk_draw", tournament.slug, programme.draft.pk)
    if found is None:
        return redirect("tournaments:desk", tournament.slug)
    context = {"tournament": tournament, "drawn": Drawn(programme, found, request.GET.get("round"))}
    return render(request, "tournaments/desk/draw.html", context)


@require_safe
@organisers_only
def trail(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page = Paginator(tournament.changes.all(), CHANGES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/desk/trail.html", {"tournament": tournament, "page": page})
