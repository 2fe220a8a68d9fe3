"""Short ways to set up a board and to read a ruling. White is to play unless a test says not."""

from scoring.laws import ByColour, Colour, Position, Queen
from scoring.laws.position import opened_by

WHITE, BLACK = Colour.WHITE, Colour.BLACK
ROSETTE = Position(broken=False)


def at(white=5, black=4, queen="board", **fields):
    """A board with that many men on it. Pairs are (white, black)."""
    men = ByColour(white, black)
    fields = {k: ByColour(*v) if isinstance(v, tuple) else v for k, v in fields.items()}
    fields.setdefault("opened", opened_by(men))
    return Position(men=men, queen=Queen(queen), **fields)


def pair(by_colour):
    return by_colour.white, by_colour.black


def won(ruling):
    """The winner, their points, and the points on demand."""
    result = ruling.result
    assert result.points[result.winner.other] == 0
    return result.winner, result.points[result.winner], result.on_demand


def readings(ruling):
    return [ground.reading for ground in ruling.grounds if ground.reading]


def reads(ruling, *phrases):
    """The ruling is marked with one reading for each phrase, and with no other."""
    marked = readings(ruling)
    return len(marked) == len(phrases) and all(
        any(phrase in reading for reading in marked) for phrase in phrases
    )
