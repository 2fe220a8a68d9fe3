"""How a match on the screen is lost before it is played out, in the words of a result."""

from enum import StrEnum

from django.utils.translation import gettext as _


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
