"""The listeners of this process. Everything here but `Hub.announce` runs on the event loop."""

import asyncio
import contextlib
import logging
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property

from django.db import close_old_connections
from django.utils import translation

# An event rather than a comment, which a page's script could not see.
HEARTBEAT = b"event: beat\ndata:\n\n"
logger = logging.getLogger(__name__)

#: Rendering at once would compete with the answer to whoever made the change.
SECONDS_BEFORE_A_FRAME = 0.015
#: Whatever is published meanwhile becomes one frame.
SECONDS_BETWEEN_FRAMES = 0.035
HEARTBEAT_SECONDS = 15.0  # live.js gives a link up after a little over two of these

_renderers = ThreadPoolExecutor(2, "live-render")


@dataclass(frozen=True)
class Frame:
    """A channel's whole state as of sequence number `seq`."""

    seq: int
    data: str

    @cached_property
    def encoded(self) -> bytes:
        lines = "".join(f"data: {line}\n" for line in re.split(r"\r\n|\r|\n", self.data))
        return f"id: {self.seq}\n{lines}\n".encode()


@dataclass(frozen=True)
class Subscription:
    """One way of showing a channel. Listeners with equal topics share their frames."""

    channel: str
    language: str | None
    view: str
    render: Callable[[], Frame] = field(compare=False)

    def current_frame(self) -> Frame:
        try:
            with translation.override(self.language):
                return self.render()
        except Exception:
            close_old_connections()  # a working connection is kept, and not checked for each frame
            raise


class Feed:
    """Keeps a topic's latest frame for as long as anyone listens."""

    def __init__(self, topic: Subscription) -> None:
        self.topic = topic
        self.frame: Frame | None = None
        self.listeners: set[asyncio.Event] = set()
        self.newcomers: set[asyncio.Event] = set()
        self.stale = asyncio.Event()
        self.task = asyncio.create_task(self._keep_fresh())
        self.heartbeat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._wake_all)

    def close(self) -> None:
        self.task.cancel()
        self.heartbeat.cancel()

    def _wake_all(self) -> None:
        """One timer serves them all. A listener who has the frame already sends a heartbeat."""
        self.heartbeat.cancel()
        self.heartbeat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._wake_all)
        for woken in self.listeners - self.newcomers:
            woken.set()

    async def _keep_fresh(self) -> None:
        loop = asyncio.get_running_loop()
        while await self.stale.wait():
            await asyncio.sleep(SECONDS_BEFORE_A_FRAME)
            self.stale.clear()
            previous, newcomers = self.frame, set(self.newcomers)
            try:
                self.frame = await loop.run_in_executor(_renderers, self.topic.current_frame)
            except Exception:
                logger.exception("Could not render the live channel %s", self.topic.channel)
                self.frame = None  # which ends the streams; browsers come back by themselves
            self.newcomers -= newcomers
            for woken in newcomers:
                woken.set()
            if self.frame != previous:
                self._wake_all()
            await asyncio.sleep(SECONDS_BETWEEN_FRAMES)


class Hub:
    def __init__(self) -> None:
        self.closed = False
        self.streams = 0
        self._feeds: dict[str, dict[Subscription, Feed]] = {}  # by channel
        self._loop: asyncio.AbstractEventLoop | None = None

    @contextlib.contextmanager
    def listen(
        self, topic: Subscription, woken: asyncio.Event, since: str | None
    ) -> Iterator[Feed]:
        """Have `woken` set whenever there is news of the topic, or the hub closes."""
        self._loop = asyncio.get_running_loop()
        feeds = self._feeds.setdefault(topic.channel, {})
        if topic not in feeds:
            feeds[topic] = Feed(topic)
        feed = feeds[topic]
        feed.listeners.add(woken)
        self.streams += 1
        if self.closed or (feed.frame and str(feed.frame.seq) == since):
            woken.set()
        else:  # The frame in hand may be older than the newcomer's page, so it waits for the next.
            feed.newcomers.add(woken)
            feed.stale.set()
        try:
            yield feed
        finally:
            self.streams -= 1
            feed.listeners.remove(woken)
            if not feed.listeners:
                feeds.pop(topic).close()
            if not feeds:
                del self._feeds[topic.channel]

    def announce(self, channel: str) -> None:
        """Say, from any thread, that a channel has changed."""
        if self._loop and self._feeds:
            self._loop.call_soon_threadsafe(self.refresh, channel)

    def refresh(self, channel: str | None = None) -> None:
        """Render a channel again, or all of them."""
        for feed in self._of(channel):
            feed.stale.set()

    def close(self) -> None:
        """End every stream."""
        self.closed = True
        for feed in self._of(None):
            for woken in feed.listeners:
                woken.set()

    def _of(self, channel: str | None) -> Iterator[Feed]:
        for name in self._feeds if channel is None else [channel]:
            yield from self._feeds.get(name, {}).values()


hub = Hub()
