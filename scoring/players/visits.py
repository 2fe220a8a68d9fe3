"""What a page's load does for a guest, or for somebody who may become one."""

from uuid import uuid4

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin

from scoring.players.identity import GUEST, NEWCOMER, note_visit, reserved_id
from scoring.players.models import Identity
from scoring.web.sessions import wants_a_page

NOTED = "visit"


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
