"""The listeners of this process. Everything here but `Hub.announce` runs on the event loop."""

import asyncio
import contextlib
import logging
import re
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, TypeVar, cast

from django.db import Error, OperationalError, close_old_connections
from django.utils import translation

from scoring.web import precedence

# An event rather than a comment, which a page's script could not see.
HEARTBEAT = b"event: beat\ndata:\n\n"
logger = logging.getLogger(__name__)

#: Rendering at once would compete with the answer to whoever made the change.
SECONDS_BEFORE_A_FRAME = 0.015
#: Whatever is published meanwhile becomes one frame.
SECONDS_BETWEEN_FRAMES = 0.035
#: What a writer knew or drew may lack a change that crossed with its own. So after a change that
#: came with neither, everything is read from the database for this long.
SECONDS_OF_DOUBT = 2.0
HEARTBEAT_SECONDS = 15.0  # live.js gives a link up after a little over two of these

#: After drawing a hall's pages for longer than this, their thread rests so many times as long.
HEAVY_SECONDS, RESTS, LONGEST_REST_SECONDS = 0.03, 9, 3.0

#: For taps and the scoreboards that follow them. More at once only take the GIL from each other.
QUICK_THREADS = 3
quick_threads = ThreadPoolExecutor(QUICK_THREADS, "quick")
_heavy = ThreadPoolExecutor(1, "live-heavy", initializer=precedence.wait_for_writes)

T = TypeVar("T")
#: What one process has drawn of a channel, for the others: language, view, `seq` and data.
Drawn = list[tuple[str | None, str, int, str]]
#: What a writer has in hand, by the keys under which `read_once` would be asked for it.
Known = dict[object, Any]
_read: ContextVar[Known] = ContextVar("read")


@dataclass(frozen=True)
class Frame:
    """A channel's whole state as of sequence number `seq`."""

    seq: int
    data: str
    #: One of a hall's pages, which can wait for scoreboards, and is not worth sending if only its
    #: number has changed.
    quiet: bool = False

    @cached_property
    def encoded(self) -> bytes:
        lines = "".join(f"data: {line}\n" for line in re.split(r"\r\n|\r|\n", self.data))
        return f"id: {self.seq}\n{lines}\n".encode()

    def is_news_after(self, earlier: "Frame | None") -> bool:
        return self.data != earlier.data if earlier and self.quiet else self != earlier


@dataclass(frozen=True)
class Subscription:
    """One way of showing a channel. Listeners with equal topics share their frames."""

    channel: str
    language: str | None
    view: str
    render: Callable[[], Frame] = field(compare=False)
    #: It reads a whole event or hall, so its channel is drawn apart from taps and scoreboards.
    heavy: bool = False

    def current_frame(self) -> Frame | None:
        """None ends its streams. Browsers come back by themselves."""
        try:
            with translation.override(self.language):
                try:
                    return self.render()
                except OperationalError:  # The database may have restarted since the last frame.
                    close_old_connections()
                    return self.render()
        except Exception:
            logger.exception("Could not render the live channel %s", self.channel)
            with contextlib.suppress(Error):
                close_old_connections()  # a working one is kept, and not checked for each frame
            return None


def read_once(key: object, read: Callable[[], T]) -> T:
    """What all the views and languages of a channel need, when they are drawn after one change."""
    had = _read.get({})
    if key not in had:
        had[key] = read()
    return cast("T", had[key])


def _draw(topics: list[Subscription], known: Known) -> tuple[list[Frame | None], float]:
    """With the processor time that they took."""
    began, token = time.thread_time(), _read.set(dict(known))
    frames = [topic.current_frame() for topic in precedence.giving_way(topics)]
    _read.reset(token)
    return frames, time.thread_time() - began


class Feed:
    """Keeps a topic's latest frame for as long as anyone listens."""

    def __init__(self, topic: Subscription) -> None:
        self.topic = topic
        self.frame: Frame | None = None
        self.listeners: set[asyncio.Event] = set()
        self.newcomers: set[asyncio.Event] = set()
        self.heartbeat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self._wake_all)

    def is_behind(self, frame: Frame | None) -> bool:
        return bool(frame and self.frame and frame.seq > self.frame.seq)

    def take(self, frame: Frame | None, newcomers: set[asyncio.Event]) -> None:
        """`newcomers` came before it was drawn."""
        previous, self.frame = self.frame, frame
        self.newcomers -= newcomers
        for woken in newcomers:
            woken.set()
        if frame is None or frame.is_news_after(previous):
            self._wake_all()

    def _wake_all(self) -> None:
        """One timer serves them all. A listener who has the frame already sends a heartbeat."""
        self.heartbeat.cancel()
        if self.listeners:
            loop = asyncio.get_running_loop()
            self.heartbeat = loop.call_later(HEARTBEAT_SECONDS, self._wake_all)
        for woken in self.listeners - self.newcomers:
            woken.set()


