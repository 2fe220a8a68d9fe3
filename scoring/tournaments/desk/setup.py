"""Starting a tournament, and the pages that change its details, stages and rules."""

from collections.abc import Callable
from dataclasses import asdict

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from scoring.matches.forms import RulesForm
from scoring.players import roles
from scoring.players.clubs import found_club
from scoring.players.roles import limit_new_club
from scoring.tournaments import organising, quotas
from scoring.tournaments.access import organisers_only
from scoring.tournaments.changing import ConsequencesError
from scoring.tournaments.desk.forms import DetailsForm, NewForm, PlanForm, picked
from scoring.tournaments.desk.overview import round_url
from scoring.tournaments.models import Draw, Round, Tournament
from scoring.tournaments.plans import Format
from scoring.tournaments.presets import Preset
from scoring.web.checks import refusals_on
from scoring.web.decorators import form_page, once


@form_page
@never_cache
@once
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and not request.user.is_authenticated:
        return render(request, "tournaments/desk/welcome.html")
    user, clubs = roles.account_of(request), roles.organised_by(request)
    initial = {"date": timezone.localdate(), "club": request.GET.get("club")}
    form = NewForm(clubs, _posted(request), initial=initial)
    if form.is_valid():
        data = form.cleaned_data
        quotas.new_tournament(user)
        with refusals_on(form), transaction.atomic():
            if "club" not in data:
                limit_new_club(user)
                data["club"] = found_club(data["club_name"], user)
            tournament = organising.create(
                data["club"], user, form.details(), form.plans(), data["tables"], data["time_zone"]
            )
            return redirect("tournaments:desk", tournament.slug)
    return render(request, "tournaments/desk/new.html", {"form": form, "presets": list(Preset)})


@form_page
@organisers_only
def details(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    initial = picked(organising.Details, vars(tournament)) | {"doubles": int(tournament.doubles)}
    form = DetailsForm(_posted(request), initial=initial)
    by = roles.account_of(request)
    if _saved(request, form, lambda: organising.change_details(tournament, by, form.details())):
        return redirect("tournaments:setup", tournament.slug)
    context = {"tournament": tournament, "form": form, "formats": Format.choices}
    return render(request, "tournaments/desk/setup.html", context)


@form_page
@organisers_only
def stage(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    found = get_object_or_404(tournament.stages, pk=pk)
    form = PlanForm(found.plan, _posted(request))
    by, confirmed, consequences = roles.account_of(request), "confirmed" in request.POST, []

    def save() -> None:
        rounds_to_come = form.cleaned_data["rounds_to_come"]
        organising.change_stage(tournament, by, pk, form.plan(), confirmed, rounds_to_come)

    try:
        if _saved(request, form, save):
            return redirect("tournaments:setup", tournament.slug)
    except ConsequencesError as error:
        consequences = error.consequences
    context = {
        "tournament": tournament,
        "stage": found,
        "form": form,
        "first": found == tournament.stages.first(),
        "published": found.draws.filter(status=Draw.Status.PUBLISHED).exists(),
        "consequences": consequences,
    }
    return render(request, "tournaments/desk/stage.html", context)


@form_page
@organisers_only
def round_rules(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    part = get_object_or_404(Round, draw__stage__tournament=tournament, pk=pk)
    as_the_stage = "as_the_stage" in request.POST
    form = (forms.Form if as_the_stage else RulesForm)(
        _posted(request), initial=asdict(part.options)
    )

    def save() -> None:
        options = form.cleaned_data.get("options")
        organising.set_round_options(tournament, roles.account_of(request), pk, options)

    if _saved(request, form, save):
        return redirect(round_url(tournament, part))
    context = {"tournament": tournament, "round": part, "form": form}
    return render(request, "tournaments/desk/round_rules.html", context)


def _posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _saved(request: HttpRequest, form: forms.Form, save: Callable[[], None]) -> bool:
    if form.is_valid():
        with refusals_on(form):
            save()
            messages.success(request, _("Saved."))
    return form.is_valid()
