"""From the event loop to Django's threads and back, once for each request.

A general bridge crosses over for the body, the headers and every chunk, and each crossing waits
for the GIL. Here the body has been read, and the answer comes back whole. So a phone that stalls
while it downloads holds no thread either.
"""

import asyncio
import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from a2wsgi.wsgi import build_environ
from asgiref.typing import (
    ASGIReceiveCallable,
    ASGISendCallable,
    HTTPResponseBodyEvent,
    HTTPResponseStartEvent,
)


class Bridge:
    """Belongs behind `SizeLimit`, which hands on the body in one piece."""

    def __init__(self, django: Callable[..., Any], threads: int) -> None:
        self.django = django
        self.threads = ThreadPoolExecutor(threads, "django")

    async def __call__(
        self, scope: Any, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        request = await receive()
        assert request["type"] == "http.request"
        loop = asyncio.get_running_loop()
        for event in await loop.run_in_executor(self.threads, self.answer, scope, request["body"]):
            await send(event)

    def answer(
        self, scope: Any, body: bytes
    ) -> tuple[HTTPResponseStartEvent, HTTPResponseBodyEvent]:
        start = HTTPResponseStartEvent(
            type="http.response.start", status=500, headers=[], trailers=False
        )

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            start["status"] = int(status[:3])
            start["headers"] = [
                (name.lower().encode("latin1"), value.strip().encode("latin1"))
                for name, value in headers
            ]

        environ = build_environ(scope, io.BytesIO(body))  # type: ignore[arg-type]
        with closing(self.django(environ, start_response)) as response:
            content = b"".join(response)
        return start, {"type": "http.response.body", "body": content, "more_body": False}
