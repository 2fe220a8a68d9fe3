"""How fast matches may be written."""

from django.http import HttpRequest

from scoring.matches.models import Match
from scoring.web import limits


def new_match(request: HttpRequest) -> None:
    limits.per_visitor("600/10 minutes", "new matches", request)


def new_entry(match: Match) -> None:
    limits.check("1200/minute", "entries", match.slug)
