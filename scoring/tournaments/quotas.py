"""How fast tournaments may be added, and their tables sat down to."""

from scoring.players.models import User
from scoring.tournaments.models import Table
from scoring.web import limits


def new_tournament(user: User) -> None:
    limits.check("60/hour", "new tournaments", str(user.pk))


def sitting(table: Table) -> None:
    """Not by address: the spectators share the hall's, and must not use up its umpires' share."""
    limits.check("60/minute", "sittings", str(table.pk))
