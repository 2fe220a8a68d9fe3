"""What can happen on a board."""

from dataclasses import dataclass

from scoring.laws.errors import ImpossibleEventError
from scoring.laws.position import ByColour, Colour, Piece, Position, Queen
from scoring.laws.words import gettext as _
from scoring.laws.words import ngettext


@dataclass(frozen=True, slots=True)
class Stroke:
    """What one stroke pocketed. With no arguments it is a miss."""

    white: int = 0
    black: int = 0
    queen: bool = False
    striker: bool = False
    improper: bool = False
    #: The striker touched a man. Only the break cares.
    touched: bool = True
    jumped: tuple[Piece, ...] = ()
    striker_jumped: bool = False

    @property
    def men(self) -> ByColour[int]:
        return ByColour(self.white, self.black)

    @property
    def faults(self) -> int:
        """One for a pocketed striker and one for an improper stroke."""
        return self.striker + self.improper

    def check(self, before: Position) -> None:
        """Raise `ImpossibleEventError` if the position has not the pieces for this stroke."""
        for colour in Colour:
            pocketed, there = self.men[colour], before.men[colour]
            if pocketed < 0:
                raise ImpossibleEventError(colour, _("This cannot be negative."))
            if pocketed + self.jumped.count(Piece(colour)) > there:
                raise ImpossibleEventError(
                    colour if pocketed > there else "jumped", _only(there, colour)
                )
        queens = self.queen + self.jumped.count(Piece.QUEEN)
        if queens and before.queen is not Queen.BOARD:
            raise ImpossibleEventError(
                "queen" if self.queen else "jumped", _("The queen is already in a pocket.")
            )
        if queens > 1:
            raise ImpossibleEventError("jumped", _("The queen can leave the board only once."))
        if self.striker and self.striker_jumped:
            raise ImpossibleEventError(
                "striker_jumped", _("The striker cannot both fall in a pocket and jump off.")
            )
        if not self.touched and (self.white or self.black or self.queen or self.jumped):
            raise ImpossibleEventError(
                "touched", _("If the striker touched nothing, no man can have left the board.")
            )


def _only(count: int, colour: Colour) -> str:
    if colour is Colour.WHITE:
        message = ngettext(
            "Only {count} white man is on the board.",
            "Only {count} white men are on the board.",
            count,
        )
    else:
        message = ngettext(
            "Only {count} black man is on the board.",
            "Only {count} black men are on the board.",
            count,
        )
    return message.format(count=count)


@dataclass(frozen=True, slots=True)
class Violation:
    """By a colour, a seat or both. The mover's colour without a seat means the mover."""

    by: Colour | None = None
    #: A key of `offences.VIOLATIONS`, if the umpire names one.
    what: str | None = None
    #: In a match, one of its seats. Outside one, the mover has seat 0 and their partner seat 2.
    seat: int | None = None

    def colour(self, before: Position) -> Colour:
        """The offender's, with seats counted from the mover. Raises `ImpossibleEventError`."""
        if self.seat is None:
            if self.by is None:
                raise ImpossibleEventError("by", _("A colour or a seat is required."))
            return self.by
        if not 0 <= self.seat < before.seats:
            raise ImpossibleEventError("seat", _("Nobody sits in that seat."))
        colour = before.turn.other if self.seat % 2 else before.turn
        if self.by not in (None, colour):
            raise ImpossibleEventError("seat", _("That player has the other colour in this board."))
        return colour


@dataclass(frozen=True, slots=True)
class Forfeit:
    by: Colour
    #: A key of `offences.FORFEITS`, if the umpire names one.
    what: str | None = None


@dataclass(frozen=True, slots=True)
class Waive:
    """`by`, the placer, lets the other side off its due and penalty men."""

    by: Colour


@dataclass(frozen=True, slots=True)
class NoRoom:
    """The outer circle has no room for one of the men of this colour that are to be placed."""

    colour: Colour


@dataclass(frozen=True, slots=True)
class Decline:
    """The mover declines to strike."""


@dataclass(frozen=True, slots=True)
class Void:
    #: A key of `offences.VOIDS`.
    what: str = "mishap"


BoardEvent = Stroke | Violation | Forfeit | Waive | NoRoom | Decline | Void
