from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.forms import model_to_dict
from django.utils import timezone

from scoring.matches import queries
from scoring.matches.models import Event, Match
from scoring.web.sessions import SessionStore


@pytest.fixture
def matches(either_database, client):
    """Of two and of seven boards."""
    for boards in (2, 7):
        sides = {"sides": [["Asha"], ["Ben"]]}
        new = client.post("/api/v1/matches/", sides, "application/json").json()
        for seq in range(1, boards + 1):
            board = {"type": "board", "winner": seq % 2, "men": 1, "queen": 0}
            client.post(
                f"/api/v1/matches/{new['id']}/events/",
                board | {"id": f"{seq:032}", "seq": seq},
                "application/json",
                headers={"Authorization": f"Bearer {new['key']}"},
            )
    return Match.objects.order_by("pk")


def test_prepared_queries_give_what_ordinary_ones_do(matches):
    def fields(rows):
        return [model_to_dict(row) for row in rows]

    assert [match.seq for match in matches] == [2, 7]
    for match in matches:
        events = Event.objects.filter(match=match, seq__lt=match.seq).order_by("-seq")
        assert fields(queries.umpired(match.slug)) == fields([match])
        assert fields(queries.events_back(match.pk, match.seq - 1, match.seq - 5)) == fields(
            events[:5]
        )
        assert queries.last_in_force(match.pk, match.seq - 1) == [events[0]]
        assert queries.event_by_uuid(match.pk, events[0].uuid.hex) == [events[0]]
    assert queries.umpired.first("' OR 'a' = 'a") is None


def test_a_session_opens_until_it_expires(db):
    session = SessionStore()
    session["guest"] = "Asha"
    session.save()
    assert SessionStore(session.session_key)["guest"] == "Asha"
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    expired = SessionStore(session.session_key)
    assert "guest" not in expired
    assert expired.session_key is None
