from datetime import UTC, datetime, timedelta

import pytest

from simulator.online import signals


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
def endings():
    """The status of each match of which `ended` has told."""
    heard = []

    def hear(match, **signal):
        heard.append(match.status)

    signals.ended.connect(hear)
    yield heard
    signals.ended.disconnect(hear)
