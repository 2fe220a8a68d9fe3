"""How often a code may be got wrong.

A whole hall shares one address, so the tight limit is on one browser. Right codes cost nothing,
and a link or its QR code works even while an address is shut out.
"""

from django.http import HttpRequest
from limits import parse

from scoring.web import limits
from simulator.online import invites
from simulator.online.models import Invite

WRONG_CODES = {"codes from a browser": "10/5 minutes", "codes from an address": "200/10 minutes"}


def look_up(request: HttpRequest, code: str) -> Invite:
    """Counted before the code is checked, so that guesses sent at once all count."""
    browser, address = request.META.get("CSRF_COOKIE", ""), limits.address(request)
    counted = list(zip(WRONG_CODES.items(), [f"{address} {browser}", address], strict=True))
    for (name, rate), key in counted:
        limits.check(rate, name, key)
    invite = invites.by_code(code)
    for (name, rate), key in counted:
        limits.counts.decr(parse(rate).key_for(name, key))
    return invite
