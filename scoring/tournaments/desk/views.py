"""The desk's pages, and what their buttons do.

A button answers actions.js, so that no page is left half-way through.
"""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scoring.laws import RefusedError
from scoring.matches.forms import RulesForm
from scoring.players import roles
from scoring.players.clubs import found_club
from scoring.tournaments import permissions, setup
from scoring.tournaments.changes import ConsequencesError
from scoring.tournaments.desk import overview
from scoring.tournaments.desk.forms import DetailsForm, NewForm, PlanForm, picked
from scoring.tournaments.desk.overview import DeskOverview, DrawOverview, round_url
from scoring.tournaments.hall import cards, tables
from scoring.tournaments.models import Draw, Round, Tournament
from scoring.tournaments.plans import Format, Plan, Preset
from scoring.tournaments.programme import Programme
from scoring.tournaments.stages import draws, results
from scoring.tournaments.trail import By
from scoring.web.checks import refusals_on
from scoring.web.decorators import form_page, once
from scoring.web.text import isolate_runs

CHANGES_A_PAGE = 50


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
        permissions.limit_new_tournament(user)
        with refusals_on(form), transaction.atomic():
            if "club" not in data:
                roles.limit_new_club(user)
                data["club"] = found_club(data["club_name"], user)
            tournament = setup.create(
                data["club"], user, form.details(), form.plans(), data["tables"], data["time_zone"]
            )
            return redirect("tournaments:desk", tournament.slug)
    return render(request, "tournaments/desk/new.html", {"form": form, "presets": list(Preset)})


