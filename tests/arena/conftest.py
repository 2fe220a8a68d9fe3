import pytest

from simulator.arena import tasks
from simulator.games import models
from tests.arena.ring import Queue


@pytest.fixture
def queue(db, monkeypatch):
    """Holds what would go to Celery. Every match has the same seed, so it plays out the same."""
    waiting = Queue()
    monkeypatch.setattr(tasks, "enqueue", lambda task, *args: waiting.append(args))
    monkeypatch.setattr(models.secrets, "randbits", lambda bits: 1)
    return waiting
