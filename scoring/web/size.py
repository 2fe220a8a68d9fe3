"""Reads a request's body, up to a limit, before Django is called.

A phone that stalls in the middle of sending then holds none of Django's few threads.
"""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from asgiref.typing import (
    ASGI3Application,
    ASGIReceiveCallable,
    ASGIReceiveEvent,
    ASGISendCallable,
    Scope,
)
from django.conf import settings
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

View = TypeVar("View", bound=Callable[..., Any])


def accepts(size: int) -> Callable[[View], View]:
    """Let a view that takes a file have a body of up to that many bytes."""

    def mark(view: View) -> View:
        vars(view)["largest_body"] = size
        return view

    return mark


def _limit_at(path: str) -> int:
    usual: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    try:
        return getattr(resolve(path).func, "largest_body", usual)
    except Resolver404:
        return usual


class SizeLimit:
    def __init__(self, application: ASGI3Application) -> None:
        self.application = application

    async def __call__(
        self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        assert scope["type"] == "http"
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body, more = bytearray(), True
        while more:
            event = await receive()
            if event["type"] != "http.request":
                return
            body += event["body"]
            more = event["more_body"]
            if len(body) > limit and len(body) > (limit := _limit_at(scope["path"])):
                await _refuse(send, limit)
                return

        async def whole_body() -> ASGIReceiveEvent:
            return {"type": "http.request", "body": bytes(body), "more_body": False}

        # A body sent in chunks has no stated length, and Django would take it for empty.
        headers = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
        scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]
        await self.application(scope, whole_body, send)


async def _refuse(send: ASGISendCallable, limit: int) -> None:
    detail = _("The request is too large. The limit is {size} KB.").format(size=limit // 1024)
    body = json.dumps({"detail": detail}).encode()
    headers = [(b"content-type", b"application/json")]
    await send(
        {"type": "http.response.start", "status": 413, "headers": headers, "trailers": False}
    )
    await send({"type": "http.response.body", "body": body, "more_body": False})
