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
from scoring.web.middleware import SizeLimit, with_a_readable_content_type

THREADS = 10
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
# An answer waits in a queue with no limit, so a phone that stalls in a download holds no thread.
_others: Any = WSGIMiddleware(_django, workers=THREADS, send_queue_size=0)
_lanes: dict[re.Pattern[str], Any] = {
    paths: WSGIMiddleware(_django, workers=1, send_queue_size=0)
    for paths in (CROWDS_PAGES, CROWDS_STREAMS)
}


async def _in_threads(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    assert scope["type"] == "http"
    reads = _lanes if scope["method"] == "GET" else {}
    lane = next((reads[paths] for paths in reads if paths.fullmatch(scope["path"])), _others)
    await lane(scope, receive, send)


application = LiveStreams(SizeLimit(_in_threads))
