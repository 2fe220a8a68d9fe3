"""How fast tournaments may be added, and their tables sat down to."""

from django.http import HttpRequest

from scoring.players.models import User
from scoring.tournaments.models import Table
from scoring.web import limits


def new_tournament(user: User) -> None:
    limits.check("60/hour", "new tournaments", str(user.pk))


def sitting(request: HttpRequest, table: Table) -> None:
    """Any passer-by can scan a table's code, and must not use up its umpire's allowance."""
    limits.per_visitor("60/minute", "sittings", request, about=f"table {table.pk}")
