import contextlib
import signal

import pytest
import redis

from scoring.live.relay import REDIS_CHANNEL
from tests.live.listeners import enter, next_frame, watching
from tests.services.process import wait_until
from tests.services.sample import sample_site


@pytest.fixture
def pair(postgres_url, redis_url):
    """Two server processes that share a database and a Redis."""
    env = {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url}
    with sample_site(**env) as one, sample_site(**env) as other:
        yield one, other


def test_changes_cross_processes_on_one_subscription_each(pair, redis_url):
    one, other = pair
    with contextlib.ExitStack() as stack:
        streams = [stack.enter_context(watching(other, room)) for room in ("a", "a", "b")]
        assert [next(stream)[0] for stream in streams] == [0, 0, 0]
        enter(one, "a")
        enter(one, "b", times=2)
        assert [next_frame(stream)[0] for stream in streams] == [1, 1, 2]
        client = stack.enter_context(redis.Redis.from_url(redis_url))
        wait_until(lambda: client.pubsub_numsub(REDIS_CHANNEL)[0][1] == 2)


def test_writes_go_on_while_redis_hangs_or_is_down_and_listeners_catch_up(pair, redis_server):
    one, other = pair
    with watching(one, "a") as near, watching(other, "a") as far:
        next(near), next(far)

        redis_server.process.send_signal(signal.SIGSTOP)
        try:
            enter(one, "a")
            assert next_frame(near)[0] == 1
        finally:
            redis_server.kill()
        enter(one, "a")
        assert next_frame(near)[0] == 2

        redis_server.start()
        assert next_frame(far)[0] == 2
        enter(one, "a")
        assert next_frame(far)[0] == 3
