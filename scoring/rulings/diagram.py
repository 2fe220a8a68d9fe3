"""Where pieces go in the centre (Laws 65 and 66), as the mover sees it from below.

The first is on the centre spot, the second touches it on the far side, the next two touch
both, and any more pack around them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot

from scoring.laws import Piece

#: A man's diameter, and the step between rows of touching men, in the drawing's units.
MAN = 30
ROW = 26

SPOTS = sorted(
    (
        (column * ROW, row * MAN + column % 2 * MAN // 2)
        for column in range(-2, 3)
        for row in range(-3, 3)
    ),
    key=lambda spot: (hypot(spot[0], spot[1] + MAN / 2), -spot[1], spot[0]),
)


@dataclass(frozen=True, slots=True)
class Placed:
    piece: Piece
    x: int
    y: int


@dataclass(frozen=True, slots=True)
class Diagram:
    pieces: tuple[Placed, ...]
    #: Half the side of the square that is drawn, which grows to hold a crowd.
    reach: int

    @property
    def view_box(self) -> str:
        return f"{-self.reach} {-self.reach} {2 * self.reach} {2 * self.reach}"


def centre(pieces: Sequence[Piece]) -> Diagram:
    placed = tuple(Placed(piece, *spot) for piece, spot in zip(pieces, SPOTS, strict=False))
    furthest = max(max(abs(each.x), abs(each.y)) for each in placed)
    return Diagram(placed, reach=max(furthest, MAN) + 20)
