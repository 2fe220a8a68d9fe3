"""Asking somebody to play, by a link or a code."""

import re
import secrets
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.players.models import Identity
from simulator.online import meeting
from simulator.online.models import CODE_ALPHABET, CODE_LENGTH, Duel, Invite, Origin
from simulator.online.terms import Terms

LIFE = timedelta(days=1)
MOST_OPEN = 20


class TakenError(RefusedError):
    """Somebody else has accepted the invitation, or it is gone."""


def standing() -> QuerySet[Invite]:
    """Those that can be accepted, or have been."""
    fresh = Q(created_at__gt=timezone.now() - LIFE)
    return Invite.objects.filter(fresh | Q(duel__isnull=False))


def sent_by(host: Identity) -> QuerySet[Invite]:
    return standing().filter(host=host, duel=None).order_by("-created_at")


def create(host: Identity, terms: Terms) -> Invite:
    if sent_by(host).count() >= MOST_OPEN:
        message = _("You have {count} invitations open. Withdraw one first.")
        raise RefusedError("invite", message.format(count=MOST_OPEN))
    for _another_code in range(3):
        with suppress(IntegrityError), transaction.atomic():
            return Invite.objects.create(host=host, **asdict(terms))
    return Invite.objects.create(host=host, **asdict(terms))


def by_code(typed: str) -> Invite:
    code = re.sub(r"[\s-]", "", typed).upper()
    if len(code) != CODE_LENGTH:
        raise RefusedError("code", _("A code has six letters and digits."))
    if strays := [character for character in code if character not in CODE_ALPHABET]:
        message = _("No code has “{character}” in it. Check it and try again.")
        raise RefusedError("code", message.format(character=strays[0]))
    if invite := standing().filter(code=code).first():
        return invite
    raise RefusedError("code", _("No invitation has that code. Check it, or ask for a new one."))


@transaction.atomic
def accept(invite: Invite, guest: Identity) -> Duel:
    """The first to accept plays, and a toss gives the break. Accepting again changes nothing."""
    held = standing().select_for_update(no_key=True).filter(pk=invite.pk).first()
    if held is None:
        raise TakenError("invite", _("This invitation has been withdrawn, or has run out."))
    if held.host_id == guest.pk:
        raise RefusedError("invite", _("This is your own invitation. Send it to your opponent."))
    if held.duel is None:
        terms, people = Terms.of(held), [held.host, guest]
        secrets.SystemRandom().shuffle(people)
        held.duel = meeting.meet(people, terms.opening, terms.clock, terms.rated, Origin.INVITE)
        held.save(update_fields=["duel"])
    elif held.duel.side_of(guest) is None:
        raise TakenError("invite", _("Somebody else has accepted this invitation. You can watch."))
    return held.duel


@transaction.atomic
def withdraw(invite: Invite) -> None:
    for held in Invite.objects.select_for_update().filter(pk=invite.pk):
        if held.duel_id:
            raise TakenError("invite", _("This invitation has already been accepted."))
        held.delete()


def clear_old() -> None:
    old = Invite.objects.filter(code__isnull=False, created_at__lte=timezone.now() - LIFE)
    if old.exists():
        old.filter(duel=None).delete()
        old.update(code=None)
