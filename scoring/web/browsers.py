"""Tells apart the browsers of a hall, which all have one address, for the rate limits.

The cookie opens nothing, and nothing about it is stored. It outlasts logging out.
"""

import secrets
import time

import msgspec
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

COOKIE = "carrom_browser"
MOST_ACCOUNTS = 10


class Browser(msgspec.Struct, frozen=True):
    id: str = msgspec.field(default_factory=lambda: secrets.token_urlsafe(12))
    #: When it first opened a page, in seconds since 1970.
    since: float = msgspec.field(default_factory=lambda: time.time())
    #: Those that have logged in on it, the latest first.
    accounts: tuple[int, ...] = ()


def browser_of(request: HttpRequest) -> Browser | None:
    try:
        return msgspec.convert(signing.loads(request.COOKIES.get(COOKIE, ""), salt=COOKIE), Browser)
    except signing.BadSignature:
        return None


class BrowserMiddleware(MiddlewareMixin):
    """Gives the cookie with a browser's first page, and notes in it each account that logs in."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_html = response.get("Content-Type", "").startswith("text/html")
        if not is_html or response.status_code >= 400:
            return response
        # A session that the view has not read would cost a query.
        account = int(request.session.get(SESSION_KEY, 0)) if request.session.accessed else 0
        browser = browser_of(request)
        if account and not (browser and account in browser.accounts):
            browser = browser or Browser()
            accounts = (account, *browser.accounts)[:MOST_ACCOUNTS]
            _give(response, msgspec.structs.replace(browser, accounts=accounts))
        elif browser is None and request.method == "GET":
            _give(response, Browser())
        return response


def _give(response: HttpResponse, browser: Browser) -> None:
    response.set_cookie(
        COOKIE,
        signing.dumps(msgspec.to_builtins(browser), salt=COOKIE),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
