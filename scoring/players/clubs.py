"""Every change to a club and its members. Each holds the club's row, so they never cross."""

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, get_random_string
from django.utils.text import slugify
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.players.models import Club, Invitation, Membership, Role, User

RESERVED_SLUGS = {"", "new"}


def hold(club: Club) -> None:
    """Wait for, and then shut out, any other change to the club until the transaction ends."""
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)


@transaction.atomic
def found_club(name: str, owner: User | None, *, example: bool = False) -> Club:
    """Founding a club that they own already gives that one. A command founds one with no owner."""
    if owner is not None:
        # Held so that two taps cannot each find none.
        User.objects.select_for_update(no_key=True).get(pk=owner.pk)
        if own := owner.memberships.filter(role=Role.OWNER, club__name=name).first():
            return own.club
    stem = slug = slugify(name)[:60]
    while True:
        if slug not in RESERVED_SLUGS:
            try:
                with transaction.atomic():
                    club = Club.objects.create(name=name, slug=slug, example=example)
                break
            except IntegrityError:
                if not Club.objects.filter(slug=slug).exists():
                    raise
        slug = f"{stem or 'club'}-{get_random_string(4, '23456789')}"
    if owner is not None:
        club.memberships.create(user=owner, role=Role.OWNER)
    return club


@transaction.atomic
def invite(club: Club, role: Role) -> Invitation:
    """A fresh link for the role. The one before it stops working."""
    revoke(club, role)
    return club.invitations.create(role=role)


@transaction.atomic
def revoke(club: Club, role: Role) -> None:
    hold(club)
    club.invitations.filter(role=role).delete()


def open_invitations(club: Club) -> QuerySet[Invitation]:
    return club.invitations.filter(expires__gt=timezone.now())


def invitation_with(club: Club, key: str) -> Invitation:
    for invitation in open_invitations(club):
        if constant_time_compare(invitation.key, key):
            return invitation
    message = _("This link is incomplete, expired or revoked. Ask the club for a new one.")
    raise RefusedError("key", message)


@transaction.atomic
def join(club: Club, user: User, key: str) -> Membership:
    """Give the link's role. A link can raise a member's role, but never lowers it."""
    hold(club)
    role = invitation_with(club, key).role
    member, _new = club.memberships.get_or_create(user=user, defaults={"role": role})
    if _outranks(role, member.role):
        member.role = role
        member.save(update_fields=["role"])
    return member


@transaction.atomic
def change_role(member: Membership, role: Role) -> None:
    hold(member.club)
    if role != Role.OWNER:
        _require_another_owner(member)
    Membership.objects.filter(pk=member.pk).update(role=role)
    # Or they could let themselves back up.
    above = [known for known in _links_known_to(member) if _outranks(known, role)]
    member.club.invitations.filter(role__in=above).delete()


@transaction.atomic
def leave(member: Membership) -> None:
    hold(member.club)
    _require_another_owner(member)
    Membership.objects.filter(pk=member.pk).delete()


@transaction.atomic
def remove(member: Membership) -> None:
    """Also revoke their links, or they could walk back in."""
    leave(member)
    member.club.invitations.filter(role__in=_links_known_to(member)).delete()


def invitable_by(role: Role | None) -> list[Role]:
    """An organiser can bring in umpires on the day, without sending for an owner."""
    if role == Role.OWNER:
        return [Role.UMPIRE, Role.ORGANISER, Role.OWNER]
    return [Role.UMPIRE] if role == Role.ORGANISER else []


def _links_known_to(member: Membership) -> list[Role]:
    """The one that they may have come by, and those that they could give out."""
    role = Role(member.role)
    return [role, *invitable_by(role)]


def _outranks(role: str, other: str) -> bool:
    return Role.values.index(role) < Role.values.index(other)


def _require_another_owner(member: Membership) -> None:
    owners = member.club.memberships.filter(role=Role.OWNER).values_list("pk", flat=True)
    if list(owners) == [member.pk]:
        message = _("A club needs an owner. Make somebody else an owner first.")
        raise RefusedError("role", message)
