"""A stroke that ends the board. In each table the first row that fits decides."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from scoring.laws.events import Stroke
from scoring.laws.icf import dues, points
from scoring.laws.options import LastMan, Options
from scoring.laws.position import Colour, Position, Queen
from scoring.laws.ruling import Bonus, Ground, Ruling
from scoring.laws.words import gettext_noop as _

HOUSE_RULE = Ground(
    _("House rule: a queen that falls with one's last man counts as left on the board.")
)
NOT_OVER = Ground(_("The last man comes back, so the board is not over."))
STILL_OWED = Ground(
    _("A side that owes a man has not finished."),
    reading=_("A side's last man does not end the board if that side owed a man before it fell."),
)
OWN_MEN_NOT_COUNTED = Ground(
    "", reading=_("Men that fell in the offending stroke are not counted back for the score.")
)
DEMAND_BY_ANALOGY = Ground(
    "", reading=_("Points on demand apply here as in the finishes that the Laws list.")
)


class Her(Enum):
    """The queen, as the finishing stroke finds her."""

    LEFT = auto()
    IN_NOW = auto()
    AWAITING = auto()
    MOVERS = auto()
    OPPONENTS = auto()


@dataclass(frozen=True, slots=True)
class Row:
    mover_wins: bool
    #: The loser's men on the board count too.
    men: bool
    bonus: Bonus
    ground: Ground
    also: tuple[Ground, ...] = ()


def rule(before: Position, rest: Position, stroke: Stroke, options: Options) -> Ruling | None:
    """The ruling if the stroke ends the board, or None if play goes on.

    A side that owed a man before the stroke has not finished: the debt brings one back.
    """
    mover, opponent = before.turn, before.turn.other
    movers_gone = not rest.men[mover] and not before.owed[mover]
    opponents_gone = not rest.men[opponent] and not before.owed[opponent]
    her = _her(before, stroke)

    house: tuple[Ground, ...] = ()
    if movers_gone and her is Her.IN_NOW and options.queen_with_last_man is LastMan.LOSES:
        her, house = Her.LEFT, (HOUSE_RULE,)

    row: Row | None
    if movers_gone and opponents_gone:
        row = _both_gone(her, stroke)
    elif movers_gone:
        row = _movers_gone(her, stroke)
    elif opponents_gone:
        row = _opponents_gone(her, stroke, stroke.men[mover])
    else:
        row = None
    if row is None:
        return None

    winner = mover if row.mover_wins else opponent
    men = rest.men[winner.other] if row.men else 0
    result, grounds = points.result(
        winner, men, row.bonus, before.score[winner], options, stroke.faults
    )
    queen = before.queen
    if her in (Her.IN_NOW, Her.AWAITING):
        queen = Queen(mover) if row.mover_wins else Queen.BOARD
    grounds = (*house, row.ground, *row.also, *still_owed(before, rest), *grounds)
    return dues.write_off(Ruling(replace(rest, queen=queen), grounds, result=result))


def still_owed(before: Position, rest: Position) -> tuple[Ground, ...]:
    """Our reading, if a debt is why a side with no man left on the board has not finished."""
    spared = any(before.owed[colour] and not rest.men[colour] for colour in Colour)
    return (STILL_OWED,) if spared else ()


def _her(before: Position, stroke: Stroke) -> Her:
    if stroke.queen:
        return Her.IN_NOW
    if before.queen is Queen.BOARD:
        return Her.LEFT
    if before.queen is Queen.PENDING:
        return Her.AWAITING
    return Her.MOVERS if before.queen.covered_by is before.turn else Her.OPPONENTS


def _movers_gone(her: Her, stroke: Stroke) -> Row | None:
    if her is Her.LEFT:
        why = _("Pocketing one's last man with the queen on the board loses the board.")
        return Row(False, False, Bonus.AWARD, Ground(why, ("108" if stroke.striker else "107",)))
    if stroke.faults:
        return None
    if her is Her.OPPONENTS:
        why = _("The last man is in. The loser's queen counts for nobody.")
        return Row(True, True, Bonus.NONE, Ground(why, ("52", "53")))
    if her is Her.MOVERS:
        why = _("The last man is in, and the winner covered the queen.")
    else:
        why = _("The last man is in, and covers the queen.")
    laws = ("97a", "52", "53") if her is Her.IN_NOW else ("52", "53")
    return Row(True, True, Bonus.QUEEN, Ground(why, laws))


def _opponents_gone(her: Her, stroke: Stroke, own: int) -> Row:
    also: tuple[Ground, ...] = (OWN_MEN_NOT_COUNTED,) if own and stroke.faults else ()
    if her is Her.LEFT:
        why = _("Pocketing the opponent's last man gives them the board, and the queen left on it.")
        ground = Ground(why, ("111" if stroke.striker else "106",))
        return Row(False, True, Bonus.QUEEN, ground, also)
    if her in (Her.IN_NOW, Her.AWAITING):
        why = _("Pocketing the opponent's last man gives them the board and the uncovered queen.")
        reading = _("A queen that falls with the opponent's last man counts as not yet covered.")
        ground = Ground(why, ("103",), reading if her is Her.IN_NOW else "")
        also += (DEMAND_BY_ANALOGY,) if stroke.striker else ()
        return Row(False, True, Bonus.QUEEN, ground, also)
    also += (DEMAND_BY_ANALOGY,) if stroke.faults else ()
    if her is Her.OPPONENTS:
        why = _("Pocketing the opponent's last man gives them the board, and they hold the queen.")
        return Row(False, True, Bonus.QUEEN, Ground(why, ("52", "53")), also)
    why = _(
        "Pocketing the opponent's last man gives them the board. "
        "The loser's queen counts for nobody."
    )
    return Row(False, True, Bonus.NONE, Ground(why, ("52", "53")), also)


def _both_gone(her: Her, stroke: Stroke) -> Row:
    if her is Her.LEFT:
        why = _("Pocketing both last men with the queen on the board loses the board.")
        reading = _("The ruling on both last men is the same when the striker falls too.")
        ground = Ground(why, ("105", "108"), reading) if stroke.striker else Ground(why, ("105",))
        return Row(False, False, Bonus.AWARD, ground)
    if stroke.faults:
        return _both_gone_by_a_fault(her, stroke)
    why = _("Both last men fell in a proper stroke, so the side that struck wins.")
    if her in (Her.IN_NOW, Her.AWAITING):
        return Row(True, False, Bonus.AWARD, Ground(why, ("104a" if stroke.queen else "102a",)))
    if her is Her.MOVERS:
        reading = _("Both last men after covering the queen score as they do while covering her.")
        return Row(True, False, Bonus.AWARD, Ground(why, ("52", "102a"), reading))
    reading = _("Both last men, with the opponent holding the queen, win by one point.")
    return Row(True, False, Bonus.POINT, Ground(why, ("52",), reading))


def _both_gone_by_a_fault(her: Her, stroke: Stroke) -> Row:
    if stroke.striker:
        why = _("Pocketing both last men with the striker loses the board.")
    else:
        why = _("Pocketing both last men by an improper stroke loses the board.")
    if her in (Her.IN_NOW, Her.AWAITING):
        laws: tuple[str, ...] = ("109",) if stroke.striker else ()
        if stroke.improper or not stroke.queen:
            laws += ("104b" if stroke.queen else "102b",)
        reading = _(
            "Both last men and the striker lose the board while the queen awaits cover, "
            "as they do when she falls with them."
        )
        silent = stroke.striker and her is Her.AWAITING
        return Row(False, False, Bonus.AWARD, Ground(why, laws, reading if silent else ""))
    reading = _("An improper stroke that pockets both last men is ruled like a pocketed striker.")
    bonus, law = (Bonus.POINT, "110") if her is Her.MOVERS else (Bonus.AWARD, "112")
    return Row(False, False, bonus, Ground(why, (law,), "" if stroke.striker else reading))
