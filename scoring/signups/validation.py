"""What somebody asks for, and whether the form can take it."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.players import private
from scoring.players.lists.rows import Person
from scoring.players.name_search import words
from scoring.players.records import clean_label, cleaned
from scoring.signups.models import Application, Decision, EventTerms
from scoring.signups.offers import Offering
from scoring.signups.places import name_key
from scoring.web.checks import as_refusal


@dataclass(frozen=True)
class Wish:
    event: int
    partner: str = ""
    partner_club: str = ""
    #: Only the desk's word on this counts.
    paid: bool = False


@dataclass(frozen=True)
class Candidate:
    person: Person
    wishes: tuple[Wish, ...]

    @property
    def everything(self) -> str:
        """For a digest. A person's `repr` leaves out what is private."""
        return repr((self, self.person.private))


def vetted(
    offering: Offering, candidate: Candidate, at_desk: bool, held: Collection[int] = ()
) -> Candidate:
    """As it is stored. Raises `RefusedError`.

    An event in which they have `held` a place need not be open. The desk may use any event, and
    keeps whatever particulars it has.
    """
    person = candidate.person
    named = cleaned({name: getattr(person, name) for name in ("name", "plays_for", "country")})
    if not candidate.wishes:
        raise RefusedError("events", _("Tick at least one event."))
    wishes = {wish.event: wish for wish in candidate.wishes}
    events = [_terms(offering, pk, at_desk or pk in held) for pk in wishes]
    particulars = (
        person.private if at_desk else person.private.only(offering.asks(events))
    ).cleaned()
    for terms in () if at_desk else events:
        for name in sorted(terms.eligibility.needs - particulars.known.keys()):
            message = _("{detail} is needed for {event}.")
            raise RefusedError(name, message.format(detail=private.label(name), event=terms))
    return Candidate(
        Person(**named, private=particulars),
        tuple(_wish(terms, wishes[terms.event_id], at_desk) for terms in events),
    )


def _terms(offering: Offering, pk: int, any_will_do: bool) -> EventTerms:
    terms = offering.terms.get(pk)
    if terms is None or terms.event.tie:
        raise RefusedError("events", _("An event that you ticked is no longer on this form."))
    if not any_will_do and terms not in offering.open_events:
        raise RefusedError("events", _("{event} takes no more entries.").format(event=terms))
    return terms


def _wish(terms: EventTerms, wish: Wish, at_desk: bool) -> Wish:
    paid = wish.paid and at_desk
    if not terms.event.doubles:
        return Wish(wish.event, paid=paid)
    with as_refusal(f"partner-{wish.event}"):
        partner = clean_label(wish.partner)
    with as_refusal(f"partner_club-{wish.event}"):
        club = clean_label(wish.partner_club)
    if not partner:
        message = _("Name a partner for {event}.").format(event=terms)
        raise RefusedError(f"partner-{wish.event}", message)
    return replace(wish, partner=partner, partner_club=club, paid=paid)


def breaches(offering: Offering, person: Person, events: Collection[int]) -> list[str]:
    return [
        _("{event}: {cause}").format(event=offering.terms[pk], cause=cause)
        for pk in events
        for cause in offering.terms[pk].eligibility.breaches([(person.name, person.private)])
    ]


class EarlierApplications:
    """Finds what has been sent for somebody already, by their name and club.

    Particulars tell namesakes apart only for the desk. Otherwise the form would tell a stranger
    whether they had guessed a birth date.
    """

    def __init__(self, offering: Offering, at_desk: bool) -> None:
        self.at_desk = at_desk
        self.by_name: dict[tuple[int, tuple[str, ...]], list[Application]] = defaultdict(list)
        for pk, turnout in offering.turnouts.items():
            standing = [one for place in turnout.places for one in place.applications]
            # An old sheet, given again, must not bring back those who have gone since.
            gone = [one for one in turnout.gone if at_desk or one.status == Decision.DECLINED]
            for one in standing + gone:
                self.by_name[pk, name_key(one.applicant.name)].append(one)

    def find(self, person: Person, event: int) -> Application | None:
        for one in self.by_name[event, name_key(person.name)]:
            known = one.applicant.person
            clubs = {tuple(words(club)) for club in (person.plays_for, known.plays_for) if club}
            differing = set(person.private.differences(known.private)) - {"phone"}
            if len(clubs) < 2 and not (self.at_desk and differing):
                return one
        return None
