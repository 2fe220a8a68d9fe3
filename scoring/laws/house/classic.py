"""One coin for a striker and no debts. Only the winner of a board scores."""

from scoring.laws.events import Stroke
from scoring.laws.house.common import HouseRules, Payment
from scoring.laws.options import Options
from scoring.laws.position import MEN, ByColour, Colour, Position
from scoring.laws.ruling import Bonus, Ground, Result

STRIKER = Ground("classic_striker")
NOTHING_TO_GIVE = Ground("classic_nothing_to_give")


class Classic(HouseRules):
    def queen_allowed(self, men_left: int) -> bool:
        return men_left < MEN

    def payment(self, before: Position, stroke: Stroke) -> Payment:
        if not stroke.striker:
            return Payment(0, 0)
        if before.men[before.turn] - stroke.men[before.turn] == MEN:
            return Payment(0, 0, (NOTHING_TO_GIVE,))
        return Payment(1, 0, (STRIKER,))

    def result(self, winner: Colour, after: Position, options: Options) -> Result:
        men, queen = after.men[winner.other], after.queen.covered_by is winner
        points = ByColour.of(winner, men + options.queen_value * queen, 0)
        return Result(winner, points, men=men, bonus=Bonus.QUEEN if queen else Bonus.NONE)
