"""Taking what people send: by the form, as a club's list, or as a sheet at the desk."""

from collections.abc import Collection, Sequence
from dataclasses import asdict, replace
from typing import Any

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.laws.words import listed
from scoring.players.lists.rows import Person
from scoring.players.models import User
from scoring.signups.models import Applicant, Application, Decision, Signup
from scoring.signups.offers import Offering, holding
from scoring.signups.validation import Candidate, EarlierApplications, breaches, vetted
from scoring.tournaments.models import Meet

MOST_IN_A_LIST = 200
MOST_IN_AN_EVENT = 1000


def send(
    meet: Meet,
    candidates: Sequence[Candidate],
    token: str,
    *,
    exception: bool = False,
    namesake: bool = False,
    listed: bool = False,
    sender: User | None = None,
    own: Collection[Signup] = (),
) -> Signup:
    """Take all or none, under one private link.

    `token` is the random id of the form that they were typed in. The same form with the same
    values gives what it gave before, until something in that is withdrawn. Somebody who is in one
    of the sender's `own` forms is refused, unless they are said to be a `namesake`, or is passed
    over if they are `listed` with others. A repeat of anybody else's form is left to the desk.
    """
    if len(candidates) > MOST_IN_A_LIST:
        message = _("A list has {most} players at most. Send it in parts.")
        raise RefusedError("list", message.format(most=MOST_IN_A_LIST))
    sent = repr((token, [candidate.everything for candidate in candidates]))
    digest = salted_hmac("signups", sent, algorithm="sha256").hexdigest() if token else ""
    with holding(meet) as offering:
        if digest and (first := meet.club.signups.filter(digest=digest).first()):
            earlier = Application.objects.filter(applicant__signup=first).select_related("entry")
            if all(one.status != Decision.WITHDRAWN for one in earlier):
                return first
            own = [*own, first]
            meet.club.signups.filter(pk=first.pk).update(digest="")
        if offering.closed:
            raise RefusedError("form", offering.closed)
        candidates = [vetted(offering, candidate, at_desk=False) for candidate in candidates]
        if not namesake:
            candidates = _not_sent_before(offering, candidates, own, listed)
        for one in candidates if not exception else ():
            require_eligible(offering, one.person, [wish.event for wish in one.wishes])
        signup = meet.club.signups.create(digest=digest, sender=sender)
        made = _store([(signup, one) for one in candidates], namesake)
        require_room(offering, made, at_desk=False)
    return signup


def take_sheet(meet: Meet, candidates: Sequence[Candidate]) -> list[Application]:
    """The desk's own list, at any time. Each player has a link of their own.

    For those who have applied already it can only add a Paid tick. Returns what is new.
    """
    with holding(meet) as offering:
        earlier, fresh, paid = EarlierApplications(offering, None), [], []
        for one in (vetted(offering, candidate, at_desk=True) for candidate in candidates):
            known = {wish: earlier.find(one.person, wish.event) for wish in one.wishes}
            paid += [found.pk for wish, found in known.items() if found and wish.paid]
            if wishes := tuple(wish for wish, found in known.items() if not found):
                fresh.append((Signup(club=meet.club), replace(one, wishes=wishes)))
        Application.objects.filter(pk__in=paid).update(paid=True)
        Signup.objects.bulk_create(signup for signup, _one in fresh)
        made = _store(fresh)
        require_room(offering, made, at_desk=True)
    return made


def _not_sent_before(
    offering: Offering, candidates: Sequence[Candidate], own: Collection[Signup], listed: bool
) -> list[Candidate]:
    earlier, fresh = EarlierApplications(offering, own), []
    for one in candidates:
        again = [wish for wish in one.wishes if earlier.find(one.person, wish.event)]
        if again and not listed:
            message = _(
                "An entry for {name} in {event} has been sent already. To change it, use its "
                "private link or ask the organiser."
            )
            event = offering.terms[again[0].event]
            raise RefusedError("namesake", message.format(name=one.person.name, event=event))
        if wishes := tuple(wish for wish in one.wishes if wish not in again):
            fresh.append(replace(one, wishes=wishes))
    if not fresh:
        raise RefusedError("list", _("All of these entries have been sent already."))
    return fresh


def require_eligible(offering: Offering, person: Person, events: Collection[int]) -> None:
    if causes := breaches(offering, person, events):
        raise RefusedError("exception", " ".join(causes))


def columns_of(person: Person) -> dict[str, Any]:
    named = {name: getattr(person, name) for name in ("name", "other_name", "plays_for", "country")}
    return named | asdict(person.private)


def _store(sent: Sequence[tuple[Signup, Candidate]], namesake: bool = False) -> list[Application]:
    applicants = Applicant.objects.bulk_create(
        Applicant(signup=signup, namesake=namesake, **columns_of(one.person))
        for signup, one in sent
    )
    return Application.objects.bulk_create(
        Application(
            applicant=applicant,
            event_id=wish.event,
            partner=wish.partner,
            partner_club=wish.partner_club,
            paid=wish.paid,
        )
        for applicant, (_signup, one) in zip(applicants, sent, strict=True)
        for wish in one.wishes
    )


def require_room(offering: Offering, made: Sequence[Application], at_desk: bool) -> None:
    """Once they are stored, since only then is it known who completes a pair that has a place."""
    now, new = Offering(offering.meet), set(made)
    for turnout in (now.turnouts[pk] for pk in sorted({one.event_id for one in made})):
        if sum(len(place.applications) for place in turnout.places) > MOST_IN_AN_EVENT:
            message = _("{event} has {most} applications, which is the limit. Ask the organiser.")
            raise RefusedError("events", message.format(event=turnout.terms, most=MOST_IN_AN_EVENT))
        late = [place for place in turnout.places if place.waiting and place.first in new]
        if late and not (at_desk or offering.notice.waiting_list):
            message = _("{event} is full, and has no waiting list. There is no place for {names}.")
            names = listed([place.name for place in late])
            raise RefusedError("events", message.format(event=turnout.terms, names=names))
