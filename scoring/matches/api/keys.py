"""The umpire's key as a bearer token."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import exceptions
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from scoring.matches import access
from scoring.matches.models import Match


class BearerKey(BaseAuthentication):
    """Puts the key in `request.auth`. It stands for no user: only for the match that it opens."""

    def authenticate(self, request: Request) -> tuple[None, str] | None:
        scheme, _space, key = request.headers.get("Authorization", "").partition(" ")
        return (None, key.strip()) if scheme.lower() == "bearer" else None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerKeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerKey
    name = "umpireKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def require_key(request: Request, match: Match) -> None:
    if not request.auth:
        raise exceptions.NotAuthenticated(_("Send the umpire’s key: Authorization: Bearer KEY."))
    if not access.opens(match, str(request.auth)):
        raise exceptions.PermissionDenied(_("That is not this match’s umpire key."))
