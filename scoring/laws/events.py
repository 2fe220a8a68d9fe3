"""What can happen on a board."""

from dataclasses import dataclass

from scoring.laws.errors import ImpossibleEventError
from scoring.laws.position import ByColour, Colour, Piece, Position, Queen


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
                raise ImpossibleEventError.because(colour, "negative")
            if pocketed + self.jumped.count(Piece(colour)) > there:
                raise ImpossibleEventError.because(
                    colour if pocketed > there else "jumped", f"only_so_many_{colour}", count=there
                )
        queens = self.queen + self.jumped.count(Piece.QUEEN)
        if queens and before.queen is not Queen.BOARD:
            raise ImpossibleEventError.because("queen" if self.queen else "jumped", "queen_is_in")
        if queens > 1:
            raise ImpossibleEventError.because("jumped", "queen_leaves_once")
        if self.striker and self.striker_jumped:
            raise ImpossibleEventError.because("striker_jumped", "striker_in_and_off")
        if not self.touched and (self.white or self.black or self.queen or self.jumped):
            raise ImpossibleEventError.because("touched", "untouched_but_fell")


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
                raise ImpossibleEventError.because("by", "no_offender")
            return self.by
        if not 0 <= self.seat < before.seats:
            raise ImpossibleEventError.because("seat", "empty_seat")
        colour = before.turn.other if self.seat % 2 else before.turn
        if self.by not in (None, colour):
            raise ImpossibleEventError.because("seat", "other_colour")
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
