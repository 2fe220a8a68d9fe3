"""What a board is worth (52-55)."""

from dataclasses import dataclass

from scoring.laws.options import Options
from scoring.laws.position import ByColour, Colour
from scoring.laws.ruling import Bonus, Ground, Result

QUEEN_SPENT = Ground("queen_spent", ("54",))
AWARD_REDUCED = Ground("award_reduced", ("54",))
AT_LEAST_ONE = Ground("", reading_key="at_least_one")
ON_DEMAND = Ground("on_demand", ("87b",))
CAPPED = Ground("capped", ("55",), "demand_capped")


@dataclass(frozen=True, slots=True)
class Worth:
    points: int
    #: How many more the cap leaves room for.
    room: int
    #: Law 54, where the winner's score changed the points, and our reading of a board worth 0.
    grounds: tuple[Ground, ...]


def worth(men: int, bonus: Bonus, score: int, options: Options) -> Worth:
    """The points for a winner who had `score` before the board. No board is worth nothing."""
    full, reduced = {
        Bonus.NONE: (0, 0),
        Bonus.POINT: (1, 1),
        Bonus.QUEEN: (options.queen_value, 0),
        Bonus.AWARD: (options.queen_value, 1),
    }[bonus]
    extra = full if options.queen_counts(score) else reduced
    points = max(men + extra, 1)
    grounds: tuple[Ground, ...] = ()
    if points < men + full:
        grounds += (AWARD_REDUCED if bonus is Bonus.AWARD else QUEEN_SPENT,)
    if points > men + extra:
        grounds += (AT_LEAST_ONE,)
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
