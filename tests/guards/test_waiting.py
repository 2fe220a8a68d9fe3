"""While the simulator compiles, whatever calls on it waits a minute, and takes a thread with it."""

import threading
from functools import partial

import pytest

from simulator.games import readiness
from tests.guards.reads import reads
from tests.guards.visitors import Stored
from tests.guards.writes import writes

pytestmark = [pytest.mark.once, pytest.mark.django_db]

WAYS_IN = ["physics.recording.record", "ai.choices.search", "ai.advice.advise"]


def test_no_request_waits_for_the_compiler_and_only_play_is_put_off(world, checking, monkeypatch):
    rows, stored, calls = [*reads(world), *writes(world)], Stored(), []
    for name in WAYS_IN:
        monkeypatch.setattr(f"simulator.{name}", lambda *given: calls.append(given))
    for state in "_loaded", "_compiling":
        monkeypatch.setattr(readiness, state, threading.Event())
    readiness.end_check(compiling=True)
    put_off = set()
    for row in rows:
        if "/tournaments/" not in row.path or "/online/" in row.path:  # the desk's are slow
            with checking(row.path):
                calls.clear()
                response, changed = stored.try_out(partial(row.send, row.by))
                assert not calls
                if response.status_code == 503:
                    assert not changed
                    put_off.add(row.path.removeprefix("/api/v1").split("/")[1])
    print(put_off)
    assert put_off >= {"games", "simulations", "online", "daily"}
    assert not put_off & {"matches", "clubs", "rulings", "account"}
