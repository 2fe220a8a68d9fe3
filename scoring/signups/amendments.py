"""Changing or withdrawing what was sent, by its private link or at the desk."""

from collections.abc import Collection
from dataclasses import asdict, replace

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.matches.models import new_key
from scoring.players import clubs, private
from scoring.players.lists.rows import Person
from scoring.players.models import Player, User
from scoring.players.name_search import words
from scoring.signups import retention
from scoring.signups.models import Applicant, Application, Decision, Signup
from scoring.signups.offers import Offering, holding
from scoring.signups.places import name_key
from scoring.signups.submissions import columns_of, require_eligible, require_room
from scoring.signups.validation import Candidate, Wish, vetted
from scoring.tournaments import locks
from scoring.tournaments.entries import roster
from scoring.tournaments.models import Draw, Entry, Meet, Program

#: The particulars that an event's limits go by.
CHECKED = ("born", "sex")


def change(
    meet: Meet,
    applicant: Applicant,
    candidate: Candidate,
    organiser: User | None = None,
    exception: bool = False,
) -> None:
    """Make their details, and their events in this meet, those of the candidate.

    An event that stays keeps its turn. If it was accepted and it may now be somebody else who
    plays, it goes back to the organiser.
    """
    at_desk = organiser is not None
    with holding(meet) as offering:
        if offering.closed and not at_desk:
            raise RefusedError("form", offering.closed)
        applicant = Applicant.objects.get(pk=applicant.pk)
        sent = {one.event_id: one for one in applicant.applications.select_related("entry")}
        held = {pk for pk, one in sent.items() if one.stands}
        candidate = vetted(offering, candidate, at_desk, held)
        was, wishes = applicant.person, {wish.event: wish for wish in candidate.wishes}
        now = replace(candidate.person, country=was.country)
        if not at_desk:  # The form does not show what the desk has added.
            unasked = set(private.NAMES) - offering.asks(offering.offered)
            now = replace(now, private=now.private.over(was.private.only(unasked)))
        another = _may_be_another(was, now)
        if not (at_desk or exception):
            require_eligible(offering, now, wishes.keys() - (() if another else held))
        for pk in held:
            if pk in offering.terms and pk not in wishes:
                _withdraw(sent[pk], organiser)
            elif another or (pk in wishes and _has_new_partner(sent[pk], wishes[pk])):
                _reopen(sent[pk], organiser)
        made = [
            _ask(offering, applicant, wish, sent.get(pk), at_desk) for pk, wish in wishes.items()
        ]
        record = None if another else applicant.player
        Applicant.objects.filter(pk=applicant.pk).update(**columns_of(now), player=record)
        if record:
            _pass_on(record, was.private, now.private)
        require_room(offering, [one for one in made if one.event_id not in held], at_desk)


def _may_be_another(was: Person, now: Person) -> bool:
    return (
        name_key(was.name) != name_key(now.name)
        or words(was.plays_for) != words(now.plays_for)
        or bool(now.private.only(CHECKED).differences(was.private))
    )


def _pass_on(record: Player, was: private.Particulars, now: private.Particulars) -> None:
    """To the club's record, except over a birth date or a sex that it has already."""
    news = [name for name, value in now.known.items() if was.known.get(name) != value]
    private.add({record: private.on_record(record).only(CHECKED).over(now.only(news))})


def _has_new_partner(application: Application, wish: Wish) -> bool:
    return name_key(application.partner) != name_key(wish.partner)


def _ask(
    offering: Offering, applicant: Applicant, wish: Wish, sent: Application | None, at_desk: bool
) -> Application:
    one = sent or Application(applicant=applicant, event_id=wish.event)
    if one.status == Decision.DECLINED and not at_desk:
        message = _("The organiser has declined the entry for {event}.")
        raise RefusedError("events", message.format(event=offering.terms[wish.event]))
    if not one.stands:
        one.answer, one.entry, one.asked_at = Decision.PENDING, None, timezone.now()
    one.partner, one.partner_club = wish.partner, wish.partner_club
    one.save()
    return one


@transaction.atomic
def withdraw(applicant: Applicant, events: Collection[int], organiser: User | None = None) -> None:
    """From those events, also after the deadline. With the last, their particulars are erased."""
    clubs.hold(applicant.signup.club)
    for pk in events:
        if one := applicant.applications.filter(event=pk).first():
            locks.hold(one.event)
            if (one := Application.objects.get(pk=one.pk)).stands:
                _withdraw(one, organiser)
    if not any(one.stands for one in Application.objects.filter(applicant=applicant)):
        Applicant.objects.filter(pk=applicant.pk).update(**asdict(private.Particulars()))


def _withdraw(application: Application, organiser: User | None) -> None:
    event, entry = application.event, application.entry
    if entry and _is_drawn(entry):
        if any(fixture.has_play for fixture in event.fixtures.all()):
            message = _("Play has begun in {event}, so only its desk can withdraw an entry.")
            raise RefusedError("events", message.format(event=event))
        roster.withdraw(event, organiser or Program.ENTRANT, entry.pk, confirmed=True)
        return
    _reopen(application, organiser)
    application.answer = Decision.WITHDRAWN
    application.save()


def _reopen(application: Application, organiser: User | None) -> None:
    """Take its entry out. It, and a partner's application, wait for the organiser again."""
    if (entry := application.entry) is None:
        return
    if _is_drawn(entry):
        message = _("{event} has been drawn, so who plays in it cannot be changed here.")
        raise RefusedError("events", message.format(event=application.event))
    application.answer, application.entry = Decision.PENDING, None
    application.paid |= hasattr(entry, "receipt")
    application.save()
    entry.applications.update(answer=Decision.PENDING)
    roster.remove(application.event, organiser or Program.ENTRANT, entry.pk)


def _is_drawn(entry: Entry) -> bool:
    draws = Draw.objects.filter(stage__tournament=entry.tournament_id)
    return any(entry.pk in draw.seats for draw in draws.exclude(status=Draw.Status.DRAFT))


def replace_link(signup: Signup) -> None:
    """The old link stops working, and so does sending the old form again."""
    Signup.objects.filter(pk=signup.pk).update(key=new_key(), digest="")


@transaction.atomic
def erase(applicant: Applicant) -> None:
    """Delete all that was sent for them. The club's record and its entries stay."""
    club = applicant.signup.club
    clubs.hold(club)
    Applicant.objects.filter(pk=applicant.pk).delete()
    retention.clear_away(club.pk)
