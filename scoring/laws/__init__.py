"""The rules of carrom, as pure functions over frozen values.

>>> before = Position(men=ByColour(5, 4), opened=ByColour(True, True))
>>> stroke = Stroke(white=1, striker=True)
>>> ruling = rule(before, stroke)
>>> describe(before, stroke, ruling).do
'Black places two white men in the outer circle; White plays on.'
>>> ruling.laws
('73',)

`scoring.laws.match` strings boards together into games and matches.
"""

from collections.abc import Callable

from scoring.laws import house, icf
from scoring.laws.errors import ImpossibleEventError, ImpossiblePositionError, RefusedError
from scoring.laws.events import (
    BoardEvent,
    Decline,
    Forfeit,
    NoRoom,
    Stroke,
    Violation,
    Void,
    Waive,
)
from scoring.laws.options import ICF, PRESETS, Options
from scoring.laws.position import ByColour, Colour, Piece, Position, Queen
from scoring.laws.ruling import Result, Ruling
from scoring.laws.wording import Call, describe

__all__ = [
    "ICF",
    "PRESETS",
    "RULE_SETS",
    "BoardEvent",
    "ByColour",
    "Call",
    "Colour",
    "Decline",
    "Forfeit",
    "ImpossibleEventError",
    "ImpossiblePositionError",
    "NoRoom",
    "Options",
    "Piece",
    "Position",
    "Queen",
    "RefusedError",
    "Result",
    "Ruling",
    "Stroke",
    "Violation",
    "Void",
    "Waive",
    "describe",
    "may_strike_backward",
    "rule",
]

RULE_SETS: dict[str, Callable[[Position, BoardEvent, Options], Ruling]] = {
    "icf": icf.rule,
    "classic": house.CLASSIC.rule,
    "casual": house.CASUAL.rule,
}


def may_strike_backward(rules: str) -> bool:
    """The Laws allow any direction. Under every other rule set, a stroke goes forward."""
    return rules == "icf"


def rule(before: Position, event: BoardEvent, options: Options = ICF, rules: str = "icf") -> Ruling:
    """Rule on one event. Raises a `RefusedError` if it, or the position, cannot exist."""
    if rules not in RULE_SETS:
        raise RefusedError.because("rules", "choose_one_of", names=", ".join(RULE_SETS))
    return RULE_SETS[rules](before, event, options)
