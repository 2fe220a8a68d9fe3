"""Who owes what, by club. A pair owes one fee, under the club of whoever applied first."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal

from scoring.players.name_search import words
from scoring.signups.models import Application, EventTerms, Receipt
from scoring.signups.offers import Offering, holding
from scoring.signups.places import Place
from scoring.tournaments.models import Entry, Meet


@dataclass(frozen=True)
class Charge:
    #: Stands for it in a form.
    key: str
    name: str
    club: str
    terms: EventTerms
    paid: bool
    #: What a tick is stored on.
    of: Place | Entry | Application
    #: It waits, has gone or repeats an entry, so it is listed only while it is marked as paid.
    placeless: bool = False


@dataclass(frozen=True)
class Bill:
    club: str
    charges: list[Charge]

    @property
    def total(self) -> Decimal:
        return _sum(charge for charge in self.charges if not charge.placeless)

    @property
    def paid(self) -> Decimal:
        return _sum(charge for charge in self.charges if charge.paid and not charge.placeless)

    @property
    def held(self) -> Decimal:
        """Paid by those who have no place, and so perhaps to be given back."""
        return _sum(charge for charge in self.charges if charge.placeless)

    @property
    def owed(self) -> Decimal:
        return _sum(charge for charge in self.charges if not charge.paid)


def _sum(charges: Iterable[Charge]) -> Decimal:
    return sum((charge.terms.fee for charge in charges), Decimal(0))


def charges(offering: Offering) -> list[Charge]:
    """For each place, and each entry that was made at the desk, in the events that have a fee."""
    found, applied = [], set()
    for turnout in offering.turnouts.values():
        terms = turnout.terms
        for place in turnout.places:
            key, club = f"form-{place.pk}", place.first.applicant.plays_for
            placeless = bool(place.waiting or place.twin)
            found.append(Charge(key, place.name, club, terms, place.paid, place, placeless))
            applied.add(place.entry)
        for one in turnout.gone:
            club = one.applicant.plays_for
            found.append(Charge(f"form-{one.pk}", str(one), club, terms, one.paid, one, True))
    entries = Entry.objects.filter(tournament__in=offering.terms)
    for entry in entries.select_related(*Entry.NAMED_BY, "receipt"):
        if entry not in applied and entry.tournament_id:
            terms, paid = offering.terms[entry.tournament_id], hasattr(entry, "receipt")
            key, club = f"desk-{entry.pk}", entry.player.plays_for
            found.append(Charge(key, entry.name, club, terms, paid, entry, entry.withdrawn))
    return [charge for charge in found if charge.terms.fee]


def bills(offering: Offering) -> list[Bill]:
    """In alphabetical order, with those of no club last. Case and punctuation part no club."""
    by_club = defaultdict(list)
    for charge in charges(offering):
        if charge.paid or not charge.placeless:
            by_club[tuple(words(charge.club))].append(charge)
    return [
        Bill(own[0].club, sorted(own, key=lambda charge: words(charge.name)))
        for _club, own in sorted(by_club.items(), key=lambda item: (not item[0], item[0]))
    ]


def mark_paid(meet: Meet, ticks: Mapping[str, bool]) -> int:
    """Set the ticks of those charges, by key. Returns how many of them are no longer there."""
    with holding(meet) as offering:
        found = {charge.key: charge for charge in charges(offering)}
        for key in ticks.keys() & found.keys():
            if found[key].paid != ticks[key]:
                _mark(found[key].of, ticks[key])
    return len(ticks.keys() - found.keys())


def _mark(of: Place | Entry | Application, paid: bool) -> None:
    if isinstance(of, Application):
        Application.objects.filter(pk=of.pk).update(paid=paid)
    elif isinstance(of, Entry):
        if paid:
            Receipt.objects.create(entry=of)
        else:
            Receipt.objects.filter(entry=of).delete()
    elif paid:
        _mark(of.first, True)
    else:
        for part in filter(None, [*of.applications, of.entry]):
            _mark(part, False)
