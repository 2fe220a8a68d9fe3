from datetime import UTC, datetime, timedelta

import pytest

from simulator.online.play import duels


class Time:
    """Stands in for the server's clock, and moves only when told to."""

    def __init__(self):
        self.moment = datetime.now(UTC)

    def passes(self, **length):
        self.moment += timedelta(**length)


@pytest.fixture
def time(db, monkeypatch):
    clock = Time()

    class Stopped(datetime):
        @classmethod
        def now(cls, tz=None):
            return clock.moment

    monkeypatch.setattr("django.utils.timezone.datetime", Stopped)
    return clock


@pytest.fixture
def endings(monkeypatch):
    """The status of each match whose end has been settled."""
    settled, end = [], duels._end

    def noting(duel):
        settled.append(duel.match.status)
        end(duel)

    monkeypatch.setattr(duels, "_end", noting)
    return settled
