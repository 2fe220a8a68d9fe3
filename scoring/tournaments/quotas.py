"""How fast one account may add tournaments."""

from scoring.players.models import User
from scoring.web import limits


def new_tournament(user: User) -> None:
    limits.check("60/hour", "new tournaments", str(user.pk))
