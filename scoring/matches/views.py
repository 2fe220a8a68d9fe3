"""The pages around the console: setting up a match, and sharing it with another umpire."""

from uuid import uuid4

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from scoring.matches import access, log
from scoring.matches.forms import EditForm, JoinForm, SetupForm
from scoring.matches.models import SLUG_LENGTH, SLUG_LETTERS, Match
from scoring.matches.setup import Setup, start_match
from scoring.players.accounts.identity import current_identity, ensure_identity
from scoring.web.checks import refusals_on
from scoring.web.decorators import form_page, once


@form_page
@once
def new(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = SetupForm(request.POST)
        if form.is_valid():
            access.limit_new_match(request)
            with refusals_on(form):
                owner = ensure_identity(request)
                match = start_match(form.setup(), owner, form.cleaned_data["time_zone"])
                return redirect("matches:console", match.slug)
    else:
        identity = current_identity(request)
        last = (
            Match.umpired.filter(owner=identity).order_by("created_at").last() if identity else None
        )
        form = SetupForm(initial=SetupForm.initial_after(Setup.of(last) if last else None))
    context = {"form": form, "slug_letters": SLUG_LETTERS, "slug_length": SLUG_LENGTH}
    return render(request, "matches/setup.html", context)


@never_cache
@form_page
@access.umpires_only
def edit(request: HttpRequest, match: Match, author: log.Author) -> HttpResponse:
    initial = SetupForm.initial_from(Setup.of(match)) | {"id": uuid4(), "seq": match.seq + 1}
    form = EditForm(request.POST.copy() or None, initial=initial)
    begun = match.events.in_force().exists()
    if begun:
        form.fix_the_rules()
    if form.is_valid():
        access.limit_new_event(match)
        entry = log.NewEvent(
            form.cleaned_data["id"], form.cleaned_data["seq"], "setup", form.setup()
        )
        try:
            with refusals_on(form):
                log.record(match, entry, author)
                return redirect("matches:console", match.slug)
        except log.StaleError as stale:
            form.data["seq"] = str(stale.last + 1)  # type: ignore[index]
            message = _("The match changed while this page was open. Check, and save again.")
            form.add_error(None, message)
    context = {"form": form, "match": match, "begun": begun}
    return render(request, "matches/setup.html", context)


@never_cache
@form_page
def join(request: HttpRequest, slug: str) -> HttpResponse:
    match = get_object_or_404(Match.umpired, slug=slug)
    form = JoinForm(request.POST or None)
    if form.is_valid() and not access.admit(request, match, **form.cleaned_data):
        message = _("This link is incomplete or has been replaced. Ask the umpire for it.")
        form.add_error(None, message)
    if access.author_for(request, match):
        # Without a fragment of its own, the browser would keep the key in the address bar.
        return redirect(reverse("matches:console", args=[slug]) + "#")
    context = {"form": form, "match": match}
    return render(request, "matches/join.html", context, status=403 if form.errors else 200)


@require_POST
@access.umpires_only
def new_link(request: HttpRequest, match: Match, author: log.Author) -> HttpResponse:
    if not access.may_replace_link(author, match):
        raise PermissionDenied(_("Only the phone that started the match can replace its link."))
    access.replace_link(match, author)
    messages.success(request, _("The umpire link is replaced. The old one no longer works."))
    return redirect("matches:console", match.slug)
