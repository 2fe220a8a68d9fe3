"""How often a password may be tried.

A whole hall shares one address, so the tight limit is on one account from one address: somebody
who has forgotten a password holds up nobody else.
"""

import unicodedata

from django.http import HttpRequest
from limits import parse

from scoring.web import limits

AT_ONE_ACCOUNT = {"from here": "10/5 minutes", "from anywhere": "100/hour"}


def count(request: HttpRequest, username: str) -> None:
    """Counted before the password is checked, so that guesses sent at once all count."""
    limits.check("600/10 minutes", "passwords", limits.address(request))
    for name, key in _keys(request, username).items():
        limits.check(AT_ONE_ACCOUNT[name], name, key)


def forgive(request: HttpRequest, username: str) -> None:
    """The password was right. Many phones may log in to one account."""
    for name, key in _keys(request, username).items():
        limits.counts.clear(parse(AT_ONE_ACCOUNT[name]).key_for(name, key))


def _keys(request: HttpRequest, username: str) -> dict[str, str]:
    # However it is typed. Upper case is how PostgreSQL compares names.
    account = unicodedata.normalize("NFKC", "".join(username.split())[:200]).upper()
    return {"from here": f"{limits.address(request)} {account}", "from anywhere": account}
