"""Has a crowd's requests wait on the event loop, and not in the queue of a thread.

When a request's turn comes, its first `receive` tells whether the phone has given up. A thread's
queue would go on answering those who had left, and after a restart it would never catch up.
"""

import asyncio

from asgiref.typing import (
    ASGI3Application,
    ASGIReceiveCallable,
    ASGISendCallable,
    ASGISendEvent,
    Scope,
)

#: One in the thread's hands, and one ready for it.
AT_ONCE = 2
BODY = {b"content-length", b"transfer-encoding"}


class Turnstile:
    """A turn ends as its answer starts, so a phone that stalls in reading holds nobody up."""

    def __init__(self, application: ASGI3Application) -> None:
        self.application = application
        self.turns = asyncio.Semaphore(AT_ONCE)

    async def __call__(
        self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        assert scope["type"] == "http"
        if any(name in BODY for name, _value in scope["headers"]):  # It might stall in sending.
            return await self.application(scope, receive, send)
        await self.turns.acquire()
        has_turn = True

        async def answer(event: ASGISendEvent) -> None:
            nonlocal has_turn
            if has_turn:
                has_turn = False
                self.turns.release()
            await send(event)

        try:
            await self.application(scope, receive, answer)
        finally:
            if has_turn:
                self.turns.release()
