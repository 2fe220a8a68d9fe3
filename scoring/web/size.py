"""The limit on a request's body. Django's own applies only after spooling it all to disk."""

import json

from asgiref.typing import (
    ASGI3Application,
    ASGIReceiveCallable,
    ASGIReceiveEvent,
    ASGISendCallable,
    Scope,
)
from django.conf import settings
from django.utils.translation import gettext as _


class SizeLimit:
    def __init__(self, application: ASGI3Application) -> None:
        self.application = application

    async def __call__(
        self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        received = 0

        async def receive_within_limit() -> ASGIReceiveEvent:
            nonlocal received
            event = await receive()
            if event["type"] == "http.request":
                received += len(event["body"])
                if received > limit:
                    await _refuse(send, limit)
                    return {"type": "http.disconnect"}
            return event

        await self.application(scope, receive_within_limit, send)


async def _refuse(send: ASGISendCallable, limit: int) -> None:
    detail = _("The request is too large. The limit is {size} KB.").format(size=limit // 1024)
    body = json.dumps({"detail": detail}).encode()
    headers = [(b"content-type", b"application/json")]
    await send(
        {"type": "http.response.start", "status": 413, "headers": headers, "trailers": False}
    )
    await send({"type": "http.response.body", "body": body, "more_body": False})
