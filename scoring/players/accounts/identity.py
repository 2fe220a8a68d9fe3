"""Who a request comes from. A visitor becomes a guest only on making something."""

from contextlib import suppress
from typing import Any
from uuid import UUID, uuid4

from django.conf import settings
from django.contrib.auth import SESSION_KEY, get_user
from django.db import IntegrityError, transaction
from django.db.models import ManyToOneRel, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin

from scoring.players.models import Identity, User
from scoring.web.sessions import wants_a_page

GUEST = "guest"
#: A signed cookie with the id that a newcomer will have as a guest; see `VisitMiddleware`.
NEWCOMER = "carrom_newcomer"
NOBODY = Q(pk__in=[])
NOTED = "visit"


def current_identity(request: HttpRequest) -> Identity | None:
    """The visitor's identity, if they have one yet. Creates nothing."""
    return Identity.objects.filter(identity_filter(request)).first()


def identity_filter(request: HttpRequest, path: str = "") -> Q:
    """Picks the visitor's identity, or the rows that lead to it by a `path` such as "owner__"."""
    if user := _account(request):
        return Q((f"{path}user", user.pk))
    if GUEST in request.session:
        return Q((f"{path}pk", request.session[GUEST]), (f"{path}user", None))
    return NOBODY


def is_visitor(request: HttpRequest, identity: Identity) -> bool:
    """Whether `current_identity` would give this one, which it takes no query to tell."""
    if user := _account(request):
        return identity.user_id == user.pk
    return identity.user_id is None and str(identity.pk) == request.session.get(GUEST)


def ensure_identity(request: HttpRequest) -> Identity:
    """The visitor's identity, made if need be. A guest's cookie starts its life afresh."""
    if user := _account(request):
        return Identity.objects.get_or_create(user=user)[0]
    guest = current_identity(request) or _new_guest(request)
    request.session[GUEST] = str(guest.pk)
    note_visit(guest)
    return guest


def reserved_id(request: HttpRequest) -> UUID | None:
    reserved = request.get_signed_cookie(NEWCOMER, None)
    return UUID(reserved) if reserved else None


def _new_guest(request: HttpRequest) -> Identity:
    """However often a first form is sent, and whichever answer arrives, it makes one guest."""
    guest = Identity.objects.get_or_create(pk=reserved_id(request) or uuid4())[0]
    return Identity.objects.create() if guest.user_id else guest


def note_visit(guest: Identity) -> None:
    """It writes once a day at most."""
    if guest.seen < (today := timezone.localdate()):
        guest.seen = today
        Identity.objects.filter(pk=guest.pk).update(seen=today)


def _account(request: HttpRequest) -> User | None:
    """An API view replaces `request.user`: with a token's holder, or with nobody at all."""
    user = request.user if isinstance(request.user, User) else get_user(request)
    return user if isinstance(user, User) else None


@transaction.atomic
def adopt_guest(request: HttpRequest, user: User) -> None:
    """On signing in, hand the account everything that this browser made as a guest."""
    guests = Identity.objects.select_for_update().filter(user=None)
    guest = guests.filter(pk=request.session.pop(GUEST, None)).first()
    if guest is None:
        return
    # Two phones may sign in to one account at once, and only one may become its identity.
    User.objects.select_for_update().get(pk=user.pk)
    account = Identity.objects.filter(user=user).first()
    if account is None:
        guest.user = user
        guest.save(update_fields=["user"])
    else:
        _absorb(guest, account)


def _absorb(guest: Identity, account: Identity) -> None:
    for relation in Identity._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel):
            name = relation.field.name
            _move(relation.field.model._base_manager.filter(**{name: guest}), {name: account})
    guest.delete()


def _move(rows: QuerySet[Any], owner: dict[str, Identity]) -> None:
    """Leave behind only what the account has already, such as its place as a match's umpire."""
    try:
        with transaction.atomic():
            rows.update(**owner)
    except IntegrityError:
        for pk in list(rows.values_list("pk", flat=True)):
            with suppress(IntegrityError), transaction.atomic():
                rows.filter(pk=pk).update(**owner)


class VisitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        """The answer that made this visitor a guest may have been lost, with its cookie."""
        reserved = reserved_id(request) if _loads_a_page(request) else None
        if reserved and not _known(request) and Identity.objects.filter(pk=reserved, user=None):
            request.session[GUEST] = str(reserved)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if _loads_a_page(request) and GUEST in request.session:
            _note(request)
        _reserve(request, response)
        return response


def _loads_a_page(request: HttpRequest) -> bool:
    return request.method == "GET" and wants_a_page(request)


def _note(request: HttpRequest) -> None:
    """When a guest was last here, to the day. Writing it also starts their cookie's life afresh."""
    today = timezone.localdate().isoformat()
    if request.session.get(NOTED) != today:
        request.session[NOTED] = today
        if guest := Identity.objects.filter(pk=request.session[GUEST]).first():
            note_visit(guest)


def _reserve(request: HttpRequest, response: HttpResponse) -> None:
    """A newcomer holds an id from their first page until they have a session. Nothing is stored."""
    html = response.get("Content-Type", "").startswith("text/html")
    if reserved_id(request):
        if _known(request):
            response.delete_cookie(NEWCOMER)
    elif html and response.status_code == 200 and not _known(request):
        secure = settings.SESSION_COOKIE_SECURE
        response.set_signed_cookie(
            NEWCOMER, str(uuid4()), secure=secure, httponly=True, samesite="Lax"
        )
        patch_cache_control(response, private=True)


def _known(request: HttpRequest) -> bool:
    return GUEST in request.session or SESSION_KEY in request.session
