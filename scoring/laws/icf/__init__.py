"""The Laws of Carrom of the International Carrom Federation. Numbers are the Laws' own."""

from typing import assert_never

from scoring.laws.errors import ImpossiblePositionError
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
from scoring.laws.icf import incidents, strokes
from scoring.laws.options import Options
from scoring.laws.position import Colour, Position, Queen
from scoring.laws.ruling import Ruling


def rule(before: Position, event: BoardEvent, options: Options) -> Ruling:
    options.check()
    check(before, options)
    match event:
        case Stroke():
            event.check(before)
            return strokes.rule(before, event, options)
        case Violation():
            return incidents.violation(before, event, options)
        case Forfeit():
            return incidents.forfeit(before, event, options)
        case Waive():
            return incidents.waive(before, event)
        case NoRoom():
            return incidents.no_room(before, event)
        case Decline():
            return incidents.decline(before)
        case Void():
            return incidents.void(before, event)
        case _:
            assert_never(event)


def check(position: Position, options: Options) -> None:
    """Raise `ImpossiblePositionError` unless a board can stand like this under those options."""
    position.check()
    if position.queen is Queen.PENDING and not options.queen_needs_cover:
        raise ImpossiblePositionError.because("queen", "needs_no_cover")
    for colour in Colour:
        if position.score[colour] >= options.game_points:
            raise ImpossiblePositionError.because(
                f"score.{colour}", "score_too_high", target=options.game_points
            )
