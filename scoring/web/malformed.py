"""Refuses a request whose headers or form Django would choke on, wherever it first read them."""

import codecs
from collections.abc import Callable
from typing import Any

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from scoring.web.errors import bad_request
from scoring.web.size import view_at

#: What the standard library's reader of a header's parameters can raise.
UNREADABLE = (ValueError, TypeError, LookupError)
#: In the environment of a request whose Content-Type was taken away.
SET_ASIDE = "carrom.content_type"
#: Other charsets can spell what no database stores, or are no text at all.
FORMS = {
    "application/x-www-form-urlencoded": {"utf-8"},
    "multipart/form-data": {"utf-8", "ascii", "iso8859-1"},
}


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
