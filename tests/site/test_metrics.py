"""On a laptop. `deployment.py` has several processes, and Redis."""

import asyncio
import time
from types import SimpleNamespace

import pytest
from celery import signals
from django.core.management import CommandError
from prometheus_client import REGISTRY

from carrom_site import metrics, queues
from tests.services import loopback
from tests.services.process import free_port


def test_only_taps_are_timed_and_the_metrics_have_a_port_of_their_own():
    async def site(scope, receive, send):
        await send({"type": "http.response.start", "status": 418})

    async def ask(method, path):
        scope = {"type": "http", "method": method, "path": path}
        await metrics.timing_taps(site)(scope, None, asyncio.Queue().put)

    for path in ("/matches/abc/umpire/log/", "/api/v1/matches/abc/events/", "/matches/new/"):
        for method in ("GET", "POST"):
            asyncio.run(ask(method, path))
    assert REGISTRY.get_sample_value("carrom_tap_seconds_count", {"status": "418"}) == 2

    port = free_port()
    with metrics.served(str(port), processes=1):
        text = loopback.get(f"http://127.0.0.1:{port}/metrics").text
        for address, cause in ((str(port), "in use"), ("everywhere", "must look like")):
            with pytest.raises(CommandError, match=cause), metrics.served(address, processes=1):
                pass
    assert 'carrom_tap_seconds_count{status="418"} 2.0' in text
    for name in ("open_streams", "disagreements_total", 'queue_age_seconds{queue="slow"}'):
        assert f"\ncarrom_{name} " in text


@pytest.mark.parametrize("with_redis", [False, True])
def test_a_queues_age_is_that_of_its_oldest_task_that_may_still_start(
    with_redis, request, settings, monkeypatch
):
    settings.REDIS_URL = request.getfixturevalue("redis_url") if with_redis else ""
    clock = SimpleNamespace(time=time.time)
    monkeypatch.setattr(queues, "time", clock)

    def send(at, eta=None):
        clock.time, headers = lambda: at, {"eta": eta}
        signals.before_task_publish.send("task", routing_key="sample", headers=headers)
        return headers

    def start(headers):
        sent = SimpleNamespace(get=headers.get, delivery_info={"routing_key": "sample"})
        queues._note_start(SimpleNamespace(request=sent))

    _later, _lost, first, second = send(90, eta="later"), send(100), send(103), send(108)
    clock.time = lambda: 110
    assert (queues.age("sample"), queues.age("another")) == (10, 0)
    start(first)
    assert queues.age("sample") == 2
    start(second)
    assert queues.age("sample") == 0
