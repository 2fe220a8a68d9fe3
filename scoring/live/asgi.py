"""The server's half of a stream.

Streaming from a Django view would hold a thread and a database connection for each listener.
Here Django's request ends first, and the listener costs two small tasks.
"""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast
from urllib.parse import parse_qsl
from weakref import WeakValueDictionary

from asgiref.typing import (
    ASGI3Application,
    ASGIReceiveCallable,
    ASGISendCallable,
    ASGISendEvent,
    HTTPScope,
    Scope,
)
from django.conf import settings
from django.http import parse_cookie
from django.utils.translation import gettext as _

from scoring.live import relay
from scoring.live.hub import HEARTBEAT, Feed, Frame, Subscription, hub
from scoring.live.views import SCOPE_KEY, Handover
from scoring.web import precedence
from scoring.web.middleware import BODY_HEADERS

Headers = Iterable[tuple[bytes, bytes]]


@dataclass
class Opening:
    """A view's answer to a request for a stream."""

    topic: Subscription
    headers: Headers


class LiveStreams:
    def __init__(self, application: ASGI3Application) -> None:
        self.application = application
        #: By how they were asked for. Each lasts while one of its listeners does.
        self._public: WeakValueDictionary[object, Opening] = WeakValueDictionary()

    async def __call__(
        self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        if scope["type"] == "lifespan":
            await _lifespan(receive, send)
            return
        assert scope["type"] == "http"
        asked, since = _asked(scope)
        if opening := self._public.get(asked):
            if precedence.taps_are_queueing():  # A newcomer may need a frame from their threads.
                await asyncio.sleep(precedence.MOST_SECONDS)
            if (await receive())["type"] != "http.request":
                return
        else:
            opening, since = await self._ask_the_view(scope, receive, send, asked)
        if opening is None:
            return
        if hub.streams >= settings.MAX_STREAMS:
            await _turn_away(send)
            return

        woken = asyncio.Event()
        with hub.listen(opening.topic, woken, since) as feed:
            opening.topic = feed.topic  # and its own can go
            await _start(send, 200, opening.headers)
            async with asyncio.TaskGroup() as tasks:
                sending = tasks.create_task(_send_frames(send, feed, woken, since))
                # The request has been read, so all that can still arrive is the disconnection,
                # which the server also reports once the response has ended.
                await receive()
                sending.cancel()

    async def _ask_the_view(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable, asked: object
    ) -> tuple[Opening | None, str | None]:
        """With the listener's `since`. An answer that is not a stream is sent."""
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

        scope = cast("HTTPScope", {**scope, SCOPE_KEY: handover})
        await self.application(scope, receive, hold_back_a_stream)
        if handover.topic is None or headers is None:
            return None, None
        opening = Opening(handover.topic, headers)
        personal = any(name.lower() == b"set-cookie" for name, _value in headers)
        if handover.public and asked and not personal:
            self._public[asked] = opening
        return opening, handover.since


def _asked(scope: HTTPScope) -> tuple[object, str | None]:
    """All that the answer to a request for a public stream depends on, and apart, its `since`."""
    if scope["method"] != "GET" or not scope["path"].endswith("/stream/"):
        return None, None
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    if len(headers) < len(list(scope["headers"])) or headers.keys() & BODY_HEADERS:
        return None, None
    query = scope["query_string"].decode("latin-1")
    chosen = parse_cookie(headers.get(b"cookie", "")).get(settings.LANGUAGE_COOKIE_NAME)
    place = scope.get("scheme"), headers.get(b"host"), scope["path"]
    view = tuple(part for part in query.split("&") if part and not part.startswith("since="))
    since = headers.get(b"last-event-id") or dict(parse_qsl(query)).get("since")
    return (place, view, chosen, headers.get(b"accept-language")), since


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
