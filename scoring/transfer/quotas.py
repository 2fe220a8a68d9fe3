"""How often files may come and go."""

from django.http import HttpRequest

from scoring.players.models import Identity
from scoring.web import limits

USUAL_FILE = 256 * 1024


def an_export(request: HttpRequest) -> None:
    limits.per_visitor("600/10 minutes", "match exports", request)


def an_import(request: HttpRequest) -> None:
    """Checking takes as long as the file is large, so a large one counts as several."""
    for _part in range(1 + int(request.headers.get("Content-Length") or 0) // USUAL_FILE):
        limits.per_visitor("120/10 minutes", "match imports", request)


def an_archive(identity: Identity) -> None:
    limits.check("10/hour", "archives", str(identity.pk))
