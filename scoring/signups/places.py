"""An event's applications as players and pairs, in the order in which they get places.

Nothing here is stored, so a withdrawal or a higher cap moves the waiting list up by itself.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from scoring.players.eligibility import Side
from scoring.players.name_search import words
from scoring.players.private import Particulars
from scoring.signups.models import Application, Decision, EventTerms
from scoring.tournaments.models import Entry


@lru_cache(maxsize=4096)
def name_key(name: str) -> tuple[str, ...]:
    """The same for "Asha Rao" and "RAO, Asha"."""
    return tuple(sorted(words(name))) or (name,)


@dataclass(eq=False)
class Place:
    terms: EventTerms
    #: Two, where both partners have sent the form.
    applications: list[Application]
    #: Its number on the waiting list, or 0.
    waiting: int = 0
    #: Why the organiser should look before accepting it.
    doubt: str = ""

    @property
    def first(self) -> Application:
        return self.applications[0]

    @property
    def pk(self) -> int:
        return self.first.pk

    @property
    def entry(self) -> Entry | None:
        return next((one.entry for one in self.applications if one.entry), None)

    @property
    def pending(self) -> bool:
        return any(one.status == Decision.PENDING for one in self.applications)

    @property
    def absent_partner(self) -> str:
        """One who is named, and has sent no form for this event."""
        alone = self.terms.event.doubles and len(self.applications) == 1
        return self.first.partner if alone else ""

    @property
    def side(self) -> Side:
        sent = [(one.applicant.name, Particulars.of(one.applicant)) for one in self.applications]
        return [*sent, (self.absent_partner, Particulars())] if self.absent_partner else sent

    @property
    def name(self) -> str:
        return " & ".join(name for name, _particulars in self.side)

    @property
    def breaches(self) -> list[str]:
        return self.terms.eligibility.breaches(self.side)

    @property
    def plain(self) -> bool:
        """It can be accepted with the rest, at no second thought."""
        return self.pending and not (self.waiting or self.doubt)

    @property
    def paid(self) -> bool:
        return any(one.paid for one in self.applications) or hasattr(self.entry, "receipt")


@dataclass(frozen=True)
class Turnout:
    terms: EventTerms
    places: list[Place]
    #: Applications that were declined or withdrawn.
    gone: list[Application]
    #: Entries that stand, whether they came by the form or not.
    entered: int

    @property
    def pending(self) -> list[Place]:
        return [place for place in self.places if place.pending and not place.waiting]

    @property
    def in_doubt(self) -> int:
        return sum(bool(place.doubt or place.breaches) for place in self.pending)

    @property
    def accepted(self) -> list[Place]:
        return [place for place in self.places if not place.pending]

    @property
    def waiting(self) -> list[Place]:
        return [place for place in self.places if place.waiting]

    @property
    def free(self) -> int | None:
        """None if there is no cap."""
        if self.terms.cap is None:
            return None
        return max(self.terms.cap - self.entered - sum(not p.entry for p in self.places), 0)


def line_up(terms: EventTerms, applications: Sequence[Application], entered: int) -> Turnout:
    """The applications are in the order in which they came. A pair's turn is the earlier one's."""
    standing = [one for one in applications if one.stands]
    gone = [one for one in applications if not one.stands]
    partners = _partners(standing) if terms.event.doubles else {}
    places, seen = [], set()
    for one in standing:
        if one not in seen:
            places.append(Place(terms, [one, partners[one]] if one in partners else [one]))
            seen.update(places[-1].applications)
    asking = [place for place in places if not place.entry]
    if terms.cap is not None:
        for number, place in enumerate(asking[max(terms.cap - entered, 0) :], start=1):
            place.waiting = number
    if terms.event.doubles:
        _raise_doubts(places, gone)
    return Turnout(terms, places, gone, entered)


def _partners(applications: Sequence[Application]) -> dict[Application, Application]:
    """Two are a pair if they share an entry, or if each names the other, one of them in full."""
    by_name, by_entry = defaultdict(list), defaultdict(list)
    for one in applications:
        by_name[name_key(one.applicant.name)].append(one)
        if one.entry_id:
            by_entry[one.entry_id].append(one)
    partners: dict[Application, Application] = {}
    for one, other, *_more in (both for both in by_entry.values() if len(both) > 1):
        partners |= {one: other, other: one}
    for one in applications:
        for other in by_name[name_key(one.partner)]:
            free = one != other and one not in partners and other not in partners
            apart = one.entry_id and other.entry_id
            if free and not apart and _could_be(other.partner, one.applicant.name):
                partners |= {one: other, other: one}
    return partners


def _could_be(one: str, other: str) -> bool:
    """As "Ben" or "B. Kumar" could be Ben Kumar."""

    def within(short: Sequence[str], full: Sequence[str]) -> bool:
        initials = {word[0] for word in full}
        return bool(set(short) & set(full)) and set(short) <= {*full, *initials}

    first, second = name_key(one), name_key(other)
    return within(first, second) or within(second, first)


def _raise_doubts(places: Sequence[Place], gone: Iterable[Application]) -> None:
    named = Counter(key for p in places for key in {name_key(name) for name, _known in p.side})
    left = {name_key(one.applicant.name) for one in gone if one.status == Decision.WITHDRAWN}
    for place in (place for place in places if not place.entry):
        twice = [name for name, _known in place.side if named[name_key(name)] > 1]
        if len(place.side) < 2:
            place.doubt = _("{name} has no partner.").format(name=place.name)
        elif twice:
            place.doubt = _("{name} is named in another pair too.").format(name=twice[0])
        elif place.absent_partner and name_key(place.absent_partner) in left:
            place.doubt = _("{name} has withdrawn.").format(name=place.absent_partner)
