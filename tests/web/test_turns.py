from types import SimpleNamespace

import pytest
from django.db import connection, transaction

from scoring.web import tasks

pytestmark = pytest.mark.once


@pytest.fixture
def pauses(transactional_db, monkeypatch):
    """Of five transactions that each take 0.1 s. Each pause says whether the lock was held."""

    def work():
        clock, made, shift = [0.0], [], tasks.WriteTurns()
        time = SimpleNamespace(
            monotonic=lambda: clock[0],
            sleep=lambda seconds: made.append((seconds, connection.in_atomic_block)),
        )
        monkeypatch.setattr(tasks, "time", time)
        for _ in range(5):
            with shift.writing():
                assert connection.in_atomic_block
                clock[0] += 0.1
        return made

    return work


def test_long_work_pauses_for_longer_than_a_waiting_writer_sleeps_but_never_under_the_lock(pauses):
    assert pauses() == [(0.11, False)] * 2
    with transaction.atomic():
        assert pauses() == []
