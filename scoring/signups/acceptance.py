"""The organiser's answers. Accepting matches names to the club's records, as a list does."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from scoring.players import private
from scoring.players.lists.matching import ListedPerson, store
from scoring.players.lists.preview import MatchPreview
from scoring.players.lists.rows import ListRow, Person
from scoring.players.models import Player
from scoring.signups.models import Applicant, Application, Decision
from scoring.signups.offers import Offering, holding
from scoring.signups.places import Place
from scoring.tournaments.entries import roster
from scoring.tournaments.models import Entry, Meet
from scoring.tournaments.trail import By

#: A record, or somebody who is about to get one.
Who = Player | ListedPerson


@dataclass
class Admission:
    place: Place
    #: In the order of the place's applications, and then a partner who has sent none.
    people: list[Who]
    #: Why it cannot be accepted, whatever the organiser says.
    obstacle: str = ""
    breaches: list[str] = field(default_factory=list)
    unknowns: list[str] = field(default_factory=list)
    excepted: bool = False

    @property
    def goes_ahead(self) -> bool:
        return not self.obstacle and (self.excepted or not self.breaches)

    @property
    def remarkable(self) -> bool:
        place = self.place
        return bool(self.obstacle or self.breaches or self.unknowns or place.waiting or place.doubt)


class AcceptancePreview(MatchPreview):
    """What accepting those places would do, given the answers and exceptions in `data`."""

    strict = True

    def __init__(
        self, offering: Offering, chosen: Collection[int], data: Mapping[str, Any]
    ) -> None:
        super().__init__(data)
        self.places = [place for place in offering.places if place.pending and place.pk in chosen]
        #: Those whom no record is known for yet. A partner who sent no form goes by the place.
        self.unmatched: dict[Applicant | Place, Person] = {
            one.applicant: one.applicant.person
            for place in self.places
            for one in place.applications
            if not one.applicant.player_id
        }
        self.unmatched |= {
            place: Person(place.absent_partner, place.first.partner_club)
            for place in self.places
            if place.absent_partner
        }
        people = list(self.unmatched.values())
        self.reading.rows = [ListRow(n, (person,)) for n, person in enumerate(people, start=1)]
        shown = [(p.pk, p.side, p.terms.eligibility, bool(p.waiting)) for p in self.places]
        self.find_records(offering.meet.club, shown)
        self.admissions = self._admissions(offering)

    def _admissions(self, offering: Offering) -> list[Admission]:
        listed = dict(zip(self.unmatched, (m.listed for m in self.mentions), strict=True))
        matched = [one.applicant.player_id for p in self.places for one in p.applications]
        records = Player.objects.select_related("private").in_bulk(filter(None, matched))
        entries = Entry.objects.filter(tournament__in=offering.terms, team=None)
        #: Each player's side in each event, and whether it has withdrawn.
        sides: dict[tuple[int | None, Who], tuple[set[Who], bool]] = {
            (entry.tournament_id, player): (set(entry.players), entry.withdrawn)
            for entry in entries.select_related("player", "partner")
            for player in entry.players
        }
        admissions = []
        for place in self.places:
            people: list[Who] = [
                listed.get(one.applicant) or records[one.applicant.player_id]
                for one in place.applications
            ]
            people += [listed[place]] if place in listed else []
            admission = self._admission(place, people)
            admission.obstacle = _obstacle(admission, sides)
            if admission.goes_ahead:
                side = set(map(_identity, people))
                sides |= {(place.terms.event_id, who): (side, False) for who in side}
            admissions.append(admission)
        return admissions

    def _admission(self, place: Place, people: list[Who]) -> Admission:
        side = [
            (name, who.particulars if isinstance(who, ListedPerson) else private.on_record(who))
            for (name, _sent), who in zip(place.side, people, strict=True)
        ]
        limits = place.terms.eligibility
        return Admission(
            place,
            people,
            breaches=[] if place.entry else limits.breaches(side),
            unknowns=limits.unknowns(side),
            excepted=f"exception-{place.pk}" in self.data,
        )

    @property
    def hindrance(self) -> str:
        """Why a confirmation was not acted on."""
        if "confirm" not in self.data:
            return ""
        if not self.unchanged:
            return _("These entries or the club’s records have changed. Look again, then accept.")
        if not all(verdict.answer for verdict in self.verdicts):
            return _("Several records fit a name. Say which is meant.")
        return ""


def _identity(who: Who) -> Who:
    return who.record or who if isinstance(who, ListedPerson) else who


def _obstacle(
    admission: Admission, sides: Mapping[tuple[int | None, Who], tuple[set[Who], bool]]
) -> str:
    place, side = admission.place, set(map(_identity, admission.people))
    if len(side) < 1 + place.terms.event.doubles:
        return _("A pair needs two different players.")
    for (name, _sent), who in zip(place.side, admission.people, strict=True):
        entered, withdrawn = sides.get((place.terms.event_id, _identity(who)), (side, False))
        if entered != side:
            return _("{name} is entered with another partner.").format(name=name)
        if withdrawn:
            message = _("{name} has been withdrawn. Bring them back among the event’s entries.")
            return message.format(name=name)
    return ""


def accept(
    meet: Meet, by: By, chosen: Collection[int], data: Mapping[str, Any]
) -> AcceptancePreview:
    """Enter each place that can go ahead, unless the preview that it returns has a `hindrance`.

    The cap holds nobody back here: whoever the organiser chooses is let in.
    """
    with holding(meet) as offering:
        preview = AcceptancePreview(offering, chosen, {**data, "confirm": ""})
        if not preview.hindrance:
            _enter(offering, by, [one for one in preview.admissions if one.goes_ahead])
    return preview


def _enter(offering: Offering, by: By, admissions: list[Admission]) -> None:
    listed = {
        who: None for one in admissions for who in one.people if isinstance(who, ListedPerson)
    }
    stored = store(offering.meet.club, [who.first for who in listed])
    by_event: dict[int, dict[Place, list[Player]]] = defaultdict(dict)
    for one in admissions:
        side = [stored[who] if isinstance(who, ListedPerson) else who for who in one.people]
        by_event[one.place.terms.event_id][one.place] = side
    for pk, sides in by_event.items():
        event = offering.terms[pk].event
        roster.enter(event, by, list(sides.values()))
        entries = {frozenset(entry.player_ids): entry for entry in event.entries.all()}
        for place, side in sides.items():
            for application, player in zip(place.applications, side, strict=False):
                application.entry = entries[frozenset(player.pk for player in side)]
                application.answer, application.applicant.player = Decision.ACCEPTED, player
    accepted = [application for one in admissions for application in one.place.applications]
    Application.objects.bulk_update(accepted, ["entry", "answer"])
    Applicant.objects.bulk_update({one.applicant for one in accepted}, ["player"])


def decline(meet: Meet, chosen: Collection[int]) -> int:
    """Returns how many of those places were still to be answered."""
    with holding(meet) as offering:
        places = [place for place in offering.places if place.pending and place.pk in chosen]
        unanswered = [one.pk for place in places for one in place.applications if not one.entry]
        Application.objects.filter(pk__in=unanswered).update(answer=Decision.DECLINED)
    return len(places)


def reconsider(meet: Meet, pk: int) -> None:
    """Undo a refusal. The application has its old turn again."""
    with holding(meet) as offering:
        declined = Application.objects.filter(pk=pk, event__in=offering.terms, entry=None)
        declined.exclude(answer=Decision.WITHDRAWN).update(answer=Decision.PENDING)
