"""Django's sessions in the database, made safe to replace in mid-play."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from scoring.web.prepared import EVERY_COLUMN, Prepared

#: How long a session's new cookie may take to reach its browser.
IN_TRANSIT = timedelta(seconds=30)

_stored = Prepared(Session.objects.all, ["session_key"], {"": EVERY_COLUMN})


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        """Django's own way is left for a key that opens nothing."""
        for stored in _stored(self.session_key):
            if stored.expire_date > timezone.now():
                return self.decode(stored.session_data)
        return super().load()

    @transaction.atomic
    def cycle_key(self) -> None:
        """Leave an empty note that the key was replaced. The old key itself opens nothing."""
        former = self.session_key
        super().cycle_key()
        if former:
            note = {"session_data": self.encode({}), "expire_date": timezone.now() + IN_TRANSIT}
            Session.objects.update_or_create(session_key=_note_on(former), defaults=note)


class ReplacedSessionMiddleware(MiddlewareMixin):
    """Has a script ask again if its request crossed with a login in another tab.

    Taken for a stranger's, it would be refused, and its answer would wipe out the new cookie.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        key = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        if key.isalnum() and not wants_a_page(request):
            request.session.keys()  # Loading it forgets a key that opens nothing.
            if request.session.session_key is None and _just_replaced(key):
                del request.COOKIES[settings.SESSION_COOKIE_NAME]  # or Django would clear it
                detail = _("This session has just been replaced. Send this with its new cookie.")
                return JsonResponse({"detail": detail}, status=403, headers={"Retry-After": "1"})
        return None


def wants_a_page(request: HttpRequest) -> bool:
    """A script's requests, a tap among them, accept anything."""
    return request.headers.get("Accept", "").startswith("text/html")


def _just_replaced(key: str) -> bool:
    notes = Session.objects.filter(session_key=_note_on(key), expire_date__gt=timezone.now())
    return notes.exists()


def _note_on(key: str) -> str:
    return f"was-{key}"