@form_page
@permissions.organisers_only
def details(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    initial = picked(setup.Details, vars(tournament)) | {"doubles": int(tournament.doubles)}
    form = DetailsForm(_posted(request), initial=initial)
    by = roles.account_of(request)
    if _saved(request, form, lambda: setup.change_details(tournament, by, form.details())):
        return redirect("tournaments:setup", tournament.slug)
    context = {"tournament": tournament, "form": form, "formats": Format.choices}
    return render(request, "tournaments/desk/setup.html", context)


@form_page
@permissions.organisers_only
def stage(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    found = get_object_or_404(tournament.stages, pk=pk)
    form = PlanForm(found.plan, _posted(request))
    by, confirmed, consequences = roles.account_of(request), "confirmed" in request.POST, []

    def save() -> None:
        rounds_to_come = form.cleaned_data["rounds_to_come"]
        setup.change_stage(tournament, by, pk, form.plan(), confirmed, rounds_to_come)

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
@permissions.organisers_only
def round_rules(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    part = get_object_or_404(Round, draw__stage__tournament=tournament, pk=pk)
    as_the_stage = "as_the_stage" in request.POST
    form = (forms.Form if as_the_stage else RulesForm)(
        _posted(request), initial=asdict(part.options)
    )

    def save() -> None:
        options = form.cleaned_data.get("options")
        setup.set_round_options(tournament, roles.account_of(request), pk, options)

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


@require_safe
@permissions.organisers_only
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    overview = DeskOverview(Programme(tournament), request.GET.get("round"))
    context = {"tournament": tournament, "desk": overview}
    return render(request, "tournaments/desk/desk.html", context)


@require_safe
@permissions.organisers_only
def draw(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    programme = Programme(tournament)
    # Another organiser may have drawn again or discarded it, so follow to what there is now.
    found = next((draw for draw in programme.draws if draw.pk == pk), None)
    if found is None and programme.draft:
        return redirect("tournaments:desk_draw", tournament.slug, programme.draft.pk)
    if found is None:
        return redirect("tournaments:desk", tournament.slug)
    context = {
        "tournament": tournament,
        "drawn": DrawOverview(programme, found, request.GET.get("round")),
    }
    return render(request, "tournaments/desk/draw.html", context)


@require_safe
@permissions.organisers_only
def trail(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    page = Paginator(tournament.changes.all(), CHANGES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "tournaments/desk/trail.html", {"tournament": tournament, "page": page})


@dataclass(frozen=True, slots=True)
class DeskRequest:
    tournament: Tournament
    by: By
    form: QueryDict

    @property
    def confirmed(self) -> bool:
        return "confirmed" in self.form

    @property
    def redraw(self) -> bool:
        return "redraw" in self.form

    def number(self, name: str) -> int:
        return _whole(name, self.form.get(name, ""))

    def numbers(self, name: str) -> list[int]:
        return [_whole(name, text) for text in self.form.getlist(name)]

    def page(self, route: str, *args: int) -> str:
        return reverse(f"tournaments:{route}", args=[self.tournament.slug, *args])


def _whole(name: str, text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise RefusedError(name, _("This must be a whole number.")) from None


def action(change: Callable[..., str | None]) -> Callable[..., HttpResponse]:
    """Make a view of a change, which may return the address to go on to."""

    @require_POST
    @permissions.organisers_only
    @wraps(change)
    def view(request: HttpRequest, tournament: Tournament, **ids: Any) -> HttpResponse:
        try:
            onward = change(DeskRequest(tournament, roles.account_of(request), request.POST), **ids)
        except ConsequencesError as error:
            answer = {
                "consequences": [*map(isolate_runs, error.consequences)],
                "may_redraw": error.may_redraw,
            }
            return JsonResponse(answer, status=409)
        except results.ScoresError as error:
            return JsonResponse({"refusal": str(error), "lines": error.messages}, status=400)
        except RefusedError as error:
            return JsonResponse({"refusal": error.message}, status=400)
        return JsonResponse({"next": onward})

    return view


def plain_action(change: Callable[..., None]) -> Callable[..., HttpResponse]:
    """For a change that takes only the id in its address."""
    return action(lambda asked, **ids: change(asked.tournament, asked.by, *ids.values()))


reject = plain_action(cards.reject)
revoke_code = plain_action(tables.revoke_code)


@action
def put_off(asked: DeskRequest, pk: int) -> None:
    tables.put_off(asked.tournament, asked.by, pk, asked.confirmed)


@action
def enter_scores(asked: DeskRequest) -> None:
    scores = overview.read_scores(asked.form)
    results.enter(asked.tournament, asked.by, scores, asked.confirmed, asked.redraw, cautious=True)


@action
def accept(asked: DeskRequest, pk: int) -> None:
    seen = asked.number("seen") if "seen" in asked.form else None
    cards.accept(asked.tournament, asked.by, pk, asked.confirmed, asked.redraw, seen, cautious=True)


@action
def preview(asked: DeskRequest) -> str:
    stage, number = asked.number("stage"), asked.number("number")
    draw = draws.preview(asked.tournament, asked.by, stage, number, "again" in asked.form)
    return asked.page("desk_draw", draw.pk)


@action
def discard(asked: DeskRequest) -> str:
    draws.discard(asked.tournament, asked.by)
    return asked.page("desk")


@action
def swap(asked: DeskRequest, pk: int) -> None:
    draws.swap(asked.tournament, asked.by, pk, asked.number("first"), asked.number("second"))


@action
def publish(asked: DeskRequest, pk: int) -> str:
    draws.publish(asked.tournament, asked.by, pk, asked.confirmed)
    return asked.page("desk")


@action
def withdraw(asked: DeskRequest, pk: int) -> str:
    draws.withdraw(asked.tournament, asked.by, pk, asked.confirmed, cautious=True)
    return asked.page("desk")


@action
def restore(asked: DeskRequest, pk: int) -> str:
    draws.restore(asked.tournament, asked.by, pk, asked.confirmed, cautious=True)
    return asked.page("desk")


@action
def set_tables(asked: DeskRequest) -> None:
    tables.set_tables(asked.tournament, asked.by, asked.number("tables"), asked.confirmed)


@action
def call(asked: DeskRequest, pk: int) -> None:
    table = asked.number("table") if asked.form.get("table") else None
    tables.call(asked.tournament, asked.by, pk, table, asked.confirmed)


@action
def clock(asked: DeskRequest) -> None:
    match asked.form.get("do"):
        case "pause" | "resume" as do:
            tables.run_clock(asked.tournament, asked.by, running=do == "resume")
        case "clear":
            tables.clear_clock(asked.tournament, asked.by)
        case _:
            minutes, warning = asked.number("minutes"), asked.number("warning_minutes")
            tables.start_clock(asked.tournament, asked.by, minutes, warning)


@action
def add_stage(asked: DeskRequest) -> str:
    kind = asked.form.get("format", "")
    if kind not in Format.values:
        raise RefusedError("format", _("Choose a format."))
    plan = Plan.usual(Format(kind)).annulling_dropouts()
    stage = setup.add_stage(asked.tournament, asked.by, plan)
    return asked.page("edit_stage", stage.pk)


@action
def remove_stage(asked: DeskRequest, pk: int) -> str:
    setup.remove_stage(asked.tournament, asked.by, pk, asked.confirmed, cautious=True)
    return asked.page("setup")


@action
def delete(asked: DeskRequest) -> str:
    if "ask" in asked.form and not asked.confirmed:
        raise ConsequencesError(setup.lost_with(asked.tournament))
    setup.delete(asked.tournament, asked.confirmed)
    return asked.tournament.club.get_absolute_url()
