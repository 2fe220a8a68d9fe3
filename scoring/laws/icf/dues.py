"""Paying for faults. Dues and penalties are paid in men, never in points."""

from dataclasses import replace

from scoring.laws.position import MEN, ByColour, Colour, Position
from scoring.laws.ruling import Ground, Ruling
from scoring.laws.words import gettext_noop as _

DEBT_COLLECTED = Ground(_("A man that was owed can now be paid."), ("78", "83"))
DEBT_WAITS = Ground(_("What cannot be paid stays owed."), ("72c",))


def charge(ruling: Ruling, colour: Colour, count: int) -> Ruling:
    """Charge that colour, and take all that it then owes from its pocketed men.

    One side's debt never cancels the other's (89a), so each colour is settled by itself.
    """
    position = ruling.after
    old_debt = position.owed[colour]
    paid = min(old_debt + count, MEN - position.men[colour])
    left = old_debt + count - paid
    grounds = ruling.grounds
    if old_debt and paid:
        grounds += (DEBT_COLLECTED,)
    if left > old_debt:
        grounds += (DEBT_WAITS,)
    after: Position = replace(
        position,
        men=plus(position.men, colour, paid),
        owed=position.owed.but(colour, left),
        dues=plus(position.dues, colour, paid),
    )
    return replace(ruling, after=after, grounds=grounds, place=plus(ruling.place, colour, paid))


def plus(counts: ByColour[int], colour: Colour, more: int) -> ByColour[int]:
    return counts.but(colour, counts[colour] + more)
