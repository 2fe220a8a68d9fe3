"""What a board is worth (52-55)."""

from dataclasses import dataclass

from scoring.laws.options import Options
from scoring.laws.position import ByColour, Colour
from scoring.laws.ruling import Bonus, Ground, Result
from scoring.laws.words import gettext_noop as _

QUEEN_SPENT = Ground(_("With the score that the winner has, the queen no longer counts."), ("54",))
AWARD_REDUCED = Ground(_("With the score that the winner has, the award is one point."), ("54",))
AT_LEAST_ONE = Ground("", reading=_("A board that is won is worth at least one point."))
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
