"""What the form's views share."""

from collections.abc import Callable, Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import constant_time_compare

from scoring.laws import RefusedError
from scoring.players.lists.preview import as_text
from scoring.signups.forms import SheetForm
from scoring.signups.models import Signup
from scoring.signups.offers import Offering
from scoring.signups.sheets import EntrySheet
from scoring.tournaments.models import Meet
from scoring.web import limits

#: In a session: the keys of the private links that it has opened, by slug, the latest last.
OPENED = "signups"
MOST_OPENED = 50


def offering_of(meet: Meet) -> Offering:
    offering = Offering(meet)
    if meet.implicit and not offering.lone:  # an imported tournament
        raise Http404
    return offering


def page(
    request: HttpRequest, name: str, offering: Offering, status: int = 200, **more: Any
) -> HttpResponse:
    context = {
        "offering": offering,
        "meet": offering.meet,
        "tournament": offering.lone,
        "slug": offering.subject.slug,
    }
    return render(request, f"signups/{name}.html", context | more, status=status)


def ids(values: Iterable[str]) -> set[int]:
    return {int(value) for value in values if value.isdecimal() and len(value) < 19}


def limit_sending(request: HttpRequest) -> None:
    limits.per_visitor("120/hour", "entry forms", request)


def turned_away(response: HttpResponse, error: limits.TooManyError) -> HttpResponse:
    """For a form that is shown again, since the usual page for a limit would lose its values."""
    response.status_code, response["Retry-After"] = 429, error.retry_after
    return response


def remember(request: HttpRequest, signup: Signup) -> None:
    keys = request.session.get(OPENED, {}) | {signup.slug: signup.key}
    request.session[OPENED] = dict(list(keys.items())[-MOST_OPENED:])


def opened(request: HttpRequest, offering: Offering) -> list[Signup]:
    """What has been sent from this browser, or opened in it."""
    keys = request.session.get(OPENED, {})
    found = Signup.objects.filter(slug__in=keys, applicants__applications__event__in=offering.terms)
    sent = found.distinct().order_by("pk").prefetch_related("applicants")
    return [signup for signup in sent if constant_time_compare(signup.key, keys[signup.slug])]


def sheet_page(
    request: HttpRequest,
    name: str,
    offering: Offering,
    take: Callable[[EntrySheet], HttpResponse],
    at_desk: bool,
) -> HttpResponse:
    """Ask for a list, show how it reads, and `take` it once that is confirmed."""
    form = SheetForm(request.POST, request.FILES) if request.method == "POST" else SheetForm()
    context: dict[str, Any] = {"form": form, "example": _example(offering, at_desk)}
    if form.is_valid():
        sheet = EntrySheet(
            form, offering, at_desk, form.cleaned_data["club"], opened(request, offering)
        )
        try:
            if sheet.confirmed:
                return take(sheet)
        except RefusedError as refusal:
            context["refusal"] = refusal.message
        text = "" if form.sheets[1:] else as_text(form.sheets[0])
        context |= {"sheet": sheet, "mend": SheetForm(initial={"text": text, "club": sheet.club})}
    return page(request, name, offering, **context)


def _example(offering: Offering, at_desk: bool) -> list[str]:
    """A row of headings that would do. They are in the words that a list is read by."""
    events = offering.for_players if at_desk else offering.open_events
    asked = {"born": "Birth date", "sex": "Sex", "phone": "Phone", "registration": "Registration"}
    return [
        "Name",
        "Club",
        *(heading for name, heading in asked.items() if name in offering.asks(events)),
        *(str(terms) for terms in events if events[1:] or terms.event.doubles),
        *(["Paid"] if at_desk else []),
    ]
