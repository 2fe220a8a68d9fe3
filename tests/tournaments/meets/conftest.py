from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from scoring.tournaments import tasks
from tests.tournaments.cast import Championship


@pytest.fixture
def clock(monkeypatch):
    """Sets the time to so many minutes after 10:00 on the meet's day, and has the sweep look."""

    def at(minutes):
        now = datetime(2026, 3, 14, 10, tzinfo=UTC) + timedelta(minutes=minutes)
        monkeypatch.setattr(timezone, "now", lambda: now)
        tasks.sweep()
        return now

    return at


@pytest.fixture
def hall(db, clock):
    """On three tables. A is among the veterans at table 1, and holds up a match of the men."""
    clock(0)
    hall = Championship(3)
    hall.veterans, hall.men = hall.event("Veterans", "A V"), hall.event("Men", "A B C D")
    hall.veterans.publish()
    hall.men.publish()
    return hall
