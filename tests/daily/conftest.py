from datetime import datetime

import pytest
from django.utils import timezone

from tests.daily.visitor import DAY_ONE, lay


@pytest.fixture
def clock(monkeypatch):
    """Sets the time: `clock("2026-03-01 23:59")`, in UTC."""

    def go(moment):
        now = datetime.fromisoformat(f"{moment}+00:00")
        monkeypatch.setattr(timezone, "now", lambda: now)

    go(f"{DAY_ONE} 12:00")
    return go


@pytest.fixture
def board(db, clock):
    return lay(DAY_ONE)
