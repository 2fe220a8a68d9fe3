"""Who may see a match, who may write to one, and how fast."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from scoring import live
from scoring.laws import RefusedError
from scoring.matches import log
from scoring.matches.models import (
    PUBLIC_KINDS,
    Capacity,
    Grant,
    Kind,
    Match,
    Participant,
    Umpire,
    fixture_columns,
    new_key,
)
from scoring.players.accounts.identity import NOBODY, ensure_identity, identity_filter, is_visitor
from scoring.players.models import NAME_LENGTH, Identity, Membership, Role
from scoring.signals import match_changed
from scoring.web import limits
from scoring.web.prepared import EVERY_COLUMN, Prepared

#: Those who came by a link or a code. A role's row opens nothing by itself.
_holders = Umpire.objects.exclude(grant=Grant.ROLE)

_BY_SLUG = "match__slug", "match__kind"
_WITH_MATCH = dict.fromkeys(["", "match", "match__owner"], EVERY_COLUMN)
_seats = Prepared(Participant.objects.all, _BY_SLUG, _WITH_MATCH)
_seats_and_fixture = Prepared(
    Participant.objects.all, _BY_SLUG, _WITH_MATCH | fixture_columns("match__")
)
_locked = Prepared(
    lambda: Match.umpired.select_for_update(no_key=True, of=["self"]),
    ["slug"],
    {"": EVERY_COLUMN, "owner": EVERY_COLUMN},
)
_members = Prepared(
    Membership.objects.all,
    ["club", "user"],
    dict.fromkeys(["", "user", "user__identity"], EVERY_COLUMN),
)
_let_in = Prepared(_holders.all, ["match"], {"": ["name", "identity"], "identity": EVERY_COLUMN})


def visible(request: HttpRequest, slug: str) -> Match:
    """A match of any kind. To anyone but its owner, a private one does not exist."""
    match = get_object_or_404(Match.objects.select_related("owner"), slug=slug)
    if not (match.public or owns(request, match)):
        raise Http404
    return match


def umpired(slug: str) -> Match:
    """Anybody may see one of these. It is read through its seats, which bring the names along."""
    return _of_seats(_seats(slug, Kind.UMPIRED))


def follower(match: Match) -> Callable[[], Match]:
    """Reads it afresh, with its names, once for all the frames that follow a change."""
    seats, slug, kind = _seats_and_fixture if match.club_id else _seats, match.slug, match.kind
    channel = match.channel
    return lambda: live.read_once(channel, lambda: _of_seats(seats(slug, kind)))


def _of_seats(seats: list[Participant]) -> Match:
    if not seats:
        raise Http404
    match = seats[0].match
    match.seated = sorted(seats, key=lambda one: one.seat)
    return match


def owns(request: HttpRequest, match: Match) -> bool:
    return match.owner is not None and is_visitor(request, match.owner)


def author_for(request: HttpRequest, match: Match) -> log.Author | None:
    """This visitor as the trail names them, or None if they may only watch."""
    if match.club_id and request.user.is_authenticated:
        for member in _members(match.club_id, request.user.pk):
            identity = getattr(member.user, "identity", None) or ensure_identity(request)
            name = str(member.user)[:NAME_LENGTH]
            return log.Author(name, identity, member.role != Role.UMPIRE, Capacity.MEMBER)
    if owns(request, match):
        capacity = Capacity.NAMED if match.umpire else Capacity.OWNER
        return log.Author(match.umpire, match.owner, capacity=capacity)
    umpire = next((one for one in _let_in(match.pk) if is_visitor(request, one.identity)), None)
    if umpire is None:
        return None
    capacity = Capacity.GUEST if match.club_id else Capacity.NAMED
    return log.Author(umpire.name, umpire.identity, capacity=capacity)


def _require_author(request: HttpRequest, match: Match) -> log.Author:
    if author := author_for(request, match):
        return author
    raise PermissionDenied(
        _(
            "Only this match’s umpire can record it. Scan the table’s code, or ask them "
            "for the umpire link."
        )
    )


def umpires_only(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Call the view with the match in place of its slug, and with the author."""

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        match = umpired(slug)
        return view(request, match, _require_author(request, match), **kwargs)

    return guarded


