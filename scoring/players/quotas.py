"""How fast one account may add things."""

from scoring.players.models import User
from scoring.web import limits


def new_club(user: User) -> None:
    limits.check("20/hour", "new clubs", str(user.pk))


def new_player(user: User) -> None:
    limits.check("1200/10 minutes", "new players", str(user.pk))


def new_claim(user: User) -> None:
    limits.check("20/hour", "claims", str(user.pk))
