import asyncio
import threading

import httpx
import pytest
from django.urls import reverse

from carrom_site.asgi import CROWDS_PAGES, CROWDS_STREAMS, application, lane_for


@pytest.mark.parametrize(
    ("route", "arguments", "queues"),
    [
        ("tournaments:tournament", [], True),
        ("tournaments:round_pairings", [7], True),
        ("tournaments:stream", [], True),
        ("tournaments:day", [7], True),
        ("matches:scoreboard", [], True),
        ("matches:console", [], False),
        ("tournaments:desk", [], False),
        ("tournaments:meet_desk", [], False),
        ("tournaments:captain", [7], False),
        ("tournaments:table", [7], False),
    ],
)
def test_spectators_queue_apart_from_umpires_and_desks(route, arguments, queues):
    path = reverse(route, args=["k3x9abc", *arguments])
    assert bool(CROWDS_PAGES.fullmatch(path) or CROWDS_STREAMS.fullmatch(path)) == queues


def test_only_a_player_who_waits_for_a_move_queues_for_it():
    game, others = reverse("api-game", args=["k3x9abc"]), lane_for("GET", "/")
    assert lane_for("GET", game) is lane_for("PATCH", game, b"since=4") is others
    assert lane_for("GET", game, b"since=4") is not others


def test_taps_are_answered_on_the_threads_that_draw_scoreboards(monkeypatch):
    def name_the_thread(environ, start_response):
        start_response("200 OK", [])
        return [threading.current_thread().name.encode()]

    async def tap():
        transport = httpx.ASGITransport(lane)
        async with httpx.AsyncClient(transport=transport, base_url="http://testserver") as phone:
            return await phone.post(path)

    path = reverse("matches:console", args=["k3x9abc"]) + "log/"
    monkeypatch.setattr(lane := lane_for("POST", path), "app", name_the_thread)
    assert asyncio.run(tap()).text.startswith("quick")


def test_phones_that_stall_in_sending_keep_nobody_from_a_crowds_page(monkeypatch):
    def page(environ, start_response):
        start_response("200 OK", [])
        return [b"standings"]

    async def never():
        await asyncio.Event().wait()
        yield b""

    async def hall():
        transport = httpx.ASGITransport(application)
        async with httpx.AsyncClient(transport=transport, base_url="http://testserver") as phone:
            stalled = [phone.request("GET", path, content=never()) for _ in range(5)]
            stalled = list(map(asyncio.create_task, stalled))
            answer = await asyncio.wait_for(asyncio.create_task(phone.get(path)), 60)
            assert not any(task.done() for task in stalled)
            return answer

    path = reverse("tournaments:tournament", args=["k3x9abc"])
    monkeypatch.setattr(lane_for("GET", path), "app", page)
    assert asyncio.run(hall()).text == "standings"
