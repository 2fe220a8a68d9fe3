"""A personal token, with which a program acts as an account in the API."""

from hashlib import sha256
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from scoring.players.models import Token, User, new_secret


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
