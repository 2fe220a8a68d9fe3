"""Who may see a match, and who may write to one: its owner, its club, or a grant's holder."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from scoring.matches import queries
from scoring.matches.log import Author
from scoring.matches.models import Capacity, Grant, Match, Umpire, new_key
from scoring.players.identity import current_identity, ensure_identity
from scoring.players.models import NAME_LENGTH, Identity, Role
from scoring.players.roles import role_of


def visible(request: HttpRequest, slug: str) -> Match:
    """A match of any kind. To anyone but its owner, a private one does not exist."""
    match = get_object_or_404(Match, slug=slug)
    if not (match.public or owns(request, match)):
        raise Http404
    return match


def umpired(slug: str) -> Match:
    """Anybody may see one of these."""
    if match := queries.umpired.first(slug):
        return match
    raise Http404


def owns(request: HttpRequest, match: Match) -> bool:
    identity = current_identity(request)
    return identity is not None and identity.pk == match.owner_id


def author_for(request: HttpRequest, match: Match) -> Author | None:
    """This visitor as the trail names them, or None if they may only watch."""
    if match.club and (role := role_of(request, match.club)):
        name = str(request.user)[:NAME_LENGTH]
        return Author(name, ensure_identity(request), role != Role.UMPIRE, Capacity.MEMBER)
    identity = current_identity(request)
    if identity is None:
        return None
    if identity.pk == match.owner_id:
        capacity = Capacity.NAMED if match.umpire else Capacity.OWNER
        return Author(match.umpire, identity, capacity=capacity)
    umpire = _holders(match).filter(identity=identity).first()
    if umpire is None:
        return None
    capacity = Capacity.GUEST if match.club_id else Capacity.NAMED
    return Author(umpire.name, identity, capacity=capacity)


def umpires_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Call the view with the match in place of its slug, and with the author."""

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        match = umpired(slug)
        author = author_for(request, match)
        if author is None:
            raise PermissionDenied(
                _("Only this match’s umpire can record it. Ask them for the umpire link.")
            )
        return view(request, match, author, **kwargs)

    return guarded


def may_replace_link(author: Author, match: Match) -> bool:
    """The owner or an organiser may. A match started by a program has neither: any umpire may."""
    if match.club_id:
        return author.organiser
    return match.owner is None or match.owner == author.identity


def opens(match: Match, key: str) -> bool:
    return constant_time_compare(key, match.key)


@transaction.atomic
def admit(request: HttpRequest, match: Match, key: str, name: str) -> bool:
    """Let the visitor in if the key is right. The lock keeps it from being replaced meanwhile."""
    if not opens(Match.objects.select_for_update(no_key=True).get(pk=match.pk), key):
        return False
    let_in(match, ensure_identity(request), name, Grant.LINK)
    return True


def let_in(match: Match, identity: Identity, name: str, grant: Grant, code: str = "") -> None:
    """The caller has checked the grant, and holds the lock under which it would be revoked."""
    match.umpires.get_or_create(identity=identity, grant=grant, code=code)
    match.umpires.filter(identity=identity).update(name=name)


@transaction.atomic
def replace_link(match: Match, author: Author) -> None:
    """Shut out everyone else who came by the old link, or by a table's code."""
    _change_key(match.pk)
    _holders(match).exclude(identity=author.identity).delete()


def shut_out(grants: QuerySet[Umpire]) -> None:
    """End those grants, and the link that their consoles showed, with all who came by it."""
    for pk in sorted(set(grants.values_list("match", flat=True))):
        with transaction.atomic():
            _change_key(pk)
            ended = Q(pk__in=grants.values("pk")) | Q(grant=Grant.LINK)
            Umpire.objects.filter(ended, match=pk).delete()


def change_keys(matches: QuerySet[Match]) -> None:
    """Their links stop working, but those who are in already stay."""
    for pk in matches.order_by("pk").values_list("pk", flat=True):
        _change_key(pk)


def _holders(match: Match) -> QuerySet[Umpire]:
    return match.umpires.exclude(grant=Grant.ROLE)


def _change_key(match_id: int) -> None:
    Match.objects.filter(pk=match_id).update(key=new_key())
