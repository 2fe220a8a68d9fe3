"""Paying for faults. Dues and penalties are paid in men, never in points."""

from dataclasses import replace

from scoring.laws.position import MEN, NONE, ByColour, Colour
from scoring.laws.ruling import Ground, Ruling

DEBT_COLLECTED = Ground("debt_collected", ("78", "83"))
DEBT_WAITS = Ground("debt_waits", ("72c",))
DEBTS_LAPSE = Ground("debts_lapse", ("55",))


def charge(ruling: Ruling, colour: Colour, count: int) -> Ruling:
    """Charge that colour, and take all that it then owes from its pocketed men.

    One side's debt never cancels the other's (89a), so each colour is settled by itself.
    """
    position = ruling.after
    old_debt = position.owed[colour]
    paid = min(old_debt + count, MEN - position.men[colour])
    left = old_debt + count - paid
    grounds = ruling.grounds
    if old_debt and paid and DEBT_COLLECTED not in grounds:
        grounds += (DEBT_COLLECTED,)
    if left > old_debt:
        grounds += (DEBT_WAITS,)
    after = replace(
        position,
        men=plus(position.men, colour, paid),
        owed=position.owed.but(colour, left),
        dues=plus(position.dues, colour, paid),
    )
    return replace(ruling, after=after, grounds=grounds, place=plus(ruling.place, colour, paid))


def write_off(ruling: Ruling) -> Ruling:
    """Close the accounts of a board that is over."""
    lapsed = (DEBTS_LAPSE,) if ruling.after.owed != NONE else ()
    after = replace(ruling.after.settled(), owed=NONE)
    return replace(ruling, after=after, grounds=ruling.grounds + lapsed)


def plus(counts: ByColour[int], colour: Colour, more: int) -> ByColour[int]:
    return counts.but(colour, counts[colour] + more)
