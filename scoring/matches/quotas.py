"""How fast matches may be written. A whole hall shares one address, so these are generous."""

from django.http import HttpRequest

from scoring.matches.models import Match
from scoring.web import limits


def new_match(request: HttpRequest) -> None:
    limits.check("600/10 minutes", "new matches", limits.address(request))


def new_entry(match: Match) -> None:
    limits.check("1200/minute", "entries", match.slug)