@contextmanager
def locked_for_umpire(request: HttpRequest, slug: str) -> Iterator[tuple[Match, log.Author]]:
    """`umpires_only` and `log.lock` in one reading of the match, since an umpire is waiting."""
    if identity_filter(request) == NOBODY:  # A passer-by is turned away without taking the lock.
        _require_author(request, umpired(slug))
    with transaction.atomic():
        if not (match := next(iter(_locked(slug)), None)):
            raise Http404
        match.read_seats()
        yield match, _require_author(request, match)


def may_replace_link(author: log.Author, match: Match) -> bool:
    """The owner or an organiser may. A match started by a program has neither: any umpire may."""
    if match.club_id:
        return author.organiser
    return match.owner is None or match.owner == author.identity


def opens(match: Match, key: str) -> bool:
    return constant_time_compare(key, match.key)


@transaction.atomic
def admit(request: HttpRequest, match: Match, key: str, name: str) -> bool:
    """Let the visitor in if the key is right. The lock keeps it from being replaced meanwhile."""
    if not opens(log.lock(match), key):
        return False
    let_in(match, ensure_identity(request), name, Grant.LINK)
    return True


def let_in(match: Match, identity: Identity, name: str, grant: Grant, code: str = "") -> None:
    """The caller has checked the grant, and holds the lock under which it would be revoked."""
    match.umpires.get_or_create(identity=identity, grant=grant, code=code)
    match.umpires.filter(identity=identity).update(name=name)


@transaction.atomic
def replace_link(match: Match, author: log.Author) -> None:
    """Shut out everyone else who came by the old link, or by a table's code."""
    _change_key(match.pk)
    _holders.filter(match=match).exclude(identity=author.identity).delete()


def shut_out(grants: QuerySet[Umpire]) -> None:
    """End those grants, and the link that their consoles showed, with all who came by it."""
    for pk in sorted(set(grants.values_list("match", flat=True))):
        with transaction.atomic():
            _change_key(pk)
            ended = Q(pk__in=grants.values("pk")) | Q(grant=Grant.LINK)
            Umpire.objects.filter(ended, match=pk).delete()


def end_codes(club_id: int, codes: list[str]) -> None:
    """Call it after a meet's lock: signing a card takes the match's lock first, and then that."""
    shut_out(Umpire.objects.filter(match__club=club_id, code__in=codes))


def change_keys(matches: QuerySet[Match]) -> None:
    """Their links stop working, but those who are in already stay."""
    for pk in matches.order_by("pk").values_list("pk", flat=True):
        _change_key(pk)


def _change_key(match_id: int) -> None:
    match = Match.objects.filter(pk=match_id)
    match.update(key=new_key())
    for changed in match.only("slug"):
        live.publish(changed.channel)  # A console that has been shut out finds out at once.


@transaction.atomic
def share(match: Match, shared: bool) -> Match:
    """The caller has made sure that its owner is asking."""
    match = log.lock(match)
    if match.kind in PUBLIC_KINDS:
        raise RefusedError("shared", _("A match of this kind is always public."))
    if shared and (reason := objection_to_sharing(match)):
        raise RefusedError("shared", reason)
    match.shared = shared
    match.save(update_fields=["shared"])
    match_changed.send(Match, match=match)
    return match


def objection_to_sharing(match: Match) -> str:
    """Why it cannot be shared yet, if it cannot."""
    attempt = getattr(match.simulated, "attempt", None) if match.kind == Kind.DAILY else None
    if attempt and not attempt.challenge.closed:
        # It would show the way to those who have yet to make theirs.
        return _("It can be shared once this board’s day is over.")
    return ""


def limit_new_match(request: HttpRequest) -> None:
    limits.per_visitor("600/10 minutes", "new matches", request)


def limit_new_event(match: Match) -> None:
    limits.check("1200/minute", "entries", match.slug)
