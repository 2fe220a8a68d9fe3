"""Pocketing and covering the queen. In each table the first row that fits decides."""

from dataclasses import dataclass

from scoring.laws.events import Stroke
from scoring.laws.options import Options
from scoring.laws.position import MEN, Position, Queen
from scoring.laws.ruling import Ground
from scoring.laws.words import gettext_noop as _

NOT_COVERED = Ground(_("The queen was not covered."), ("96",))
NEEDS_NO_COVER = Ground(_("House rule: the queen needs no cover."), ("92",))
TO_THE_CENTRE = Ground(
    _("If the centre is taken, she goes as near as there is room, but not for an easy shot."),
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
        why = _("The queen does not stay in after an improper stroke.")
        return Fate(Queen.BOARD, False, Ground(why, (law,)))
    if before.owed[mover]:
        why = _("A side that owes a man may not take the queen.")
        reading = _("A debt bars the queen even if the same stroke pockets own men.")
        return Fate(Queen.BOARD, False, Ground(why, ("95b",), reading if own else ""))
    if stroke.striker and own:
        why = _("The queen does not stay in with the striker, but own men keep the turn.")
        reading = _("Queen, striker and own men keep the turn even with all nine on the board.")
        return Fate(Queen.BOARD, True, Ground(why, ("98a",), reading if all_nine else ""))
    if stroke.striker and all_nine:
        why = _("With all nine own men on the board, queen and striker together lose the turn.")
        return Fate(Queen.BOARD, False, Ground(why, ("95d",)))
    if stroke.striker:
        why = _("The queen does not stay in with the striker, but she keeps the turn.")
        return Fate(Queen.BOARD, True, Ground(why, ("99a",)))
    if not own and not before.opened[mover]:
        why = _("The queen may not be taken before an own man has been pocketed.")
        return Fate(Queen.BOARD, False, Ground(why, ("95a", "92")))
    if not options.queen_needs_cover:
        return Fate(Queen(mover), True, NEEDS_NO_COVER)
    if not own:
        why = _("The queen must be covered with the next stroke.")
        return Fate(Queen.PENDING, True, Ground(why, ("92", "95c")))
    if own == 1 and all_nine:
        why = _("With all nine on the board, one man earns the queen but does not cover her.")
        return Fate(Queen.PENDING, True, Ground(why, ("97b",)))
    why = _("An own man in the same stroke covers the queen.")
    return Fate(Queen(mover), True, Ground(why, ("97a",)))


def _awaiting_cover(before: Position, stroke: Stroke) -> Fate:
    own = stroke.men[before.turn]

    if stroke.improper:
        law = ("101b" if own else "100b") if stroke.striker else "64"
        why = _("An improper stroke cannot cover the queen.")
        return Fate(Queen.BOARD, False, Ground(why, (law,)))
    if stroke.striker and own:
        why = _("A man that falls with the striker is no cover, but earns another try.")
        return Fate(Queen.PENDING, True, Ground(why, ("101a",)))
    if stroke.striker:
        return Fate(Queen.BOARD, False, Ground(NOT_COVERED.why, ("100a",)))
    if own:
        why = _("An own man in the next stroke covers the queen.")
        return Fate(Queen(before.turn), True, Ground(why, ("96", "15")))
    return Fate(Queen.BOARD, False, NOT_COVERED)
