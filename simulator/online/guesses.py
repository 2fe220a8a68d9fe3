"""How often a code may be got wrong.

A whole hall shares one address, so the tight limit is on one browser. Right codes cost nothing,
and a link or its QR code works even while an address is shut out.
"""

from django.http import HttpRequest

from scoring.web import limits
from simulator.online import invites
from simulator.online.models import Invite

FROM_A_BROWSER, FROM_A_VISITOR = "10/5 minutes", "200/10 minutes"


def look_up(request: HttpRequest, code: str) -> Invite:
    """Counted before the code is checked, so that guesses sent at once all count."""
    browser = f"{limits.address(request)} {request.META.get('CSRF_COOKIE', '')}"
    counted = [
        limits.check(FROM_A_BROWSER, "codes from a browser", browser),
        *limits.per_visitor(FROM_A_VISITOR, "codes from a visitor", request),
    ]
    invite = invites.by_code(code)
    limits.refund(counted)
    return invite
