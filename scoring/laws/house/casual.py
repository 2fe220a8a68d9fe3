"""The queen at any time, debts for a striker, and both sides score what they have pocketed."""

from scoring.laws.events import Stroke
from scoring.laws.house.common import HouseRules, Payment
from scoring.laws.options import Options
from scoring.laws.position import MEN, ByColour, Colour, Position
from scoring.laws.ruling import Ground, Result

STRIKER = Ground("casual_striker")
OWED = Ground("casual_owed")
DEBT_PAID = Ground("casual_debt_paid")


class Casual(HouseRules):
    def queen_allowed(self, men_left: int) -> bool:
        return True

    def payment(self, before: Position, stroke: Stroke) -> Payment:
        fell, owed = stroke.men[before.turn], before.owed[before.turn]
        if not stroke.striker:
            paid = min(fell, owed)
            return Payment(paid, owed - paid, (DEBT_PAID,) if paid else ())
        if before.men[before.turn] == MEN:
            return Payment(fell, owed + 1, (STRIKER, OWED))
        return Payment(fell + 1, owed, (STRIKER,))

    def result(self, winner: Colour, after: Position, options: Options) -> Result:
        return Result(winner, self.points(after, options), men=after.men[winner.other])

    def points(self, position: Position, options: Options) -> ByColour[int]:
        """What each side has from this board so far."""
        queen = position.queen.covered_by
        return ByColour(
            *(MEN - position.men[c] + options.queen_value * (queen is c) for c in Colour)
        )
