"""The notice and its form, which need no account."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from scoring.players import roles
from scoring.players.models import User
from scoring.signups import submissions
from scoring.signups.forms import ApplicantForm, SheetForm
from scoring.signups.models import Signup
from scoring.signups.offers import Offering
from scoring.signups.sheets import EntrySheet
from scoring.signups.views import shortcuts
from scoring.tournaments.permissions import meet_at
from scoring.web import decorators, limits
from scoring.web.checks import refusals_on
from scoring.web.decorators import form_page

#: Anybody can send a workbook, and each is read by a process of its own.
_readers = limits.Slots(3)


@never_cache
@form_page
def notice(request: HttpRequest, slug: str) -> HttpResponse:
    offering = shortcuts.offering_of(meet_at(slug))
    form = ApplicantForm(offering, request.POST if request.method == "POST" else None)
    if form.is_bound:
        try:
            shortcuts.limit_sending(request)
        except limits.TooManyError as error:
            form.add_error(None, error.message)
            return shortcuts.turned_away(_notice_page(request, offering, form), error)
    if form.is_valid():
        with refusals_on(form):
            signup = submissions.send(
                offering.meet,
                [form.candidate],
                request.POST.get(decorators.FIELD, ""),
                exception=form.cleaned_data["exception"],
                namesake=form.cleaned_data["namesake"],
                sender=_sender(request, offering),
                own=shortcuts.opened(request, offering),
            )
            return _sent(request, signup)
    form.add_other_errors()
    return _notice_page(request, offering, form)


def _sender(request: HttpRequest, offering: Offering) -> User | None:
    """An organiser fills the form in for other people, so it is no part of their own data."""
    if isinstance(request.user, User) and not roles.may_organise(request, offering.meet.club):
        return request.user
    return None


def _notice_page(request: HttpRequest, offering: Offering, form: ApplicantForm) -> HttpResponse:
    may_organise = roles.may_organise(request, offering.meet.club)
    return shortcuts.page(
        request,
        "notice",
        offering,
        form=form,
        may_organise=may_organise,
        shown=offering.notice.published or may_organise,
        own=shortcuts.opened(request, offering),
    )


def _sent(request: HttpRequest, signup: Signup) -> HttpResponse:
    shortcuts.remember(request, signup)
    messages.success(request, _("Sent. Keep the private link on this page."))
    return redirect(signup.link)


@never_cache
@form_page
def club_list(request: HttpRequest, slug: str) -> HttpResponse:
    offering = shortcuts.offering_of(meet_at(slug))

    def take(sheet: EntrySheet) -> HttpResponse:
        token, exception = request.POST.get(decorators.FIELD, ""), "exception" in request.POST
        own = shortcuts.opened(request, offering)
        signup = submissions.send(
            offering.meet, sheet.candidates, token, exception=exception, listed=True, own=own
        )
        return _sent(request, signup)

    if request.method != "POST":
        return shortcuts.sheet_page(request, "club_list", offering, take, at_desk=False)
    if not offering.notice.published:
        return shortcuts.page(request, "club_list", offering, status=403)
    try:
        shortcuts.limit_sending(request)
    except limits.TooManyError as error:
        form = SheetForm(initial=request.POST.dict())
        shown = shortcuts.page(request, "club_list", offering, form=form, too_many=error.message)
        return shortcuts.turned_away(shown, error)
    with _readers.taken(_("Other lists are being read. Send yours again in a moment.")):
        return shortcuts.sheet_page(request, "club_list", offering, take, at_desk=False)
