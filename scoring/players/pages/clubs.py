from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.laws import RefusedError
from scoring.players import clubs, likeness, merging, quotas, roles
from scoring.players.models import Claim, Club
from scoring.players.pages.forms import ClubForm
from scoring.players.pages.guards import in_club, page_of, query
from scoring.web.checks import refusals_on
from scoring.web.methods import form_page


@require_safe
def club_list(request: HttpRequest) -> HttpResponse:
    wanted = likeness.words(query(request))
    own = set(Club.objects.filter(memberships__user=request.user.pk or 0))
    found = [club for club in Club.objects.all() if likeness.holds(club.name, wanted)]
    found.sort(key=lambda club: (club not in own, likeness.words(club.name)))
    context = {"page": page_of(request, found), "own": own, "query": query(request)}
    return render(request, "players/clubs.html", context)


@form_page
@login_required
def new(request: HttpRequest) -> HttpResponse:
    form = ClubForm(request.POST or None)
    if form.is_valid():
        owner = roles.account_of(request)
        quotas.new_club(owner)
        with refusals_on(form):
            return redirect(clubs.found_club(form.cleaned_data["name"], owner))
    return render(request, "players/new_club.html", {"form": form})


@require_safe
def club_page(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    role = roles.role_of(request, club)
    players = club.players.select_related("standing")
    context: dict[str, object] = {
        "club": club,
        "role": role,
        "may_organise": role in roles.ORGANISING,
        "query": query(request),
        "page": page_of(request, likeness.search(players, query(request))),
    }
    if role in roles.ORGANISING:
        waiting = Claim.objects.filter(player__club=club, declined=False)
        context["claims"] = waiting.select_related("player", "user")
        context["duplicates"] = merging.likely_duplicates(club)
    return render(request, "players/club.html", context)


@form_page
@in_club(roles.require_owner)
def rename(request: HttpRequest, club: Club) -> HttpResponse:
    form = ClubForm(request.POST or None, initial={"name": club.name})
    if form.is_valid():
        with refusals_on(form):
            clubs.rename(club, form.cleaned_data["name"])
            messages.success(request, _("The club is renamed. Its links still work."))
            return redirect(club)
    return render(request, "players/rename_club.html", {"form": form, "club": club})


@form_page
@in_club(roles.require_owner)
def close(request: HttpRequest, club: Club) -> HttpResponse:
    owner, refusal = roles.account_of(request), ""
    try:
        if request.method == "POST":
            clubs.close(club, owner)
            messages.success(request, _("{club} is closed.").format(club=club))
            return redirect("account")
        clubs.check_closing(club, owner)
    except RefusedError as error:
        refusal = error.message
    context = {
        "club": club,
        "refusal": refusal,
        "empty": clubs.is_empty(club),
        "unfinished": club.tournaments.filter(finished=False, imported_from=""),
        "others": club.memberships.exclude(user=owner).count(),
    }
    status = 409 if request.method == "POST" else 200
    return render(request, "players/close_club.html", context, status=status)
