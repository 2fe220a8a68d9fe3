"""Asking somebody to play, by a link or a code."""

import re
import secrets
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.players.accounts.identity import current_identity, ensure_identity
from scoring.players.accounts.personas import existing, persona
from scoring.players.models import Identity
from scoring.ratings.online import rating_of
from scoring.web import addresses, limits
from simulator.online.models import CODE_ALPHABET, CODE_LENGTH, Duel, Invite, Origin
from simulator.online.play import duels
from simulator.online.terms import Terms

LIFE = timedelta(days=1)
MOST_OPEN = 20
#: Wrong codes. A whole hall shares one address, so the tight limit is on one browser. Right codes
#: cost nothing, and a link or its QR code works even while an address is shut out.
FROM_A_BROWSER, FROM_A_VISITOR = "10/5 minutes", "200/10 minutes"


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
        held.duel = duels.start_between(
            people, terms.opening, terms.clock, terms.rated, Origin.INVITE
        )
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


def look_up_code(request: HttpRequest, code: str) -> Invite:
    """Counted before the code is checked, so that guesses sent at once all count."""
    browser = f"{limits.address(request)} {request.META.get('CSRF_COOKIE', '')}"
    counted = [
        limits.check(FROM_A_BROWSER, "codes from a browser", browser),
        *limits.per_visitor(FROM_A_VISITOR, "codes from a visitor", request),
    ]
    invite = by_code(code)
    limits.refund(counted)
    return invite


@dataclass(frozen=True, slots=True)
class InviteOut:
    id: str
    url: str
    code: str | None
    host: str
    host_rating: str
    terms: Terms
    #: Whoever is asking sent it.
    yours: bool
    #: The id of its game, once it has been accepted.
    game: str | None

    @classmethod
    def of(cls, request: HttpRequest, sent: Invite) -> "InviteOut":
        host = existing(sent.host)
        return cls(
            sent.slug,
            addresses.public_url(request, sent.get_absolute_url()),
            sent.code,
            host.name if host else str(sent.host),
            str(rating_of(host)),
            Terms.of(sent),
            yours=sent.host == current_identity(request),
            game=sent.duel.match.slug if sent.duel else None,
        )


def arrive(request: HttpRequest, name: str = "") -> Identity:
    """The visitor as somebody who plays online, under that name if they are a guest."""
    if current_identity(request) is None:
        limits.per_visitor("1200/10 minutes", "online guests", request)
    identity = ensure_identity(request)
    persona(identity, name)
    return identity


def send(request: HttpRequest, terms: Terms, name: str) -> Invite:
    limits.per_visitor("600/10 minutes", "invitations", request)
    return create(arrive(request, name), terms)


def withdraw_own(request: HttpRequest, sent: Invite) -> None:
    if sent.host != current_identity(request):
        raise PermissionDenied(_("Only whoever sent an invitation can withdraw it."))
    withdraw(sent)


def find_invite(slug: str) -> Invite:
    if found := standing().select_related("duel__match").filter(slug=slug).first():
        return found
    raise Http404(_("This invitation has been withdrawn, or has run out."))
