"""Who may write to a match: its owner, and whoever holds its umpire link."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from scoring.matches.log import Author
from scoring.matches.models import Match, Umpire, new_key
from scoring.players.identity import current_identity
from scoring.players.models import Identity


def author_for(request: HttpRequest, match: Match) -> Author | None:
    """This visitor as the trail names them, or None if they may only watch."""
    identity = current_identity(request)
    if identity is None:
        return None
    if identity.pk == match.owner_id:
        return Author(match.umpire or _("The match’s owner"), identity)
    umpire = match.umpires.filter(identity=identity).first()
    return Author(umpire.name, identity) if umpire else None


def umpires_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Call the view with the match in place of its slug, and with the author."""

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        match = get_object_or_404(Match, slug=slug)
        author = author_for(request, match)
        if author is None:
            raise PermissionDenied(
                _("Only this match’s umpire can record it. Ask them for the umpire link.")
            )
        return view(request, match, author, **kwargs)

    return guarded


def owns(author: Author, match: Match) -> bool:
    return author.identity is not None and author.identity.pk == match.owner_id


def opens(match: Match, key: str) -> bool:
    return constant_time_compare(key, match.key)


def admit(match: Match, identity: Identity, name: str) -> None:
    Umpire.objects.update_or_create(match=match, identity=identity, defaults={"name": name})


@transaction.atomic
def replace_link(match: Match) -> None:
    """Shut out everyone who came by the old link."""
    match.key = new_key()
    match.save(update_fields=["key"])
    match.umpires.all().delete()
