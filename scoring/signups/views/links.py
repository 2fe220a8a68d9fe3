"""The pages of a private link. Its key comes from the fragment once, and the session keeps it."""

from dataclasses import dataclass
from decimal import Decimal

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from scoring.players.lists.preview import describe_private
from scoring.players.views.shortcuts import reported
from scoring.signups import amendments
from scoring.signups.forms import ApplicantForm
from scoring.signups.models import Applicant, Application, EventTerms, Signup
from scoring.signups.offers import Offering, offerings_of
from scoring.signups.places import Place
from scoring.signups.views import shortcuts
from scoring.web.addresses import public_url
from scoring.web.checks import refusals_on
from scoring.web.decorators import form_page
from scoring.web.text import isolate


@dataclass(frozen=True)
class ApplicationLine:
    application: Application
    terms: EventTerms
    #: None if it has been declined or withdrawn.
    place: Place | None
    #: It has been withdrawn from an entry that it did not make, and which stands.
    still_entered: bool

    @property
    def due(self) -> bool:
        place = self.place
        return bool(self.terms.fee and place and not (place.paid or place.waiting))

    @property
    def pays(self) -> bool:
        """A pair's fee is asked of whoever applied first."""
        return bool(self.place and self.place.first == self.application)


@dataclass(frozen=True)
class ApplicantCard:
    applicant: Applicant
    details: str
    lines: list[ApplicationLine]

    @property
    def standing(self) -> list[ApplicationLine]:
        return [line for line in self.lines if line.place]


def cards(applicants: list[Applicant], offerings: list[Offering]) -> list[ApplicantCard]:
    lines: dict[int, list[ApplicationLine]] = {one.pk: [] for one in applicants}
    for turnout in (turnout for offering in offerings for turnout in offering.turnouts.values()):
        placed = [(one, place) for place in turnout.places for one in place.applications]
        for one, place in [*placed, *((one, None) for one in turnout.gone)]:
            if one.applicant_id in lines:
                line = ApplicationLine(one, turnout.terms, place, one in turnout.still_entered)
                lines[one.applicant_id].append(line)
    return [
        ApplicantCard(one, describe_private(one.person.private), lines[one.pk])
        for one in applicants
    ]


def _admits(request: HttpRequest, signup: Signup) -> bool:
    key = request.POST.get("key") or request.session.get(shortcuts.OPENED, {}).get(signup.slug, "")
    return constant_time_compare(signup.key, key)


def _door(request: HttpRequest, found: Signup | None) -> HttpResponse:
    refused = request.method == "POST"
    status = 404 if found is None else 403 if refused else 200
    context = {"gone": found is None, "refused": refused}
    return render(request, "signups/door.html", context, status=status)


@never_cache
@form_page
def signup(request: HttpRequest, slug: str) -> HttpResponse:
    found = Signup.objects.filter(slug=slug).first()
    offerings = offerings_of(found) if found else []
    if not (found and offerings and _admits(request, found)):
        return _door(request, found if offerings else None)
    if request.method == "POST":
        return _act(request, found, offerings[0])
    people = cards(list(found.applicants.all()), offerings)
    due = [line for card in people for line in card.lines if line.due and line.pays]
    owed = sum((line.terms.fee for line in due), Decimal(0))
    link = public_url(request, found.link)
    return shortcuts.page(
        request, "signup", offerings[0], signup=found, cards=people, owed=owed, link=link
    )


def _act(request: HttpRequest, found: Signup, offering: Offering) -> HttpResponse:
    if "forget" in request.POST:
        opened = request.session.get(shortcuts.OPENED, {})
        request.session[shortcuts.OPENED] = {s: key for s, key in opened.items() if s != found.slug}
        messages.success(request, _("This browser now needs the link to open that entry."))
        return redirect("signups:notice", offering.subject.slug)
    shortcuts.remember(request, found)
    for applicant in found.applicants.filter(
        pk__in=shortcuts.ids(request.POST.getlist("withdraw"))
    ):
        shortcuts.limit_sending(request)
        if events := shortcuts.ids(request.POST.getlist("events")):
            with reported(request, _("Withdrew {entry}.").format(entry=isolate(applicant.name))):
                amendments.withdraw(applicant, events)
        else:
            messages.error(request, _("Tick the events to withdraw from."))
    return redirect(found.link)


@never_cache
@form_page
def change(request: HttpRequest, slug: str, person: int) -> HttpResponse:
    found = Signup.objects.filter(slug=slug).first()
    offerings = offerings_of(found) if found else []
    if not (found and offerings and _admits(request, found)):
        return _door(request, found if offerings else None)
    applicant, offering = get_object_or_404(found.applicants, pk=person), offerings[0]
    form = ApplicantForm(offering, request.POST if request.method == "POST" else None, applicant)
    if form.is_bound:
        shortcuts.limit_sending(request)
    if form.is_valid():
        with refusals_on(form):
            exception = form.cleaned_data["exception"]
            amendments.change(offering.meet, applicant, form.candidate, exception=exception)
            messages.success(request, _("Saved."))
            return redirect(found.link)
    form.add_other_errors()
    return shortcuts.page(request, "change", offering, signup=found, applicant=applicant, form=form)
