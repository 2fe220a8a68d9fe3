"""What the Laws decide about one event."""

from dataclasses import dataclass
from enum import StrEnum

from scoring.laws.catalogue.grounds import GROUNDS
from scoring.laws.position import NONE, ByColour, Colour, Piece, Position


class Bonus(StrEnum):
    """What a board is worth besides the loser's men."""

    NONE = "none"
    #: The queen's value, or nothing once she has stopped counting.
    QUEEN = "queen"
    #: The queen's value, or one point once she has stopped counting.
    AWARD = "award"
    #: One point at any score.
    POINT = "point"


@dataclass(frozen=True, slots=True)
class Result:
    winner: Colour
    points: ByColour[int]
    #: Further points that the winner may demand.
    on_demand: int = 0
    #: The loser's men that count, and the bonus. They let a correction rescore the board.
    men: int = 0
    bonus: Bonus = Bonus.NONE


@dataclass(frozen=True, slots=True)
class Ground:
    """One reason for a ruling: a row of the Laws' tables.

    Both keys are the catalogue's, and either may be empty. A reading is given where the Laws are
    silent or at odds with themselves, and says what this project takes them to mean.
    """

    key: str
    laws: tuple[str, ...] = ()
    reading_key: str = ""

    @property
    def why(self) -> str:
        """In English."""
        return self.key and GROUNDS[self.key]

    @property
    def reading(self) -> str:
        return self.reading_key and GROUNDS[self.reading_key]


@dataclass(frozen=True, slots=True)
class Ruling:
    after: Position
    grounds: tuple[Ground, ...]
    #: Men to be placed in the outer circle, by their colour.
    place: ByColour[int] = NONE
    #: Pieces that go to the centre, in order.
    centre: tuple[Piece, ...] = ()
    result: Result | None = None
    #: The board is to be played again.
    void: bool = False

    @property
    def laws(self) -> tuple[str, ...]:
        """The Laws that apply, the deciding one first."""
        return laws_of(self.grounds)


def laws_of(grounds: tuple[Ground, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(law for ground in grounds for law in ground.laws))
