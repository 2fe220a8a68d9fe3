"""The pages of a meet's desk: the hall, one check-in, and its set-up."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from scoring.laws import RefusedError
from scoring.players import roles
from scoring.players.name_search import words
from scoring.tournaments import permissions
from scoring.tournaments.desk.forms import MeetForm, NewMeetForm
from scoring.tournaments.desk.overview import DeskOverview, ScoreLine
from scoring.tournaments.desk.under_way import hall_for_slip
from scoring.tournaments.desk.views import chosen_club, posted, saved
from scoring.tournaments.entries import attendance
from scoring.tournaments.hall import meets
from scoring.tournaments.models import Meet
from scoring.tournaments.pages.hall import HallBoard, HallMatch
from scoring.web import precedence
from scoring.web.checks import refusals_on
from scoring.web.decorators import form_page, once


@form_page
@never_cache
@once
def new(request: HttpRequest) -> HttpResponse:
    if request.method != "POST" and not request.user.is_authenticated:
        return render(request, "tournaments/desk/welcome.html")
    user = roles.account_of(request)
    initial = {"date": timezone.localdate(), "club": request.GET.get("club"), "tables": 24}
    form = NewMeetForm(roles.organised_by(request), posted(request), initial=initial)
    if form.is_valid():
        permissions.limit_new_tournament(user)
        with refusals_on(form), transaction.atomic():
            hall = form.cleaned_data["tables"], form.cleaned_data["time_zone"]
            meet = meets.create(chosen_club(form, user), form.details(), *hall)
            return redirect("tournaments:meet_desk", meet.slug)
    return render(request, "tournaments/meets/new.html", {"form": form})


@require_safe
@permissions.meet_organisers_only
@precedence.after_writes()
def desk(request: HttpRequest, meet: Meet) -> HttpResponse:
    if meet.implicit:
        return redirect("tournaments:desk", meet.events.get().slug)
    hall = HallBoard(meet)
    context = {"meet": meet, "hall": hall, "events": list(map(DeskOverview, hall.programmes))}
    return render(request, "tournaments/meets/desk.html", context)


@require_safe
@permissions.meet_organisers_only
def whole_queue(request: HttpRequest, meet: Meet) -> HttpResponse:
    return render(request, "tournaments/meets/queue.html", {"meet": meet, "hall": HallBoard(meet)})


@require_safe
@permissions.meet_organisers_only
def slip(
    request: HttpRequest, meet: Meet, number: int | None = None, pk: int | None = None
) -> HttpResponse:
    """What the desk can do with a table and the match on it, or with a match that waits."""
    table = None if number is None else get_object_or_404(meet.tables, number=number)
    hall = hall_for_slip(meet, table.number) if table else HallBoard(meet)
    seated = (one.fixture for one in hall.now if one.fixture.table == number)
    fixture = next(seated, None) if table else hall.matches.get(pk or 0)
    if not (table or fixture):
        raise Http404
    context = {
        "meet": meet,
        "table": table,
        "fixture": fixture,
        "shown": fixture and HallMatch(hall, fixture),
        "line": fixture and ScoreLine(fixture),
        "before": next((one for one in hall.played if one.fixture.table == number), None),
        "has_stream": bool(hall.floor.room.kept),
    }
    return render(request, "tournaments/hall/_slip.html", context)


@require_safe
@permissions.meet_organisers_only
def roll(request: HttpRequest, meet: Meet) -> HttpResponse:
    return render(request, "tournaments/meets/roll.html", _roll(meet))


def _roll(meet: Meet) -> dict[str, Any]:
    here, entered = attendance.present(meet), defaultdict(list)
    for entry in attendance.entries_of(meet):
        for player in entry.players:
            entered[player].append(entry.tournament)
    people = [(player, events, player.pk in here) for player, events in entered.items()]
    return {
        "meet": meet,
        "people": sorted(people, key=lambda person: words(person[0].shown_name)),
        "expected": len(people),
        "present": len(here & {player.pk for player in entered}),
    }


@require_POST
@permissions.meet_organisers_only
def tick(request: HttpRequest, meet: Meet) -> HttpResponse:
    """Sets a state and never toggles one, so a repeated tap or a second desk does no harm."""
    which, here = request.POST.get("player"), request.POST.get("present") == "yes"
    chosen = [one for one in _roll(meet)["people"] if which in ("everyone", str(one[0].pk))]
    try:
        if ids := [one[0].pk for one in chosen]:
            attendance.check_in(meet, roles.account_of(request), ids, here)
    except RefusedError:  # removed by another desk this very moment
        chosen = []
    if not chosen:
        messages.error(request, _("That entry has been removed or withdrawn."))
    if "HX-Request" not in request.headers:
        return redirect("tournaments:roll", meet.slug)
    if not chosen:
        return HttpResponseClientRefresh()
    context = {"meet": meet, "player": chosen[0][0], "events": chosen[0][1], "here": here}
    return render(request, "tournaments/meets/_tick.html", context)


@form_page
@permissions.meet_organisers_only
def details(request: HttpRequest, meet: Meet) -> HttpResponse:
    form, by = MeetForm(posted(request), initial=vars(meet)), roles.account_of(request)
    if saved(request, form, lambda: meets.change_details(meet, by, form.details())):
        return redirect("tournaments:meet_desk", meet.slug)
    return render(request, "tournaments/meets/setup.html", {"meet": meet, "form": form})
