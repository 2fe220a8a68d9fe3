"""The view's half of a stream: say what to send, and hand the connection over."""

from collections.abc import Callable
from dataclasses import dataclass

from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language

from scoring.live.hub import Frame, Subscription

SCOPE_KEY = "carrom.live"


@dataclass
class Handover:
    """Left in the ASGI scope by `LiveStreams`, for a view to fill in."""

    topic: Subscription | None = None
    since: str | None = None
    public: bool = False


def stream(
    request: HttpRequest,
    channel: str,
    render: Callable[[], Frame],
    *,
    heavy: bool = False,
    public: bool = False,
) -> HttpResponse:
    """Send `render()` now, unless the listener has it, and again after each `publish(channel)`.

    One listener's `render` serves all who ask for the same address in the same language, long
    after this request. It must read the database afresh, and show nothing personal. It is `heavy`
    if it reads a whole event or hall. While a `public` one is open, others who ask in the same way
    join it, and the view is not called for them.
    """
    response = HttpResponse(
        content_type="text/event-stream; charset=utf-8",
        headers={"Cache-Control": "no-store", "X-Accel-Buffering": "no"},
    )
    since = request.headers.get("Last-Event-ID") or request.GET.get("since")
    handover: Handover | None = request.META.get("asgi.scope", {}).get(SCOPE_KEY)
    if handover is None or "poll" in request.GET:
        # runserver and the test client cannot hold a stream, nor a browser with many windows.
        frame = render()
        response.content = b"" if str(frame.seq) == since else frame.encoded
    elif request.method == "GET":
        query = request.GET.copy()
        query.pop("since", None)
        view = f"{request.path}?{query.urlencode()}"
        handover.topic = Subscription(channel, get_language(), view, render, heavy)
        handover.since, handover.public = since, public
    return response


def stream_count(request: HttpRequest, channel: str, row: Model, field: str) -> HttpResponse:
    """Send only how far a row has got. Each browser then asks for what it lacks."""
    counts = type(row)._default_manager.values_list(field, flat=True)
    return stream(request, channel, lambda: Frame(count := counts.get(pk=row.pk), str(count)))
