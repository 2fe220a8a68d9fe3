"""Results that the card's score does not give: a match given up on screen, and the desk's own."""

from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _

from scoring.draws import Outcome


class Ending(StrEnum):
    """The keys of `offences.CONCESSIONS_ON_SCREEN`."""

    RESIGNED = "resigned"
    TIME = "time"
    ABSENT = "absent"

    @classmethod
    def of(cls, conceded: str | None) -> "Ending | None":
        """None for a concession at a real board, and for none at all."""
        return next((ending for ending in cls if ending == conceded), None)

    @property
    def won(self) -> str:
        return {
            Ending.RESIGNED: _("Won by resignation"),
            Ending.TIME: _("Won on time"),
            Ending.ABSENT: _("Won as the opponent left"),
        }[self]

    @property
    def lost(self) -> str:
        return {
            Ending.RESIGNED: _("Resigned"),
            Ending.TIME: _("Lost on time"),
            Ending.ABSENT: _("Left the game"),
        }[self]


@dataclass(frozen=True, slots=True)
class DeskResult:
    outcome: Outcome
    winner: int | None
    games: list[list[int]]
