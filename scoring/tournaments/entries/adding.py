"""Entering by typing and by list. A typed name is a list of one, previewed only if in doubt."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from scoring.laws import RefusedError
from scoring.players import clubs
from scoring.players.lists.files import Sheet, SheetLine
from scoring.players.lists.preview import ListForm, pack
from scoring.players.roles import account_of
from scoring.tournaments.access import organisers_only
from scoring.tournaments.entries.forms import EntryForm
from scoring.tournaments.entries.lists import EntryList
from scoring.tournaments.entries.views import entries_page
from scoring.tournaments.models import Tournament
from scoring.web.decorators import form_page
from scoring.web.text import isolate


@require_POST
@organisers_only
def typed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = EntryForm(tournament, request.POST)
    if not form.is_valid():
        return entries_page(request, tournament, form=form)
    sheet = Sheet([SheetLine(1, ["Name", "Partner"][: len(form.names)]), SheetLine(2, form.names)])
    return _bring_in(request, tournament, ListForm({"packed": pack([sheet])}), by_hand=True)


@form_page
@organisers_only
def listed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _bring_in(request, tournament, ListForm.of(request), by_hand=False)


def _bring_in(
    request: HttpRequest, tournament: Tournament, form: ListForm, by_hand: bool
) -> HttpResponse:
    preview, refusal = None, ""
    if form.is_valid():
        try:
            with transaction.atomic():
                clubs.hold(tournament.club)
                preview = EntryList(form, tournament)
                if preview.is_plain() if by_hand else preview.confirmed:
                    _enter(request, preview)
                    page = reverse("tournaments:entries", args=[tournament.slug])
                    return redirect(f"{page}?more" if by_hand else page)
        except RefusedError as error:
            refusal = _("{cause} Nothing was stored.").format(cause=error.message)
            preview = EntryList(form, tournament)  # the first holds records that were rolled back
    context = {"tournament": tournament, "form": form, "preview": preview, "refusal": refusal}
    return render(request, "tournaments/entries/list.html", context)


def _enter(request: HttpRequest, preview: EntryList) -> None:
    new = preview.enter(account_of(request), "checked_in" in request.POST)
    said = []
    if len(new) == 1:
        said.append(_("Entered {entry}.").format(entry=isolate(str(new[0]))))
    elif new:
        made = ngettext("Made {count} entry.", "Made {count} entries.", len(new))
        said.append(made.format(count=len(new)))
    if again := len(preview.by_row()) - len(new):
        over = ngettext("{count} was entered already.", "{count} were entered already.", again)
        said.append(over.format(count=again))
    messages.success(request, " ".join(said))
