"""The server's half of a stream.

Streaming from a Django view would hold a thread and a database connection for each listener.
Here Django's request ends first, and the listener costs two small tasks.
"""

import asyncio
from collections.abc import Iterable
from typing import cast

from asgiref.typing import (
    ASGI3Application,
    ASGIReceiveCallable,
    ASGISendCallable,
    ASGISendEvent,
    Scope,
)
from django.conf import settings
from django.utils.translation import gettext as _

from scoring.live import relay
from scoring.live.hub import HEARTBEAT, Feed, Frame, hub
from scoring.live.views import SCOPE_KEY, Handover

Headers = Iterable[tuple[bytes, bytes]]


class LiveStreams:
    def __init__(self, application: ASGI3Application) -> None:
        self.application = application

    async def __call__(
        self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send)
            return

        handover = Handover()
        headers: Headers | None = None

        async def hold_back_a_stream(event: ASGISendEvent) -> None:
            nonlocal headers
            if handover.topic and event["type"] == "http.response.start" and event["status"] == 200:
                headers = [
                    pair for pair in event["headers"] if pair[0].lower() != b"content-length"
                ]
            if headers is None:
                await send(event)

        scope = cast("Scope", {**scope, SCOPE_KEY: handover})
        await self.application(scope, receive, hold_back_a_stream)
        if handover.topic is None or headers is None:
            return
        if hub.streams >= settings.MAX_STREAMS:
            await _turn_away(send)
            return

        woken = asyncio.Event()
        with hub.listen(handover.topic, woken, handover.since) as feed:
            handover.topic = feed.topic  # and its own can go
            await _start(send, 200, headers)
            async with asyncio.TaskGroup() as tasks:
                sending = tasks.create_task(_send_frames(send, feed, woken, handover.since))
                # The request has been read, so all that can still arrive is the disconnection,
                # which the server also reports once the response has ended.
                await receive()
                sending.cancel()


async def _send_frames(
    send: ASGISendCallable, feed: Feed, woken: asyncio.Event, since: str | None
) -> None:
    """A slow listener holds up nobody, and skips to the latest frame when it is ready."""
    had: Frame | None = None
    while True:
        await woken.wait()
        woken.clear()
        frame = feed.frame
        if frame is None or hub.closed:
            break  # rather than let a stale score pass for a live one
        is_news = frame.is_news_after(had) if had else str(frame.seq) != since
        had = frame
        await _write(send, frame.encoded if is_news else HEARTBEAT, more=True)
    await _write(send, b"", more=False)


async def _turn_away(send: ASGISendCallable) -> None:
    message = _("This site's {count} live streams are all in use. Try again shortly.")
    headers = [(b"content-type", b"text/plain; charset=utf-8"), (b"retry-after", b"10")]
    await _start(send, 503, headers)
    await _write(send, message.format(count=settings.MAX_STREAMS).encode(), more=False)


async def _start(send: ASGISendCallable, status: int, headers: Headers) -> None:
    await send(
        {"type": "http.response.start", "status": status, "headers": headers, "trailers": False}
    )


async def _write(send: ASGISendCallable, body: bytes, *, more: bool) -> None:
    await send({"type": "http.response.body", "body": body, "more_body": more})


async def _lifespan(receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    await receive()
    async with relay.subscribed(settings.REDIS_URL, hub):
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})
