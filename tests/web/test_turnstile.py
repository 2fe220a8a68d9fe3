import asyncio
from concurrent.futures import ThreadPoolExecutor

from scoring.web.middleware import SizeLimit
from scoring.web.turnstile import Turnstile

AT_ONCE = 2


def run(scene):
    with ThreadPoolExecutor(1) as apart:  # Playwright may have a loop running in this thread
        apart.submit(asyncio.run, asyncio.wait_for(scene, 60)).result()


class Door:
    def __init__(self):
        self.open, self.answered, self.gone = asyncio.Event(), [], set()
        self.turnstile = Turnstile(SizeLimit(self.view), AT_ONCE)

    async def view(self, scope, receive, send):
        await self.open.wait()
        if scope["path"] == "broken":
            raise LookupError
        self.answered.append(scope["path"])
        await send({"type": "http.response.start"})

    def ask(self, name, stalls=False):
        async def receive():
            kind = "http.disconnect" if name in self.gone else "http.request"
            return {"type": kind, "body": b"", "more_body": False}

        async def send(event):
            if stalls:
                await asyncio.Event().wait()

        scope = {"type": "http", "path": name, "headers": []}
        return asyncio.create_task(self.turnstile(scope, receive, send))


def test_those_who_gave_up_while_they_waited_are_not_answered():
    async def scene():
        door = Door()
        asking = [door.ask(number) for number in range(AT_ONCE + 4)]
        await asyncio.sleep(0)
        door.gone |= {AT_ONCE, AT_ONCE + 2}
        door.open.set()
        await asyncio.gather(*asking)
        assert door.answered == [*range(AT_ONCE), AT_ONCE + 1, AT_ONCE + 3]

    run(scene())


def test_neither_a_stalled_phone_nor_a_fault_keeps_a_turn():
    async def scene():
        door = Door()
        door.open.set()
        stalled = [door.ask("reading", stalls=True) for _ in range(AT_ONCE)]
        await asyncio.gather(*(door.ask("broken") for _ in range(AT_ONCE)), return_exceptions=True)
        await door.ask("last")
        assert door.answered == ["reading"] * AT_ONCE + ["last"]
        assert not any(task.done() for task in stalled)

    run(scene())
