from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore as DjangosStore
from django.contrib.sessions.models import Session
from django.utils import timezone

from scoring.web.sessions import SessionStore


def test_a_session_in_djangos_own_format_opens_until_it_expires(db):
    session = DjangosStore()
    session["guest"] = "Asha"
    session.save()
    assert SessionStore(session.session_key)["guest"] == "Asha"
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    expired = SessionStore(session.session_key)
    assert "guest" not in expired
    assert expired.session_key is None
