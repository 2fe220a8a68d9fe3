import pytest
from django.urls import reverse

from carrom_site.asgi import CROWDS_PAGES, CROWDS_STREAMS, TAPS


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


def test_taps_queue_by_themselves():
    assert TAPS.fullmatch(reverse("matches:console", args=["k3x9abc"]) + "log/")
