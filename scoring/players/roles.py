"""Who may do what in a club. These take a page's request or the API's alike."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from scoring.players.models import Club, Role, User
from scoring.players.tokens import ApiUser

__all__ = [
    "ApiUser",
    "account_of",
    "may_organise",
    "organised_by",
    "require_organiser",
    "require_owner",
    "role_of",
]

ORGANISING = (Role.OWNER, Role.ORGANISER)


def account_of(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied(_("Log in to do this."))
    return request.user


def role_of(request: HttpRequest, club: Club) -> Role | None:
    if not isinstance(request.user, User):
        return None
    membership = club.memberships.filter(user=request.user).first()
    return Role(membership.role) if membership else None


def may_organise(request: HttpRequest, club: Club) -> bool:
    return role_of(request, club) in ORGANISING


def require_organiser(request: HttpRequest, club: Club) -> None:
    if may_organise(request, club):
        return
    if club.closed:
        message = _("{club} has closed. Its records can be read, but no longer changed.")
    elif request.user.is_authenticated:
        message = _("Only the organisers of {club} can do this. Ask its owner for an invitation.")
    else:
        message = _("Only the organisers of {club} can do this. Log in if you are one.")
    raise PermissionDenied(message.format(club=club))


def require_owner(request: HttpRequest, club: Club) -> None:
    if role_of(request, club) != Role.OWNER:
        raise PermissionDenied(_("Only an owner of {club} can do this.").format(club=club))


def organised_by(request: HttpRequest) -> QuerySet[Club]:
    if not isinstance(request.user, User):
        return Club.objects.none()
    return Club.objects.filter(memberships__user=request.user, memberships__role__in=ORGANISING)
