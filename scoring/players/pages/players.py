from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scoring.laws import RefusedError
from scoring.players import claims, likeness, merging, quotas, records, roles
from scoring.players.models import Claim, Club, Player
from scoring.players.pages.forms import PlayerForm
from scoring.players.pages.guards import (
    in_club,
    merged_already,
    of_a_record,
    page_of,
    query,
    reported,
)
from scoring.web.checks import refusals_on
from scoring.web.methods import form_page
from scoring.web.once import once

organisers_only = in_club(roles.require_organiser)


@require_safe
def player_page(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    player = merging.kept_or_404(pk, club)
    if player.pk != pk:
        return redirect(player, permanent=True)
    context = {
        "club": club,
        "player": player,
        "may_organise": roles.may_organise(request, club),
        "in_use": merging.uses(player),
        "is_own": _is_own(request, player),
        "claim": player.claims.filter(user=request.user.pk or 0).first(),
    }
    return render(request, "players/player.html", context)


def _is_own(request: HttpRequest, player: Player) -> bool:
    return player.claimed_by is not None and player.claimed_by.user == request.user


@form_page
@once
@organisers_only
def add(request: HttpRequest, club: Club) -> HttpResponse:
    form = PlayerForm(request.POST or None)
    if form.is_valid():
        quotas.new_player(roles.account_of(request))
        with refusals_on(form):
            player = records.add(club, form.cleaned_data)
    if not form.is_valid():
        return render(request, "players/edit_player.html", {"form": form, "club": club})
    messages.success(request, _("{name} is added.").format(name=player))
    if any(player in pair for pair in likeness.lookalikes(club.players.all())):
        doubt = _("The club had a player of that name already. Merge them if they are one person.")
        messages.warning(request, doubt)
    return redirect("clubs:add_player" if "another" in request.POST else "clubs:club", club.slug)


@form_page
@organisers_only
@of_a_record
def edit(request: HttpRequest, club: Club, player: Player) -> HttpResponse:
    form = PlayerForm(request.POST or None, initial=model_to_dict(player))
    if form.is_valid():
        with refusals_on(form):
            records.amend(player, form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(player)
    context = {"form": form, "club": club, "player": player}
    return render(request, "players/edit_player.html", context)


@require_POST
@organisers_only
@of_a_record
def delete(request: HttpRequest, club: Club, player: Player) -> HttpResponse:
    with reported(request, _("{name} is deleted.").format(name=player)):
        merging.delete(player)
    return redirect(club)


@require_safe
@organisers_only
@of_a_record
def choose_duplicate(request: HttpRequest, club: Club, player: Player) -> HttpResponse:
    others = likeness.search(
        club.players.select_related("standing").exclude(pk=player.pk), query(request)
    )
    name = set(likeness.words(player.name))
    others.sort(key=lambda other: -len(name.intersection(likeness.words(other.name))))
    context = {
        "club": club,
        "player": player,
        "query": query(request),
        "page": page_of(request, others),
    }
    return render(request, "players/choose_duplicate.html", context)


@form_page
@organisers_only
@of_a_record
def merge(request: HttpRequest, club: Club, keep: Player, other: int) -> HttpResponse:
    drop = merging.kept_or_404(other, club)
    if drop.pk != other:
        return merged_already(request, drop)
    context: dict[str, object] = {"club": club, "keep": keep, "drop": drop}
    try:
        if request.method == "POST":
            merged = merging.merge(keep, drop)
            messages.success(request, _("The two records are now one."))
            return redirect(merged)
        context["preview"] = merging.preview(keep, drop)
    except RefusedError as refusal:
        context["refusal"] = refusal.message
    status = 409 if request.method == "POST" else 200
    return render(request, "players/merge.html", context, status=status)


@require_POST
@in_club()
@of_a_record
def claim(request: HttpRequest, club: Club, player: Player) -> HttpResponse:
    user = roles.account_of(request)
    if "withdraw" in request.POST:
        player.claims.filter(user=user).delete()
    else:
        quotas.new_claim(user)
        with reported(request, _("The club’s organisers will see your claim.")):
            claims.claim(player, user)
    return redirect(player)


@require_POST
@in_club()
@of_a_record
def release(request: HttpRequest, club: Club, player: Player) -> HttpResponse:
    if not _is_own(request, player):
        roles.require_organiser(request, club)
    claims.release(player)
    messages.success(request, _("The record no longer belongs to an account."))
    return redirect(player)


@require_POST
@organisers_only
def answer_claim(request: HttpRequest, club: Club, pk: int) -> HttpResponse:
    asked = Claim.objects.filter(player__club=club, pk=pk, declined=False).first()
    if asked is None:
        messages.warning(request, _("That claim has been answered or withdrawn already."))
    elif "approve" in request.POST:
        done = _("The record of {name} now belongs to {account}.")
        with reported(request, done.format(name=asked.player, account=asked.user)):
            claims.approve(asked)
    else:
        claims.decline(asked)
        messages.success(request, _("The claim is declined. They will see that on their account."))
    return redirect(club)
