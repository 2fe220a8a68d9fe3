"""The event loop holds the live streams. Django answers everything else in a pool of threads.

Django's own ASGI handler starts a thread and opens the database afresh for every request.
"""

import os
import re
from typing import Any

from a2wsgi import WSGIMiddleware
from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, Scope
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "carrom_site.settings")

# These read the settings as they are imported.
from scoring.live.asgi import LiveStreams
from scoring.web import precedence
from scoring.web.middleware import SizeLimit, with_a_readable_content_type

THREADS = 7
#: More taps at once would only take the GIL from each other, and from the scoreboards.
TAPS, THREADS_FOR_TAPS = re.compile(r"/matches/\w+/umpire/log/"), 3
#: The pages that a whole hall opens at once when a round is published. They queue for a thread of
#: their own, so that an umpire's tap never waits behind them.
CROWDS_PAGES = re.compile(
    r"/(tournaments|meets)/\w+/"
    r"((pairings|standings|cross-table|bracket|ranking|entries|players)/(\d+/)?)?"
    r"|/matches/\w+/live/"
)
#: And their streams for another. At the back of that queue, a page would give its stream up.
CROWDS_STREAMS = re.compile(r"/(tournaments|meets|matches)/\w+/stream/")

_django = with_a_readable_content_type(get_wsgi_application())


def _after_taps(environ: Any, start_response: Any) -> Any:
    precedence.wait_for_writes()
    return _django(environ, start_response)


def _lane(app: Any, threads: int) -> Any:
    """An answer waits in a queue with no limit, so a phone that stalls holds no thread."""
    return WSGIMiddleware(app, workers=threads, send_queue_size=0)


_others = _lane(_django, THREADS)
_lanes = [
    ("POST", TAPS, _lane(_django, THREADS_FOR_TAPS)),
    ("GET", CROWDS_PAGES, _lane(_after_taps, 1)),
    ("GET", CROWDS_STREAMS, _lane(_after_taps, 1)),
]


async def _in_threads(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    assert scope["type"] == "http"
    method, path = scope["method"], scope["path"]
    own = (lane for verb, paths, lane in _lanes if verb == method and paths.fullmatch(path))
    await next(own, _others)(scope, receive, send)


application = LiveStreams(SizeLimit(_in_threads))
