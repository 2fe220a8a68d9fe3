"""Pocketing and covering the queen. In each table the first row that fits decides."""

from dataclasses import dataclass

from scoring.laws.events import Stroke
from scoring.laws.options import Options
from scoring.laws.position import MEN, Position, Queen
from scoring.laws.ruling import Ground

NOT_COVERED = Ground("queen_not_covered", ("96",))
NEEDS_NO_COVER = Ground("queen_needs_no_cover", ("92",))
TO_THE_CENTRE = Ground("queen_to_centre", ("93", "94"))


@dataclass(frozen=True, slots=True)
class Fate:
    queen: Queen
    goes_on: bool
    ground: Ground


def fate(before: Position, stroke: Stroke, options: Options) -> Fate | None:
    """What becomes of the queen and the turn; None if the stroke does not concern her."""
    if stroke.queen:
        return _pocketed(before, stroke, options)
    if before.queen is Queen.PENDING:
        return _awaiting_cover(before, stroke)
    return None


def _pocketed(before: Position, stroke: Stroke, options: Options) -> Fate:
    mover = before.turn
    own = stroke.men[mover]
    all_nine = before.men[mover] == MEN

    if stroke.improper:
        law = ("98b" if own else "99b") if stroke.striker else "64b"
        return Fate(Queen.BOARD, False, Ground("queen_improper", (law,)))
    if before.owed[mover]:
        reading = "debt_bars_queen"
        return Fate(Queen.BOARD, False, Ground("queen_in_debt", ("95b",), reading if own else ""))
    if stroke.striker and own:
        reading = "queen_striker_from_nine"
        return Fate(
            Queen.BOARD,
            True,
            Ground("queen_striker_and_own", ("98a",), reading if all_nine else ""),
        )
    if stroke.striker and all_nine:
        return Fate(Queen.BOARD, False, Ground("queen_striker_all_nine", ("95d",)))
    if stroke.striker:
        return Fate(Queen.BOARD, True, Ground("queen_striker", ("99a",)))
    if not own and not before.opened[mover]:
        return Fate(Queen.BOARD, False, Ground("queen_too_soon", ("95a", "92")))
    if not options.queen_needs_cover:
        return Fate(Queen(mover), True, NEEDS_NO_COVER)
    if not own:
        return Fate(Queen.PENDING, True, Ground("queen_to_cover", ("92", "95c")))
    if own == 1 and all_nine:
        return Fate(Queen.PENDING, True, Ground("queen_one_man_from_nine", ("97b",)))
    return Fate(Queen(mover), True, Ground("covered_at_once", ("97a",)))


def _awaiting_cover(before: Position, stroke: Stroke) -> Fate:
    own = stroke.men[before.turn]

    if stroke.improper:
        law = ("101b" if own else "100b") if stroke.striker else "64"
        return Fate(Queen.BOARD, False, Ground("cover_improper", (law,)))
    if stroke.striker and own:
        return Fate(Queen.PENDING, True, Ground("cover_with_striker", ("101a",)))
    if stroke.striker:
        return Fate(Queen.BOARD, False, Ground(NOT_COVERED.key, ("100a",)))
    if own:
        return Fate(Queen(before.turn), True, Ground("covered_next", ("96", "15")))
    return Fate(Queen.BOARD, False, NOT_COVERED)
