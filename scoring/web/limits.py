"""Rate limits. Each process counts in its own memory, so a write waits on no other service."""

import math
import time
from ipaddress import ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import ngettext
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

SECONDS_BETWEEN_SWEEPS = 60


class Counts(MemoryStorage):
    """Its parent starts a thread to look over every key after nearly every count.

    That only frees memory: a key is also checked whenever it is used.
    """

    next_sweep = 0.0

    def _MemoryStorage__schedule_expiry(self) -> None:  # noqa: N802
        if (now := time.monotonic()) >= self.next_sweep:
            self.next_sweep = now + SECONDS_BETWEEN_SWEEPS
            super()._MemoryStorage__schedule_expiry()  # type: ignore[misc]


counts = Counts()
_limiter = FixedWindowRateLimiter(counts)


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


def check(rate: str, name: str, key: str) -> None:
    """Count one use of `name` by `key`, and raise past a `rate` such as "60/minute"."""
    limit = parse(rate)
    if settings.RATE_LIMITS and not _limiter.hit(limit, name, key):
        reset = _limiter.get_window_stats(limit, name, key).reset_time
        raise TooManyError(max(1, math.ceil(reset - time.time())))


def address(request: HttpRequest) -> str:
    """Who is asking, as a key for `check`. One IPv6 subscriber holds a whole /64."""
    remote: str = request.META.get("REMOTE_ADDR", "")
    try:
        ip = ip_address(remote)
    except ValueError:
        return remote
    if ip.version == 4:
        return remote
    return str(ip.ipv4_mapped or ip_network((ip, 64), strict=False))
