"""Limits on rates, counted in Redis where there is one, and on how much may go on at once."""

import functools
import logging
import math
import secrets
import threading
import time
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from ipaddress import ip_address, ip_network
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import ngettext
from limits import parse
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import RedisError

logger = logging.getLogger(__name__)

#: How many times one browser's allowance the browsers at an address, or of an account, share.
SHARED = 2
#: A tap is counted too, so a Redis that is slow or away is soon given up, and left for a while.
SECONDS_FOR_REDIS, SECONDS_WITHOUT_REDIS = 0.25, 10

counts = MemoryStorage()
_limiter = FixedWindowRateLimiter(counts)
_one_thread = threading.Lock()  # two at once can both start the storage's timer, which raises
_redis_away_until = 0.0
_limit = functools.cache(parse)
#: Tells apart the browsers of a hall, which all have one address. It opens nothing, nothing about
#: it is stored, and it outlasts logging out.
COOKIE = "carrom_browser"
MOST_ACCOUNTS = 10


class TooManyError(Exception):
    """A limit was passed. Pages and the API both answer 429."""

    def __init__(self, retry_after: int) -> None:
        self.retry_after = retry_after
        if retry_after <= 90:
            count = retry_after
            message = ngettext(
                "Too many requests. Try again in {count} second.",
                "Too many requests. Try again in {count} seconds.",
                count,
            )
        else:
            count = math.ceil(retry_after / 60)
            message = ngettext(
                "Too many requests. Try again in {count} minute.",
                "Too many requests. Try again in {count} minutes.",
                count,
            )
        self.message = message.format(count=count)
        super().__init__(self.message)


class Counted(NamedTuple):
    """A use that `refund` can undo."""

    rate: str
    name: str
    key: str


def check(rate: str, name: str, key: str) -> Counted:
    """Count one use of `name` by `key`, and raise past a `rate` such as "60/minute"."""
    counted = Counted(rate, name, key)
    if wait := _count(counted):
        raise TooManyError(math.ceil(wait))
    return counted


def per_visitor(
    rate: str,
    name: str,
    request: HttpRequest,
    about: str = "",
    trusted: Container[int] | None = None,
) -> list[Counted]:
    """Like `check`, for whoever is asking, in a hall where everybody has one address.

    Each browser has `rate` to itself. Since cookies can be thrown away, it also counts towards a
    shared allowance: its account's if it has ever logged in, and otherwise its address's.
    Callers with no cookie count as one visitor for each address.

    There is a separate count for each thing that it is `about`. If `trusted` is given, only those
    accounts set a browser apart from its address.
    """
    browser = browser_of(request)
    accounts = [pk for pk in accounts_of(request) if trusted is None or pk in trusted]
    group = f"account {accounts[0]}" if accounts else address(request)
    group = f"{group} {about}".rstrip()
    if browser is None:
        return [check(rate, name, group)]

    own = check(rate, name, f"{group} browser {browser.id}")
    amount, period = rate.split("/")
    shared = Counted(f"{SHARED * int(amount)}/{period}", name, f"{group} browsers")
    if not (wait := _count(shared)):
        return [own, shared]
    # Whoever keeps coming back as a new browser has spent that. Those who came before have another.
    if browser.since < time.time() + wait - _limit(rate).get_expiry():
        return [own, check(shared.rate, name, f"{group} earlier browsers")]
    raise TooManyError(math.ceil(wait))


def refund(uses: Iterable[Counted]) -> None:
    """For what must be counted before it is known to be innocent, such as a password."""
    for counted in uses:
        _count(counted, cost=-1)


def accounts_of(request: HttpRequest) -> list[int]:
    """The one that is asking, and then those that have logged in on this browser."""
    user, browser = getattr(request, "user", None), browser_of(request)
    return [*([user.pk] if user and user.pk else []), *(browser.accounts if browser else ())]


def address(request: HttpRequest) -> str:
    """One IPv6 subscriber holds a whole /64."""
    remote: str = request.META.get("REMOTE_ADDR", "")
    try:
        ip = ip_address(remote)
    except ValueError:
        return remote
    if ip.version == 4:
        return remote
    return str(ip.ipv4_mapped or ip_network((ip, 64), strict=False))


def _count(counted: Counted, cost: int = 1) -> float:
    """The seconds to wait, or 0 if it is within its rate."""
    global _redis_away_until
    if not settings.RATE_LIMITS:
        return 0
    if settings.REDIS_URL and time.monotonic() >= _redis_away_until:
        try:
            return _hit(_in_redis(settings.REDIS_URL), counted, cost)
        except RedisError as error:
            logger.warning("This process counts its own rate limits for now: %s", error)
            _redis_away_until = time.monotonic() + SECONDS_WITHOUT_REDIS
    with _one_thread:
        return _hit(_limiter, counted, cost)


def _hit(limiter: FixedWindowRateLimiter, counted: Counted, cost: int) -> float:
    limit, keys = _limit(counted.rate), (counted.name, counted.key)
    if limiter.hit(limit, *keys, cost=cost):
        return 0
    wait = limiter.get_window_stats(limit, *keys).reset_time - time.time()
    if wait > limit.get_expiry() + 1:  # The clock was set back, which has stretched the period.
        limiter.clear(limit, *keys)
        return _hit(limiter, counted, cost)
    return max(wait, 0.001)


@functools.cache
def _in_redis(url: str) -> FixedWindowRateLimiter:
    storage = RedisStorage(
        url.replace("unix://", "redis+unix://", 1),
        socket_timeout=SECONDS_FOR_REDIS,
        socket_connect_timeout=SECONDS_FOR_REDIS,
    )
    return FixedWindowRateLimiter(storage)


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


class NotReadyError(Exception):
    """Nothing was changed, and the same request will soon work. Pages and the API answer 503."""

    retry_after = 2

    def __init__(self, message: str) -> None:
        self.message = message
        super().__init__(message)


class Slots:
    """For as many of the few threads as may do one slow thing at once. There is no queue."""

    def __init__(self, count: int) -> None:
        self._free = threading.Semaphore(count)

    @contextmanager
    def taken(self, otherwise: str) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise NotReadyError(otherwise)
        try:
            yield
        finally:
            self._free.release()


class BusyError(Exception):
    """There is no room for another until one of those under way ends."""
