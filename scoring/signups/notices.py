"""Setting the form up: its notice, and each event's terms."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.players import private
from scoring.players.eligibility import MIXED
from scoring.signups.models import EventTerms, Notice
from scoring.signups.offers import holding, notices_of
from scoring.tournaments.changes import changing_hall
from scoring.tournaments.entries.roster import MOST_ENTRIES
from scoring.tournaments.models import Meet
from scoring.web.checks import as_refusal, check_range
from scoring.web.text import plain_text

OLDEST = 120


class TermsRefusedError(RefusedError):
    """A refusal of one event's field."""

    event: int


def set_up(meet: Meet, notice: Mapping[str, Any], terms: Mapping[int, Mapping[str, Any]]) -> None:
    """Store those fields of the `Notice`, and of the `EventTerms` of each event by its id.

    Nobody who has applied or been accepted is dropped by a lower cap or a new limit.
    """
    for name in "text", "payment", "currency":
        with as_refusal(name):
            plain_text(notice.get(name, ""))
    if not set(notice.get("asks", ())) <= set(private.NAMES):
        raise RefusedError("asks", _("The form cannot ask for that."))
    # A change of the hall's too, since its public pages link to the notice.
    with holding(meet) as offering, changing_hall(meet, None):
        for pk in terms.keys() & offering.terms.keys():
            _set_terms(offering.terms[pk], terms[pk])
        kept = offering.notice
        kept.tournament, kept.meet = offering.lone, None if offering.lone else offering.meet
        for name, value in notice.items():
            setattr(kept, name, value)
        if kept.published and not offering.offered:
            raise RefusedError("published", _("Put at least one event on the form first."))
        Notice.objects.filter(pk__in=[one.pk for one in notices_of(meet) if one != kept]).delete()
        kept.save()


def _set_terms(terms: EventTerms, values: Mapping[str, Any]) -> None:
    for name, value in values.items():
        setattr(terms, name, value)
    try:
        _check(terms)
    except RefusedError as refusal:
        error = TermsRefusedError(refusal.field, refusal.message)
        error.event = terms.event_id
        raise error from refusal
    terms.save()


def _check(terms: EventTerms) -> None:
    check_range("cap", terms.cap, 1, MOST_ENTRIES)
    check_range("youngest", terms.youngest, 1, OLDEST)
    check_range("oldest", terms.oldest, terms.youngest or 1, OLDEST)
    if terms.fee < 0:
        raise RefusedError("fee", _("A fee cannot be less than nothing."))
    if terms.sex == MIXED and not terms.event.doubles:
        raise RefusedError("sex", _("Only an event for pairs can be mixed."))
