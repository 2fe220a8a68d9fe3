"""The organiser's side of the form: answers, an entry sheet, fees and the set-up."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from scoring.laws import RefusedError
from scoring.players.roles import account_of
from scoring.players.views.shortcuts import reported
from scoring.signups import acceptance, amendments, fees, notices, submissions
from scoring.signups.forms import ApplicantForm, NoticeForm, TermsForm
from scoring.signups.models import Applicant
from scoring.signups.sheets import EntrySheet
from scoring.signups.views import links
from scoring.signups.views.shortcuts import ids, offering_of, page, sheet_page
from scoring.tournaments.models import Meet
from scoring.tournaments.permissions import meet_organisers_only
from scoring.web.addresses import link_to, public_url
from scoring.web.checks import refusals_on
from scoring.web.decorators import form_page


def _to(route: str, meet: Meet) -> HttpResponse:
    return redirect(f"signups:{route}", offering_of(meet).subject.slug)


@require_safe
@meet_organisers_only
def applications(request: HttpRequest, meet: Meet) -> HttpResponse:
    offering = offering_of(meet)
    return page(
        request,
        "desk",
        offering,
        turnouts=[offering.turnouts[terms.event_id] for terms in offering.for_players],
        pending=any(place.pending for place in offering.places),
        link=link_to(request, reverse("signups:notice", args=[offering.subject.slug])),
    )


@require_POST
@meet_organisers_only
def accept(request: HttpRequest, meet: Meet) -> HttpResponse:
    chosen, data, refusal = ids(request.POST.getlist("place")), request.POST.dict(), ""
    if "confirm" in data:
        try:
            done = acceptance.accept(meet, account_of(request), chosen, data)
            if not done.hindrance:
                _report(request, done.admissions)
                return _to("desk", meet)
        except RefusedError as error:
            refusal = _("{cause} Nothing was stored.").format(cause=error.message)
    offering = offering_of(meet)
    preview = acceptance.AcceptancePreview(offering, chosen, data)
    if not preview.places:
        messages.warning(request, _("No entry that is still to be answered was ticked."))
        return _to("desk", meet)
    remarkable = [one for one in preview.admissions if one.remarkable]
    return page(
        request, "accept", offering, preview=preview, remarkable=remarkable, refusal=refusal
    )


def _report(request: HttpRequest, admissions: list[acceptance.Admission]) -> None:
    if count := sum(one.goes_ahead for one in admissions):
        done = ngettext("Accepted {count} entry.", "Accepted {count} entries.", count)
        messages.success(request, done.format(count=count))
    if left := len(admissions) - count:
        held = ngettext(
            "{count} was not accepted, and is still to be answered.",
            "{count} were not accepted, and are still to be answered.",
            left,
        )
        messages.warning(request, held.format(count=left))


@require_POST
@meet_organisers_only
def decline(request: HttpRequest, meet: Meet) -> HttpResponse:
    for pk in ids(request.POST.getlist("reconsider")):
        acceptance.reconsider(meet, pk)
    if chosen := ids(request.POST.getlist("decline")):
        if acceptance.decline(meet, chosen):
            messages.success(request, _("Declined. Their private link says so."))
        else:
            messages.warning(request, _("That entry has been answered or withdrawn already."))
    return _to("desk", meet)


@form_page
@meet_organisers_only
def applicant(request: HttpRequest, meet: Meet, pk: int) -> HttpResponse:
    offering = offering_of(meet)
    applicants = Applicant.objects.filter(applications__event__meet=meet).distinct()
    found, organiser = get_object_or_404(applicants, pk=pk), account_of(request)
    if "erase" in request.POST:
        amendments.erase(found)
        messages.success(request, _("{name} is deleted.").format(name=found))
        return _to("desk", meet)
    if "new_link" in request.POST:
        amendments.replace_link(found.signup)
        messages.success(request, _("The old link no longer works."))
        return redirect(request.path)
    if "withdraw" in request.POST:
        with reported(request, _("Withdrew {entry}.").format(entry=found)):
            amendments.withdraw(found, offering.terms, organiser)
        return _to("desk", meet)
    form = ApplicantForm(offering, request.POST or None, found, desk=True)
    if form.is_valid():
        with refusals_on(form):
            amendments.change(meet, found, form.candidate, organiser)
            messages.success(request, _("Saved."))
            return _to("desk", meet)
    form.add_other_errors()
    [card] = links.cards([found], [offering])
    link, sharing = public_url(request, found.signup.link), found.signup.applicants.count()
    return page(request, "applicant", offering, card=card, form=form, link=link, sharing=sharing)


@form_page
@meet_organisers_only
def sheet(request: HttpRequest, meet: Meet) -> HttpResponse:
    def take(read: EntrySheet) -> HttpResponse:
        if count := len({one.applicant for one in submissions.take_sheet(meet, read.candidates)}):
            done = ngettext(
                "Took the entries of {count} player. Accept them below.",
                "Took the entries of {count} players. Accept them below.",
                count,
            )
            messages.success(request, done.format(count=count))
        else:
            messages.success(request, _("All of these entries had been sent already."))
        return _to("desk", meet)

    return sheet_page(request, "sheet", offering_of(meet), take, at_desk=True)


@form_page
@meet_organisers_only
def payments(request: HttpRequest, meet: Meet) -> HttpResponse:
    if request.method == "POST":
        # Only what this organiser changed, so that another's ticks stand.
        was, now = set(request.POST.getlist("was")), set(request.POST.getlist("paid"))
        gone = fees.mark_paid(meet, {key: key in now for key in was ^ now})
        messages.success(request, _("Saved."))
        if gone:
            lost = ngettext(
                "{count} tick was not saved, since its entry has changed meanwhile.",
                "{count} ticks were not saved, since their entries have changed meanwhile.",
                gone,
            )
            messages.warning(request, lost.format(count=gone))
        return _to("fees", meet)
    offering = offering_of(meet)
    bills = fees.bills(offering)
    whole = fees.Bill("", [charge for bill in bills for charge in bill.charges])
    return page(request, "fees", offering, bills=bills, whole=whole)


@form_page
@meet_organisers_only
def setup(request: HttpRequest, meet: Meet) -> HttpResponse:
    offering, data = offering_of(meet), request.POST if request.method == "POST" else None
    # An event that was added after the page was opened is left as it is.
    sent = ids(request.POST.getlist("event"))
    events = {pk: TermsForm(t, data if pk in sent else None) for pk, t in offering.terms.items()}
    bound = {pk: one for pk, one in events.items() if one.is_bound}
    with timezone.override(meet.zone):
        form = NoticeForm(offering, data)
        if form.is_valid() and all(one.is_valid() for one in bound.values()):
            with refusals_on(form):
                try:
                    terms = {pk: one.cleaned_data for pk, one in bound.items()}
                    notices.set_up(meet, form.cleaned_data, terms)
                except notices.TermsRefusedError as refusal:
                    bound[refusal.event].add_error(refusal.field, refusal.message)
                else:
                    messages.success(request, _("Saved."))
                    return _to("desk", meet)
        return page(request, "setup", offering, form=form, events=events.values())
