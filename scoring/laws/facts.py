"""What a match's log keeps of a ruling: keys and values, with no sentence and no name.

`scoring.laws.wording` puts them into words for whoever is reading. A key that has been stored
keeps its meaning and its values for good.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from scoring.laws.position import NONE, ByColour, Piece
from scoring.laws.ruling import Ground

#: A `key` of the catalogue, and a value for each of its placeholders. A `side` is 0 or 1, and a
#: `player` is a label on the card, such as "B1". A value may be another fact, or a list of them.
Fact = dict[str, Any]


def fact(key: str, **values: Any) -> Fact:
    return {"key": key, **values}


class Topic(StrEnum):
    GAME = "game"
    MATCH = "match"
    SIDES = "sides"
    INTERVAL = "interval"
    SLAM = "slam"
    RESCORED = "rescored"


@dataclass(frozen=True, slots=True)
class Outcome:
    """Something that follows from a ruling, such as the end of a game."""

    topic: Topic
    fact: Fact
    laws: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Verdict:
    """What happened, what to do now, and why. In words, it is a `Call`."""

    happened: tuple[Fact, ...]
    do: tuple[Fact, ...] = ()
    grounds: tuple[Ground, ...] = ()
    place: ByColour[int] = NONE
    centre: tuple[Piece, ...] = ()
    outcomes: tuple[Outcome, ...] = ()


def citing(*laws: str) -> tuple[Ground, ...]:
    """Grounds that need no more than their Laws."""
    return (Ground("", laws),)
