"""What the rules let a player do with the striker, and what their hand does to it."""

from statistics import NormalDist

import numpy as np

from scoring.laws import RefusedError, may_strike_backward
from scoring.laws.words import gettext as _
from simulator import physics
from simulator.ai.levels import Hand
from simulator.ai.lines import Floats
from simulator.physics.geometry import MAX_SPEED, MIN_ANGLE

#: The columns of an array of strikes. REACH is how far along the aim the player is looking.
X, ANGLE, SPEED, REACH = range(4)
SOFTEST = 50.0


def _spread(index: int, base: int) -> float:
    """Van der Corput's sequence, of which every beginning covers 0 to 1 evenly."""
    return (index % base + _spread(index // base, base)) / base if index else 0.0


#: Errors of aim and speed, in standard deviations. The first is no error, and the first 3, 7,
#: 15 and so on are each a fair sample, so a few tries tell as much as many random ones.
WOBBLES = np.array(
    [
        [NormalDist().inv_cdf(share) for share in (_spread(i, 2), (_spread(i, 3) + 1 / 6) % 1)]
        for i in range(1, 256)
    ]
)


class Stance:
    """Where the striker may stand and point on this board."""

    def __init__(self, coins: physics.Coins, rules: str) -> None:
        spots = physics.striker_spots(coins, rules)
        if not spots:
            raise RefusedError("coins", _("The coins leave no room for the striker."))
        self.spots = np.array(spots)
        self.backwards = may_strike_backward(rules)

    def nearest(self, x: Floats) -> Floats:
        """The legal place nearest to each x."""
        within = np.clip(x[:, None], self.spots[:, 0], self.spots[:, 1])
        best = np.abs(within - x[:, None]).argmin(axis=1)
        nearest: Floats = within[np.arange(len(x)), best]
        return nearest

    def pointed(self, angle: Floats) -> Floats:
        """The legal direction nearest to each angle."""
        if self.backwards:
            return angle % 360
        return np.clip((angle + 90) % 360 - 90, MIN_ANGLE, 180 - MIN_ANGLE)

    def played(self, strikes: Floats, hand: Hand, wobbles: Floats) -> Floats:
        """Each strike with each wobble in turn, as legal rows of x, angle and speed."""
        angle = strikes[:, ANGLE, None] + hand.aim * wobbles[:, 0]
        speed = strikes[:, SPEED, None] * (1 + hand.speed * wobbles[:, 1])
        return np.column_stack(
            [
                strikes[:, X].repeat(len(wobbles)),
                self.pointed(angle.ravel()),
                np.clip(speed.ravel(), SOFTEST, MAX_SPEED),
            ]
        )
