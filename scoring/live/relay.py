"""Carries the names of changed channels between processes, through Redis.

A process tells its own listeners directly, so they lose nothing while Redis is away. The
scoreboards that it draws for them go along, so that a tap is drawn once and not in each process.
"""

import asyncio
import contextlib
import functools
import json
import logging
import threading
import time
import uuid
from collections.abc import AsyncIterator, Callable

import redis
import redis.asyncio
from django.conf import settings
from django.core.cache import cache
from django.db import transaction

from scoring.live.hub import Drawn, Hub, Known, hub

logger = logging.getLogger(__name__)

REDIS_CHANNEL = "carrom:live"
#: Before a name, it makes it a key of the cache and not a channel.
FORGET = "forget:"
TIMEOUT_SECONDS = 5.0
RETRY_SECONDS = 0.5

_THIS_PROCESS = uuid.uuid4().hex


class Outbox:
    """Sends from a thread of its own. What cannot be sent yet waits, one entry a channel."""

    def __init__(self, url: str) -> None:
        self._redis = redis.Redis.from_url(
            url, socket_timeout=TIMEOUT_SECONDS, socket_connect_timeout=TIMEOUT_SECONDS
        )
        self._waiting: dict[str, Drawn] = {}
        self._changed = threading.Condition()
        threading.Thread(target=self._deliver, name="live-outbox", daemon=True).start()

    def put(self, channel: str, drawn: Drawn | None = None) -> None:
        with self._changed:
            self._waiting[channel] = drawn or []
            self._changed.notify()

    def _deliver(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
                channel = next(iter(self._waiting))
                frames = json.dumps(self._waiting.pop(channel))
            try:
                self._redis.publish(REDIS_CHANNEL, f"{_THIS_PROCESS} {channel}\n{frames}")
            except redis.RedisError:
                self.put(channel)
                time.sleep(RETRY_SECONDS)


@functools.cache
def outbox(url: str) -> Outbox:
    return Outbox(url)


@contextlib.asynccontextmanager
async def subscribed(url: str, hub: Hub) -> AsyncIterator[None]:
    """Pass other processes' news to the hub while the block runs. With no `url` there is none."""
    if not url:
        yield
        return
    client = redis.asyncio.Redis.from_url(
        url,
        decode_responses=True,
        socket_timeout=TIMEOUT_SECONDS,
        socket_connect_timeout=TIMEOUT_SECONDS,
    )
    hub.relay = outbox(url).put
    async with client, asyncio.TaskGroup() as tasks:
        following = tasks.create_task(_follow(client, hub))
        yield
        following.cancel()


async def _follow(client: redis.asyncio.Redis, hub: Hub) -> None:
    warned = False
    while True:
        try:
            async for channel, drawn in _changes(client):
                warned = False
                if channel and channel.startswith(FORGET):
                    cache.delete(channel.removeprefix(FORGET))
                else:
                    hub.refresh(channel, drawn)
        except (redis.RedisError, OSError) as error:
            if not warned:
                logger.warning("Live updates from other processes wait for Redis: %s", error)
            warned = True
        await asyncio.sleep(RETRY_SECONDS)


async def _changes(client: redis.asyncio.Redis) -> AsyncIterator[tuple[str | None, Drawn]]:
    """Channels changed elsewhere. None, on each subscription, means that any may have."""
    async with client.pubsub() as subscription:
        await subscription.subscribe(REDIS_CHANNEL)
        pinged = False
        while True:
            message = await subscription.get_message(timeout=TIMEOUT_SECONDS)
            if message is None:
                if pinged:
                    raise redis.TimeoutError("no answer to a ping")
                await subscription.ping()
            elif message["type"] == "subscribe":
                yield None, []
            elif message["type"] == "message":
                head, _, frames = message["data"].partition("\n")
                sender, _, channel = head.partition(" ")
                if sender != _THIS_PROCESS:
                    yield channel, json.loads(frames or "[]")
            pinged = message is None


def publish(channel: str, known: Callable[[], Known] = dict) -> None:
    """Tell a channel's listeners of a change, once it is committed. Never raises or waits.

    `known` is asked then, and spares the frames from reading back what was just written.
    """

    def announce() -> None:
        if not hub.announce(channel, known()) and settings.REDIS_URL:
            outbox(settings.REDIS_URL).put(channel)

    transaction.on_commit(announce, robust=True)


def forget(key: str) -> None:
    """Drop a key from each web process's own cache. Redis may be away, so let it expire as well."""
    cache.delete(key)
    publish(FORGET + key)
