"""Who may do what in a club, and how often. These take a page's request or the API's alike."""

from hashlib import sha256
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from scoring.players.models import Club, Role, Token, User, new_secret
from scoring.web import limits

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


def limit_new_club(user: User) -> None:
    limits.check("20/hour", "new clubs", str(user.pk))


def limit_new_player(user: User) -> None:
    limits.check("1200/10 minutes", "new players", str(user.pk))


def limit_new_claim(user: User) -> None:
    limits.check("20/hour", "claims", str(user.pk))


def issue_token(user: User) -> str:
    """A new token, in place of any that the account had."""
    secret = new_secret()
    fresh = {"digest": _digest(secret), "created": timezone.now()}
    Token.objects.update_or_create(user=user, defaults=fresh)
    return secret


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


class ApiUser(SessionAuthentication):
    """An account, known by its token, or else by its session and the CSRF token."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return super().authenticate(request)
        user = User.objects.filter(token__digest=_digest(secret.strip()), is_active=True).first()
        if user is None:
            raise AuthenticationFailed(_("That token is unknown. Make one on your account page."))
        return user, None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class ApiUserScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = ApiUser
    name = "personalToken"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        description = "From the account page. A browser may send its session and X-CSRFToken."
        return {"type": "http", "scheme": "bearer", "description": description}
