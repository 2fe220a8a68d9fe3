"""What a board is worth (52-55)."""

from dataclasses import dataclass

from scoring.laws.options import Options
from scoring.laws.position import ByColour, Colour
from scoring.laws.ruling import Bonus, Ground, Result
from scoring.laws.words import gettext_noop as _

QUEEN_SPENT = Ground(_("At the winner's score the queen no longer counts."), ("54",))
AWARD_REDUCED = Ground(_("At the winner's score the award is one point."), ("54",))
ON_DEMAND = Ground(
    _("A pocketed striker and an improper stroke each give a point on demand."), ("87b",)
)
CAPPED = Ground(
    _("No board is worth more than nine men and the queen."),
    ("55",),
    _("Points on demand count towards the most that a board can be worth."),
)


@dataclass(frozen=True, slots=True)
class Worth:
    points: int
    #: How many more the cap leaves room for.
    room: int
    #: Law 54, where the winner's score changed the points.
    grounds: tuple[Ground, ...]


def worth(men: int, bonus: Bonus, score: int, options: Options) -> Worth:
    """The points for a winner who had `score` before the board. No board is worth nothing."""
    grounds: tuple[Ground, ...] = ()
    if bonus is Bonus.NONE:
        extra = 0
    elif bonus is Bonus.POINT:
        extra = 1
    elif options.queen_counts(score):
        extra = options.queen_value
    elif bonus is Bonus.AWARD:
        extra, grounds = 1, (AWARD_REDUCED,)
    else:
        extra, grounds = 0, (QUEEN_SPENT,)
    points = max(men + extra, 1)
    return Worth(points, options.board_cap - points, grounds)


def result(
    winner: Colour, men: int, bonus: Bonus, score: int, options: Options, faults: int = 0
) -> tuple[Result, tuple[Ground, ...]]:
    """Score a board whose loser made that many faults in its last stroke."""
    value = worth(men, bonus, score, options)
    on_demand = min(faults, value.room)
    grounds = value.grounds
    if on_demand:
        grounds += (ON_DEMAND,)
    if on_demand < faults:
        grounds += (CAPPED,)
    return Result(winner, ByColour.of(winner, value.points, 0), on_demand, men, bonus), grounds
