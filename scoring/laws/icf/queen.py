"""Pocketing and covering the queen. In each table the first row that fits decides."""

from dataclasses import dataclass

from scoring.laws.events import Stroke
from scoring.laws.options import Options
from scoring.laws.position import MEN, Position, Queen
from scoring.laws.ruling import Ground

NOT_COVERED = Ground("queen_not_covered", ("96",))
NEEDS_NO_COVER = Ground("queen_needs_no_cover", ("92",))
TO_THE_CENTRE = Ground(
    "queen_to_centre",
    ("93", "94"),
)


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
        why = "queen_improper"
        return Fate(Queen.BOARD, False, Ground(why, (law,)))
    if before.owed[mover]:
        why = "queen_in_debt"
        reading = "debt_bars_queen"
        return Fate(Queen.BOARD, False, Ground(why, ("95b",), reading if own else ""))
    if stroke.striker and own:
        why = "queen_striker_and_own"
        reading = "queen_striker_from_nine"
        return Fate(Queen.BOARD, True, Ground(why, ("98a",), reading if all_nine else ""))
    if stroke.striker and all_nine:
        why = "queen_striker_all_nine"
        return Fate(Queen.BOARD, False, Ground(why, ("95d",)))
    if stroke.striker:
        why = "queen_striker"
        return Fate(Queen.BOARD, True, Ground(why, ("99a",)))
    if not own and not before.opened[mover]:
        why = "queen_too_soon"
        return Fate(Queen.BOARD, False, Ground(why, ("95a", "92")))
    if not options.queen_needs_cover:
        return Fate(Queen(mover), True, NEEDS_NO_COVER)
    if not own:
        why = "queen_to_cover"
        return Fate(Queen.PENDING, True, Ground(why, ("92", "95c")))
    if own == 1 and all_nine:
        why = "queen_one_man_from_nine"
        return Fate(Queen.PENDING, True, Ground(why, ("97b",)))
    why = "covered_at_once"
    return Fate(Queen(mover), True, Ground(why, ("97a",)))


def _awaiting_cover(before: Position, stroke: Stroke) -> Fate:
    own = stroke.men[before.turn]

    if stroke.improper:
        law = ("101b" if own else "100b") if stroke.striker else "64"
        why = "cover_improper"
        return Fate(Queen.BOARD, False, Ground(why, (law,)))
    if stroke.striker and own:
        why = "cover_with_striker"
        return Fate(Queen.PENDING, True, Ground(why, ("101a",)))
    if stroke.striker:
        return Fate(Queen.BOARD, False, Ground(NOT_COVERED.key, ("100a",)))
    if own:
        why = "covered_next"
        return Fate(Queen(before.turn), True, Ground(why, ("96", "15")))
    return Fate(Queen.BOARD, False, NOT_COVERED)