class Channel:
    """Draws all of its stale feeds in one go."""

    def __init__(self) -> None:
        self.feeds: dict[Subscription, Feed] = {}
        self.heavy = False
        #: Other processes wait to be told of a change here, until its frames can go along.
        self.pass_on: Callable[[Drawn], None] | None = None
        self._stale: set[Feed] = set()
        self._known: Known = {}
        self._drawing, self._doubtful_until = False, 0.0
        self._wanted = asyncio.Event()
        self.task = asyncio.create_task(self._keep_fresh())

    def refresh(self, feed: Feed) -> None:
        self._stale.add(feed)
        self._wanted.set()

    def changed(self, drawn: Drawn, known: Known) -> None:
        """Either may have been overtaken, so it counts only if it raises a feed's `seq`."""
        if not (drawn or known):
            self._doubtful_until = time.monotonic() + SECONDS_OF_DOUBT
        if self._drawing or self._known or time.monotonic() < self._doubtful_until:
            drawn, known = [], {}
        self._known = {} if self._stale else known
        offered = {(language, view): Frame(seq, data) for language, view, seq, data in drawn}
        for topic, feed in self.feeds.items():
            if feed.is_behind(frame := offered.get((topic.language, topic.view))):
                feed.take(frame, set())
            else:
                self.refresh(feed)

    async def _keep_fresh(self) -> None:
        while await self._wanted.wait():
            await asyncio.sleep(SECONDS_BEFORE_A_FRAME)
            self._wanted.clear()
            pass_on, self.pass_on, self._drawing = self.pass_on, None, True
            drawn: Drawn = []
            try:
                drawn = await self._draw_the_stale()
            finally:
                self._drawing = False
                if pass_on:
                    pass_on(drawn)
            await asyncio.sleep(SECONDS_BETWEEN_FRAMES)

    async def _draw_the_stale(self) -> Drawn:
        due = {feed: set(feed.newcomers) for feed in self._stale if feed.listeners}
        self._stale.clear()
        known, self._known = self._known, {}
        topics, threads = [feed.topic for feed in due], _heavy if self.heavy else quick_threads
        loop = asyncio.get_running_loop()
        frames, seconds = await loop.run_in_executor(threads, _draw, topics, known)
        for (feed, newcomers), frame in zip(due.items(), frames, strict=True):
            if known and not feed.is_behind(frame):
                self.refresh(feed)
            else:
                feed.take(frame, newcomers)
        if self.heavy and seconds > HEAVY_SECONDS:
            _heavy.submit(time.sleep, min(RESTS * seconds, LONGEST_REST_SECONDS))
        return [
            (topic.language, topic.view, frame.seq, frame.data)
            for topic, frame in zip(topics, frames, strict=True)
            if frame and not frame.quiet
        ]

    def close(self) -> None:
        self.task.cancel()
        if self.pass_on:
            self.pass_on([])


class Hub:
    def __init__(self) -> None:
        self.closed = False
        #: Those that are open, and all that ever were.
        self.streams = self.opened = 0
        #: Tells the other processes of a change, if there are any.
        self.relay: Callable[[str, Drawn], None] | None = None
        self._channels: dict[str, Channel] = {}
        self._loop: asyncio.AbstractEventLoop | None = None

    @contextlib.contextmanager
    def listen(
        self, topic: Subscription, woken: asyncio.Event, since: str | None
    ) -> Iterator[Feed]:
        """Have `woken` set whenever there is news of the topic, or the hub closes."""
        self._loop = asyncio.get_running_loop()
        if topic.channel not in self._channels:
            self._channels[topic.channel] = Channel()
        channel = self._channels[topic.channel]
        channel.heavy |= topic.heavy
        if topic not in channel.feeds:
            channel.feeds[topic] = Feed(topic)
        feed = channel.feeds[topic]
        topic = feed.topic  # Each listener's own `render` would keep its rows in memory.
        feed.listeners.add(woken)
        self.streams += 1
        self.opened += 1
        if self.closed or (feed.frame and str(feed.frame.seq) == since):
            woken.set()
        else:  # The frame in hand may be older than the newcomer's page, so it waits for the next.
            feed.newcomers.add(woken)
            channel.refresh(feed)
        try:
            yield feed
        finally:
            self.streams -= 1
            feed.listeners.remove(woken)
            if not feed.listeners:
                channel.feeds.pop(topic).heartbeat.cancel()
            if not channel.feeds:
                self._channels.pop(topic.channel).close()

    def announce(self, name: str, known: Known | None = None) -> bool:
        """Say, from any thread, that a channel has changed. True if the hub will `relay` that."""
        if not (self._loop and name in self._channels):
            return False
        self._loop.call_soon_threadsafe(self._changed_here, name, known or {})
        return self.relay is not None

    def _changed_here(self, name: str, known: Known) -> None:
        channel = self._channels.get(name)
        if self.relay and channel and not channel.heavy:
            channel.pass_on = partial(self.relay, name)
        elif self.relay:
            self.relay(name, [])
        if channel:
            channel.changed([], known)

    def refresh(self, name: str | None = None, drawn: Drawn | None = None) -> None:
        """Render a channel again, or all of them, but for what has been `drawn` elsewhere."""
        for each in self._channels if name is None else [name]:
            if channel := self._channels.get(each):
                channel.changed(drawn or [], {})

    def close(self) -> None:
        """End every stream."""
        self.closed = True
        for channel in self._channels.values():
            for feed in channel.feeds.values():
                for woken in feed.listeners:
                    woken.set()


hub = Hub()
