"""Refuses a request that is too large, or whose headers or form Django would choke on."""

import codecs
from collections.abc import Callable
from typing import Any, TypeVar, cast

from asgiref.typing import (
    ASGI3Application,
    ASGIReceiveCallable,
    ASGIReceiveEvent,
    ASGISendCallable,
    Scope,
)
from django.conf import settings
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import Resolver404, resolve
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from scoring.web.errors import bad_request

View = TypeVar("View", bound=Callable[..., Any])

KB, MB = 2**10, 2**20
#: In the scope of a request whose body was dropped: the limit that it passed.
PASSED = "carrom.too_large"
#: A request with neither has no body.
BODY_HEADERS = {b"content-length", b"transfer-encoding"}
#: What a form may add to its file.
REST_OF_A_FORM = 4 * KB
#: What the standard library's reader of a header's parameters can raise.
UNREADABLE = (ValueError, TypeError, LookupError)
#: In the environment of a request whose Content-Type was taken away.
SET_ASIDE = "carrom.content_type"
#: Other charsets can spell what no database stores, or are no text at all.
FORMS = {
    "application/x-www-form-urlencoded": {"utf-8"},
    "multipart/form-data": {"utf-8", "ascii", "iso8859-1"},
}


def accepts(size: int) -> Callable[[View], View]:
    """Let a view take a file of up to that many bytes."""

    def mark(view: View) -> View:
        vars(view)["largest_body"] = size + REST_OF_A_FORM
        return view

    return mark


def view_at(path: str) -> Callable[..., Any] | None:
    try:
        return resolve(path).func
    except Resolver404:
        return None


def _limit_passed(size: int, path: str) -> int | None:
    limit: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    if size > limit:
        limit = getattr(view_at(path), "largest_body", limit)
    return limit if size > limit else None


class SizeLimit:
    """Reads the body before Django is called, so a phone that stalls holds none of its threads."""

    def __init__(self, application: ASGI3Application) -> None:
        self.application = application

    async def __call__(
        self, scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        assert scope["type"] == "http"
        size = int(dict(scope["headers"]).get(b"content-length", 0))
        body, more = bytearray(), True
        while not (passed := _limit_passed(size, scope["path"])) and more:
            event = await receive()
            if event["type"] != "http.request":
                return
            body += event["body"]
            size, more = len(body), event["more_body"]
        if passed:
            body.clear()
            cast("dict[str, Any]", scope)[PASSED] = passed

        async def whole_body() -> ASGIReceiveEvent:
            return {"type": "http.request", "body": bytes(body), "more_body": False}

        # A body sent in chunks has no stated length, and Django would take it for empty.
        headers = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
        scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]
        await self.application(scope, whole_body, send)


class TooLargeMiddleware(MiddlewareMixin):
    """Answers 413 in place of the view: with a page to a browser, and with JSON to a script."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        limit = request.META.get("asgi.scope", {}).get(PASSED)
        if limit is None:
            return None
        size = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
        if request.get_preferred_type(["application/json", "text/html"]) == "text/html":
            return render(request, "413.html", {"size": size}, status=413)
        detail = _("The request is too large. The limit is {size}.").format(size=size)
        return JsonResponse({"detail": detail}, status=413)


def with_a_readable_content_type(django: Callable[..., Any]) -> Callable[..., Any]:
    """Around the WSGI application, since Django reads that header before any middleware runs."""

    def application(environ: dict[str, Any], start_response: Callable[..., Any]) -> Any:
        try:
            if ";" in environ.get("CONTENT_TYPE", ""):
                WSGIRequest(environ.copy())
        except (*UNREADABLE, SuspiciousOperation):  # a charset has it read the query too
            environ[SET_ASIDE] = environ.pop("CONTENT_TYPE")
        return django(environ, start_response)

    return application


class MalformedMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            _check_headers(request)
            _check_charset(request)
            _check_parts(request)
        except BadRequest as refusal:
            return bad_request(request, refusal)
        return None


def _check_headers(request: HttpRequest) -> None:
    message = _("The {name} header cannot be read.")
    if SET_ASIDE in request.META:
        raise BadRequest(message.format(name="Content-Type"))
    try:
        request.accepts("text/html")
    except UNREADABLE as error:
        raise BadRequest(message.format(name="Accept")) from error


def _check_charset(request: HttpRequest) -> None:
    if request.encoding is None:
        return
    charset, allowed = codecs.lookup(request.encoding).name, FORMS.get(request.content_type or "")
    if allowed and charset not in allowed:
        raise BadRequest(_("Send the form in UTF-8, not {charset}.").format(charset=charset))
    # Django would read the query in it too. JSON is UTF-8, whatever it is labelled.
    request.encoding = charset if allowed else "utf-8"


def _check_parts(request: HttpRequest) -> None:
    """Each has headers of its own. The API refuses a form unread, except where it takes a file."""
    if request.content_type != "multipart/form-data":
        return
    path = request.path_info
    if hasattr(view_at(path), "largest_body") or not path.startswith("/api/"):
        try:
            request.POST.keys()
        except UNREADABLE as error:
            raise BadRequest(_("A part of the form has a header that cannot be read.")) from error
