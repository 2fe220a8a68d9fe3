"""Django's sessions in the database, read by a prepared query."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from scoring.web.prepared import Prepared

_by_key = Prepared(lambda key: Session.objects.filter(session_key=key))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        found = _by_key.first(key) if key.isalnum() else None
        if found and found.expire_date > timezone.now():
            return self.decode(found.session_data)
        return super().load()  # which also forgets a key that opens nothing
