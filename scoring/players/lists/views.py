from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from scoring.players import clubs
from scoring.players.lists.forms import ListForm
from scoring.players.lists.preview import Preview
from scoring.players.lists.storing import store
from scoring.players.models import Club
from scoring.players.roles import require_organiser
from scoring.web.methods import form_page


@form_page
def import_players(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    require_organiser(request, club)
    form, preview = ListForm.of(request), None
    if form.is_valid():
        with transaction.atomic():
            clubs.hold(club)
            preview = Preview(form, club)
            if preview.confirmed:
                store(club, preview.mentions)
                messages.success(request, _("Imported: {tally}").format(tally=preview.tally()))
                return redirect(club)
    context = {"club": club, "form": form, "preview": preview}
    return render(request, "players/lists/import.html", context)
