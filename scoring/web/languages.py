"""Which language a request is answered in, and how a reader chooses one.

A page follows `?lang=`, then the reader's choice, then their browser. The API follows only
`Accept-Language`, so that a program's answers never depend on a cookie.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.http.response import HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.shortcuts import render
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

PARAMETER = "lang"
#: In a request's META, the language that its address names.
NAMED = "named_language"


def _is_spoken(code: str | None) -> bool:
    return code in dict(settings.LANGUAGES)


def named(request: HttpRequest) -> dict[str, str]:
    """What a link to more of the same page adds to its query, to stay in the language named."""
    return {PARAMETER: request.META[NAMED]} if NAMED in request.META else {}


@contextmanager
def unread() -> Iterator[None]:
    """For what is stored or exported: English, and each name as it is on record.

    Django's `override` is a decorator too, but one that threads cannot share.
    """
    with translation.override(None):
        yield


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        if request.path_info.startswith("/api/"):
            request.COOKIES.pop(settings.LANGUAGE_COOKIE_NAME, None)
        elif f"{PARAMETER}=" in request.META.get("QUERY_STRING", "") and PARAMETER in request.GET:
            # Views never see it, so it is no part of a question, a filter or a stream's identity.
            query = request.GET.copy()
            code = query.pop(PARAMETER)[-1]
            request.GET = QueryDict(query.urlencode())
            if _is_spoken(code):
                request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = request.META[NAMED] = code
        super().process_request(request)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if NAMED not in request.META:
            return super().process_response(request, response)
        # No `Vary`: a page that a script has fetched ahead must serve a navigation too.
        response.headers.setdefault("Content-Language", request.META[NAMED])
        return response


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "languages.html", {"contact": settings.CONTACT_EMAIL})


@never_cache
@require_safe
def choose(request: HttpRequest, code: str) -> HttpResponse:
    """A link and not a form, since the pages that a phone keeps have no CSRF token."""
    if not _is_spoken(code):
        raise Http404
    came_from = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(came_from, {request.get_host()})
    back = urlsplit(came_from if ours else "/")
    query = "&".join(part for part in back.query.split("&") if not part.startswith(f"{PARAMETER}="))
    response = HttpResponseRedirect(back._replace(query=query).geturl())
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        code,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
    return response
