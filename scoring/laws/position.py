"""How a board stands between two strokes."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Generic, Self, TypeVar

from scoring.laws.errors import ImpossiblePositionError

MEN = 9
BREAK_TRIES = 3
#: The board is void once every player has declined this many turns in a row (137).
DECLINES_EACH = 3

T = TypeVar("T")


class Colour(StrEnum):
    WHITE = "white"
    BLACK = "black"

    @property
    def other(self) -> "Colour":
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE


class Piece(StrEnum):
    QUEEN = "queen"
    WHITE = "white"
    BLACK = "black"


class Queen(StrEnum):
    """Where the queen is: on the board, awaiting the mover's cover, or covered by a colour."""

    BOARD = "board"
    PENDING = "pending"
    WHITE = "white"
    BLACK = "black"

    @property
    def covered_by(self) -> Colour | None:
        return Colour(self) if self in (Queen.WHITE, Queen.BLACK) else None


@dataclass(frozen=True, slots=True)
class ByColour(Generic[T]):
    white: T
    black: T

    @classmethod
    def of(cls, colour: Colour, own: T, other: T) -> Self:
        """`own` for that colour, and `other` for its opponent."""
        return cls(own, other) if Colour(colour) is Colour.WHITE else cls(other, own)

    def __getitem__(self, colour: str) -> T:
        """By a colour or its name. Any other key is a `KeyError`."""
        if colour == Colour.WHITE:
            return self.white
        if colour == Colour.BLACK:
            return self.black
        raise KeyError(colour)

    def but(self, colour: Colour, value: T) -> Self:
        return self.of(colour, value, self[Colour(colour).other])


NONE = ByColour(0, 0)


@dataclass(frozen=True, slots=True)
class Position:
    turn: Colour = Colour.WHITE
    #: On the board, once all placing is done.
    men: ByColour[int] = ByColour(MEN, MEN)
    owed: ByColour[int] = NONE
    queen: Queen = Queen.BOARD
    #: A man of that colour has been pocketed in this board, even if it has since come back.
    opened: ByColour[bool] = ByColour(False, False)
    #: The game's score before this board.
    score: ByColour[int] = NONE
    broken: bool = True
    break_misses: int = 0
    #: The mover has made a stroke in this turn.
    struck: bool = False
    #: Due and penalty men placed since the last stroke, which the placer may still waive.
    dues: ByColour[int] = NONE
    #: Turns in a row in which the mover declined to strike.
    declines: int = 0
    #: Men that fell in the last stroke and came back for its fault. These cannot be waived.
    returned: ByColour[int] = NONE
    doubles: bool = False

    @property
    def seats(self) -> int:
        return 4 if self.doubles else 2

    @property
    def declines_to_void(self) -> int:
        return DECLINES_EACH * self.seats

    @property
    def mid_turn(self) -> bool:
        """The mover has struck in this turn, as a pending queen or a missed break also proves."""
        return self.struck or self.queen is Queen.PENDING or self.break_misses > 0

    def settled(self) -> Self:
        """The same board once play has moved on, when what was placed stands (87a)."""
        return replace(self, dues=NONE, returned=NONE)

    def passed(self) -> Self:
        """The same board with the other side to play. An uncovered queen goes back."""
        queen = Queen.BOARD if self.queen is Queen.PENDING else self.queen
        return replace(self, turn=self.turn.other, queen=queen, struck=False, break_misses=0)

    def check(self) -> None:
        """Raise `ImpossiblePositionError` unless a board in play can stand like this."""
        for colour in Colour:
            self._check_colour(colour)
        if not 0 <= self.break_misses < BREAK_TRIES:
            raise ImpossiblePositionError.because("break_misses", "misses_range")
        if self.broken and self.break_misses:
            raise ImpossiblePositionError.because("break_misses", "misses_after_break")
        pocketed = self.opened.white or self.opened.black or self.queen is not Queen.BOARD
        if pocketed and not self.broken:
            raise ImpossiblePositionError.because("broken", "pocketed_before_break")
        if not 0 <= self.declines < self.declines_to_void:
            raise ImpossiblePositionError.because(
                "declines",
                "declines_range",
                count=self.declines_to_void,
                most=self.declines_to_void - 1,
            )

    def _check_colour(self, colour: Colour) -> None:
        men = self.men[colour]
        if not 1 <= men <= MEN:
            raise ImpossiblePositionError.because(f"men.{colour}", "men_range")
        if men < MEN and not self.opened[colour]:
            raise ImpossiblePositionError.because(f"opened.{colour}", "not_opened")
        for field in ("owed", "score", "dues", "returned"):
            if getattr(self, field)[colour] < 0:
                raise ImpossiblePositionError.because(f"{field}.{colour}", "negative")
        if self.dues[colour] + self.returned[colour] > men:
            raise ImpossiblePositionError.because(f"dues.{colour}", "placed_too_many")


def opened_by(men: ByColour[int]) -> ByColour[bool]:
    """What the count of men alone tells about `Position.opened`."""
    return ByColour(men.white < MEN, men.black < MEN)
