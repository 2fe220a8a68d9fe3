from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from scoring.laws import RefusedError
from scoring.players.lists.preview import ListForm
from scoring.players.roles import account_of
from scoring.tournaments import entering, notes, rated
from scoring.tournaments.access import organisers_only
from scoring.tournaments.changing import ConsequencesError
from scoring.tournaments.entries.forms import EntryForm, SeedsForm
from scoring.tournaments.entries.lists import entered_players
from scoring.tournaments.models import Draw, Tournament
from scoring.tournaments.plans import Format, Seeding
from scoring.tournaments.programme import Programme
from scoring.web.checks import refusals_on
from scoring.web.decorators import form_page
from scoring.web.text import isolate


@require_safe
@organisers_only
def entries(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return entries_page(request, tournament, EntryForm(tournament))


def entries_page(request: HttpRequest, tournament: Tournament, form: EntryForm) -> HttpResponse:
    programme = Programme(tournament)
    entered = entered_players(tournament)
    upcoming = programme.upcoming
    if "more" in request.GET:
        form.fields["name"].widget.attrs["autofocus"] = True
    context = {
        "form": form,
        "list_form": ListForm(),
        "entries": sorted(programme.entries.values(), key=lambda e: (e.withdrawn, str(e).lower())),
        "records": [p for p in tournament.club.players.order_by("name") if p not in entered],
        "seed_notes": notes.shared_seeds(programme.entries.values()),
        "drawn": {pk for draw in programme.published() for pk in draw.seats},
        "takes_latecomers": upcoming
        and upcoming[0] == programme.stages[0]
        and upcoming[0].plan.format is Format.SWISS,
    }
    return render(request, "tournaments/entries/entries.html", context | _roll(tournament))


def _roll(tournament: Tournament) -> dict[str, Any]:
    states = list(tournament.entries.filter(withdrawn=False).values_list("checked_in", flat=True))
    return {"tournament": tournament, "expected": len(states), "present": sum(states)}


@require_POST
@organisers_only
def check_in(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Sets a state and never toggles one, so a repeated tap or a second desk does no harm."""
    which, present = request.POST.get("entry"), request.POST.get("present") == "yes"
    expected = tournament.entries.filter(withdrawn=False).select_related("player", "partner")
    chosen = [entry for entry in expected if which in ("everyone", str(entry.pk))]
    try:
        if chosen:
            entering.check_in(
                tournament, account_of(request), [entry.pk for entry in chosen], present
            )
    except RefusedError:  # removed by another desk this very moment
        chosen = []
    if not chosen:
        messages.error(request, _("That entry has been removed or withdrawn."))
    if "HX-Request" not in request.headers:
        return redirect("tournaments:entries", tournament.slug)
    if not chosen:
        return HttpResponseClientRefresh()
    chosen[0].checked_in = present
    context = {"entry": chosen[0], **_roll(tournament)}
    return render(request, "tournaments/entries/_checked.html", context)


@form_page
@organisers_only
def seeds(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    listed = tournament.entries.filter(withdrawn=False).select_related("player", "partner")
    ordered = sorted(listed, key=lambda entry: (entry.seed is None, entry.seed or 0))
    form = SeedsForm(ordered, request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_on(form):
            if form.changes:
                entering.set_seeds(tournament, account_of(request), form.changes)
            messages.success(request, _("Saved the seeds."))
            return redirect("tournaments:entries", tournament.slug)
    first, ratings = tournament.stages.first(), rated.for_seeding(tournament)
    context = {
        "tournament": tournament,
        "form": form,
        "rows": [
            (entry, field, [(player, ratings.get(player.pk)) for player in entry.players])
            for entry, field in zip(ordered, form, strict=True)
        ],
        "seed_notes": notes.shared_seeds(ordered),
        "unused": first and first.plan.seeding in (Seeding.LOT, Seeding.RATING),
        "published": Draw.objects.filter(stage=first, status=Draw.Status.PUBLISHED).exists(),
    }
    return render(request, "tournaments/entries/seeds.html", context)


@form_page
@organisers_only
def entry(request: HttpRequest, tournament: Tournament, pk: int) -> HttpResponse:
    found = get_object_or_404(tournament.entries.select_related("player", "partner"), pk=pk)
    context: dict[str, Any] = {"tournament": tournament, "entry": found}
    if request.method == "POST":
        try:
            done = _act(request, tournament, pk)
        except ConsequencesError as error:
            context["consequences"] = error.consequences
        except RefusedError as error:
            context["refusal"] = error.message
        else:
            messages.success(request, done.format(entry=isolate(str(found))))
            return redirect("tournaments:entries", tournament.slug)
    made = Draw.objects.filter(stage__tournament=tournament).exclude(status=Draw.Status.DRAFT)
    context["drawn"] = any(pk in draw.seats for draw in made)
    return render(request, "tournaments/entries/entry.html", context)


def _act(request: HttpRequest, tournament: Tournament, pk: int) -> str:
    by, confirmed = account_of(request), "confirmed" in request.POST
    match request.POST.get("action"):
        case "remove":
            entering.remove(tournament, by, pk, confirmed)
            return _("Removed {entry}.")
        case "withdraw":
            entering.withdraw(tournament, by, pk, confirmed)
            return _("Withdrew {entry}.")
        case "bring_back":
            entering.bring_back(tournament, by, pk, confirmed)
            return _("Brought back {entry}.")
    raise Http404
