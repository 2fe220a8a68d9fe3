"""Every change to a club and its members. Each holds the club's row, so they never cross."""

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare, get_random_string
from django.utils.text import slugify
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.players.models import Claim, Club, Invitation, Membership, PrivateDetails, Role, User
from scoring.players.records import cleaned
from scoring.players.roles import ORGANISING
from scoring.signals import role_changed

RESERVED_SLUGS = {"", "new"}


def hold(club: Club) -> None:
    """Wait for, and then shut out, any other change to the club until the transaction ends."""
    Club.objects.select_for_update(no_key=True).get(pk=club.pk)


@transaction.atomic
def found_club(
    name: str, owner: User | None, *, example: bool = False, another: bool = False
) -> Club:
    """Gives the one of that name that they own already, unless they ask for `another`.

    A command founds one with no owner.
    """
    name = cleaned({"name": name})["name"]
    if owner is not None and not another:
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


def rename(club: Club, name: str) -> None:
    """Its slug stays, since that is in printed links."""
    club.name = cleaned({"name": name})["name"]
    club.save(update_fields=["name"])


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
    """Give the link's role. A link can raise a member's role, but never lowers it.

    Only a command can make a link to a closed club, and whoever opens that reopens the club.
    """
    hold(club)
    role = invitation_with(club, key).role
    Club.objects.filter(pk=club.pk).update(closed=False)
    member, _new = club.memberships.get_or_create(user=user, defaults={"role": role})
    if _outranks(role, member.role):
        member.role = role
        member.save(update_fields=["role"])
    return member


@transaction.atomic
def change_role(member: Membership, role: Role) -> None:
    was = _set_role(member, role)
    # Or they could let themselves back up.
    above = [known for known in _links_known_to(was) if _outranks(known, role)]
    member.club.invitations.filter(role__in=above).delete()


@transaction.atomic
def leave(member: Membership) -> None:
    _set_role(member, None)


@transaction.atomic
def remove(member: Membership) -> None:
    """Also revoke their links, or they could walk back in."""
    was = _set_role(member, None)
    member.club.invitations.filter(role__in=_links_known_to(was)).delete()


@transaction.atomic
def close(club: Club, owner: User) -> None:
    """End every role. The records stay, since they are the players' too; an empty club goes."""
    hold(club)
    check_closing(club, owner)
    if is_empty(club):
        Club.objects.filter(pk=club.pk).delete()
        return
    for member in club.memberships.select_related("user"):
        _store_role(member, None)
    club.invitations.all().delete()
    # Nobody is left who may read them, or erase them when asked.
    PrivateDetails.objects.filter(player__club=club).delete()
    club.signups.all().delete()
    Claim.objects.filter(player__club=club).update(declined=True)
    Club.objects.filter(pk=club.pk).update(closed=True)


def check_closing(club: Club, owner: User) -> None:
    if only_owner(club) != owner:
        message = _("The club has another owner, so you can leave it to them instead.")
        raise RefusedError("club", message)


def is_empty(club: Club) -> bool:
    return not any(rows.exists() for rows in (club.players, club.tournaments, club.matches))


def only_owner(club: Club) -> User | None:
    owners = club.memberships.filter(role=Role.OWNER).select_related("user")
    return owners[0].user if len(owners) == 1 else None


def stops_organising(was: str, now: Role | None) -> bool:
    return was in ORGANISING and now not in ORGANISING


def invitable_by(role: Role | None) -> list[Role]:
    """An organiser can bring in umpires on the day, without sending for an owner."""
    if role == Role.OWNER:
        return [Role.UMPIRE, Role.ORGANISER, Role.OWNER]
    return [Role.UMPIRE] if role == Role.ORGANISER else []


def _links_known_to(role: Role) -> list[Role]:
    """The one that its holder may have come by, and those that they could give out."""
    return [role, *invitable_by(role)]


def _outranks(role: str, other: str) -> bool:
    return Role.values.index(role) < Role.values.index(other)


def _set_role(member: Membership, role: Role | None) -> Role:
    """Gives the role that they had, which another owner may just have changed."""
    hold(member.club)
    held = member.club.memberships.filter(pk=member.pk).first()
    if held is None:
        raise RefusedError("member", _("They are no longer a member."))
    if role != Role.OWNER and only_owner(held.club) == held.user:
        message = _("A club needs an owner. Make somebody else an owner first, or close the club.")
        raise RefusedError("role", message)
    _store_role(held, role)
    return Role(held.role)


def _store_role(member: Membership, role: Role | None) -> None:
    row = Membership.objects.filter(pk=member.pk)
    if role is None:
        row.delete()
    else:
        row.update(role=role)
    role_changed.send(Membership, club=member.club, user=member.user, was=member.role, now=role)
