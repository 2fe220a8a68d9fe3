"""A club's organiser chooses a file, sees what it would do, and imports it."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from scoring.players.models import Club
from scoring.players.roles import account_of, require_organiser
from scoring.players.views.shortcuts import in_club
from scoring.sol import reader, uploads
from scoring.sol.cards import PROGRAM
from scoring.sol.models import Upload
from scoring.tournaments import setup
from scoring.tournaments.models import Tournament
from scoring.web.decorators import form_page
from scoring.web.middleware import accepts


class FileForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("SoL export"),
        help_text=gettext_lazy("A .sol or .sol.gz file, or the .zip of a backup, of up to 8 MB."),
        widget=forms.FileInput({"data-most": uploads.MAX_BYTES}),
    )


@accepts(uploads.MAX_BYTES)
@form_page
@in_club(require_organiser)
def choose(request: HttpRequest, club: Club) -> HttpResponse:
    form = FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()
    form.fields["file"].widget.attrs["data-too-large"] = reader.too_large(uploads.MAX_BYTES)
    if form.is_valid():
        try:
            return redirect(uploads.receive(club, account_of(request), form.cleaned_data["file"]))
        except reader.SolError as error:
            form.add_error("file", str(error))
    running = club.sol_uploads.filter(status=Upload.Status.RUNNING).only("slug", "club").first()
    return render(request, "sol/choose.html", {"club": club, "form": form, "running": running})


@never_cache
@form_page
@in_club(require_organiser)
def upload(request: HttpRequest, club: Club, key: str) -> HttpResponse:
    found = club.sol_uploads.defer("content").filter(slug=key).first()
    if found is None:
        messages.info(request, _("An upload is kept for a day. Choose the file again."))
        return redirect("sol:choose", club.slug)
    if request.method == "POST":
        uploads.start(found)
        return redirect(found)
    if request.headers.get("HX-Request") and found.status != Upload.Status.RUNNING:
        return HttpResponseClientRefresh()
    # Those that need a look come first, and then the latest.
    findings = sorted(
        found.report.tournaments, key=lambda one: (bool(one.differences), one.date), reverse=True
    )
    context = {"club": club, "upload": found, "report": found.report, "findings": findings}
    return render(request, "sol/upload.html", context)


@form_page
@login_required
def remove(request: HttpRequest, slug: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, slug=slug, imported_from=PROGRAM)
    club = tournament.club
    require_organiser(request, club)
    if request.method == "POST":
        setup.delete(tournament)
        messages.success(request, _("Removed {tournament}.").format(tournament=tournament))
        return redirect(club)
    return render(request, "sol/remove.html", {"club": club, "tournament": tournament})
