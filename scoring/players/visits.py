"""When somebody was last here, to the day. It is noted on a page's load, and never on a tap."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from scoring.players.identity import GUEST, note_visit
from scoring.players.models import Identity

NOTED = "visit"


class VisitMiddleware:
    """Writing to a guest's session also starts the life of its cookie afresh."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if _is_a_page(request) and GUEST in request.session:
            today = timezone.localdate().isoformat()
            if request.session.get(NOTED) != today:
                request.session[NOTED] = today
                if guest := Identity.objects.filter(pk=request.session[GUEST]).first():
                    note_visit(guest)
        return response


def _is_a_page(request: HttpRequest) -> bool:
    """A script's requests, a tap among them, accept anything."""
    return request.method == "GET" and request.headers.get("Accept", "").startswith("text/html")
