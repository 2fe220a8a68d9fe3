"""How often a password may be tried, or its reset asked for.

Somebody who guesses at an account, or has forgotten its password, holds up nobody else. Above all
they cannot shut out a browser on which that account has logged in before.
"""

import unicodedata

from django.http import HttpRequest

from scoring.players.models import User
from scoring.web import limits


def count_password_attempt(request: HttpRequest, username: str) -> list[limits.Counted]:
    """Counted before the password is checked, so that guesses sent at once all count.

    Give the result back if it was right: many phones may log in to one account.
    """
    account = _however_typed(username)
    seen_here = User.objects.filter(pk__in=limits.accounts_of(request))
    own = [user.pk for user in seen_here if _however_typed(user.username) == account]
    limits.per_visitor("600/10 minutes", "passwords", request)
    return [
        *limits.per_visitor("10/5 minutes", "from here", request, account, trusted=own),
        # Or one browser could, by keeping on, use up what all the others have.
        *limits.per_visitor("40/hour", "from here for long", request, account, trusted=own),
        limits.check("100/hour", "from anywhere", f"{_standing(bool(own))} {account}"),
    ]


def count_reset(request: HttpRequest, email: str) -> None:
    own = User.objects.filter(pk__in=limits.accounts_of(request), email__iexact=email).exists()
    limits.per_visitor("100/hour", "resets from", request)
    limits.check("5/hour", "resets to", f"{_standing(own)} {email.casefold()}")


def _standing(has_logged_in: bool) -> str:
    return "known" if has_logged_in else "unknown"


def _however_typed(username: str) -> str:
    """Upper case is how PostgreSQL compares names."""
    return unicodedata.normalize("NFKC", "".join(username.split())[:200]).upper()
