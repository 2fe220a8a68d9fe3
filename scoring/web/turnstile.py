"""Has requests wait on the event loop, and not in the queue of a thread.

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


class Turnstile:
    """A turn ends as its answer starts, so a phone that stalls in reading holds nobody up."""

    def __init__(self, application: ASGI3Application, at_once: int) -> None:
        self.application = application
        self.turns = asyncio.Semaphore(at_once)

    async def __call__(
        self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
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
