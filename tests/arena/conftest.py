import pytest

from simulator.arena import tasks
from simulator.games import models
from tests.arena.ring import Queue


@pytest.fixture
def held_queue(monkeypatch):
    """Holds what would go to Celery. Every match has the same seed, so it plays out the same."""
    waiting = Queue()
    monkeypatch.setattr(tasks, "enqueue", lambda task, *args: waiting.append(args))
    monkeypatch.setattr(models.secrets, "randbits", lambda bits: 1)
    return waiting


@pytest.fixture
def queue(db, held_queue):
    return held_queue
