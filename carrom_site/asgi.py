"""The event loop holds the live streams. Django answers everything else in a pool of threads.

Django's own ASGI handler starts a thread and opens the database afresh for every request.
"""

import os
import re
from contextlib import nullcontext
from typing import Any

from a2wsgi import WSGIMiddleware
from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, Scope
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "carrom_site.settings")

# These read the settings as they are imported.
from scoring.live.asgi import LiveStreams
from scoring.live.hub import QUICK_THREADS, quick_threads
from scoring.web import precedence
from scoring.web.middleware import BODY_HEADERS, SizeLimit, with_a_readable_content_type
from scoring.web.turnstile import Turnstile

THREADS = 7
TAPS = re.compile(r"/matches/\w+/umpire/log/")
#: The pages that a whole hall opens at once when a round is published. They queue for a thread of
#: their own, so that an umpire's tap never waits behind them.
CROWDS_PAGES = re.compile(
    r"/(tournaments|meets)/\w+/"
    r"((pairings|standings|cross-table|bracket|ranking|entries|players)/(\d+/)?)?"
    r"|/matches/\w+/live/"
)
#: And their streams for another. At the back of that queue, a page would give its stream up.
CROWDS_STREAMS = re.compile(r"/(tournaments|meets|matches)/\w+/stream/")
#: A player who is kept waiting asks again and again, which must not slow everyone else as well.
NEWS_OF_A_GAME = re.compile(r"/api/v1/games/\w+/")

_django = with_a_readable_content_type(get_wsgi_application())


def _after_taps(environ: Any, start_response: Any) -> Any:
    precedence.wait_for_writes()
    return _django(environ, start_response)


def _lane(app: Any, threads: int) -> Any:
    """An answer waits in a queue with no limit, so a phone that stalls holds no thread."""
    return WSGIMiddleware(app, workers=threads, send_queue_size=0)


_others, _taps = _lane(_django, THREADS), _lane(_django, 1)
_taps.executor = quick_threads
#: So that a scoreboard is drawn next, and not after all the taps that are waiting.
_taps_in_turn = Turnstile(_taps, QUICK_THREADS)
_games, _pages, _streams = (_lane(_after_taps, 1) for _ in range(3))


def lane_for(method: str, path: str, query: bytes = b"") -> Any:
    if method != "GET":
        return _taps if method == "POST" and TAPS.fullmatch(path) else _others
    if query.startswith(b"since=") and NEWS_OF_A_GAME.fullmatch(path):
        return _games
    if CROWDS_STREAMS.fullmatch(path):
        return _streams
    return _pages if CROWDS_PAGES.fullmatch(path) else _others


async def _in_threads(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    assert scope["type"] == "http"
    lane = lane_for(scope["method"], scope["path"], scope["query_string"])
    with precedence.going_first(tap=lane is _taps) if scope["method"] == "POST" else nullcontext():
        await (_taps_in_turn if lane is _taps else lane)(scope, receive, send)


_site = LiveStreams(SizeLimit(_in_threads))
#: One request in the thread's hands, and one ready for it.
_turnstiles = {lane: Turnstile(_site, 2) for lane in (_games, _pages, _streams)}


async def application(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    if scope["type"] != "http":
        return await _site(scope, receive, send)
    lane = lane_for(scope["method"], scope["path"], scope["query_string"])
    may_stall = any(name in BODY_HEADERS for name, _value in scope["headers"])  # during its turn
    return await (_site if may_stall else _turnstiles.get(lane, _site))(scope, receive, send)
