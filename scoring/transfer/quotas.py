"""How often files may come and go. A whole hall shares one address."""

from django.http import HttpRequest

from scoring.players.models import Identity
from scoring.web import limits


def an_export(request: HttpRequest) -> None:
    limits.check("600/10 minutes", "match exports", limits.address(request))


def an_import(request: HttpRequest) -> None:
    limits.check("120/10 minutes", "match imports", limits.address(request))


def an_archive(identity: Identity) -> None:
    limits.check("10/hour", "archives", str(identity.pk))
