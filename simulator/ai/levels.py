"""The four levels: what each one's hand, search and judgement are like."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    CHAMPION = "champion"


@dataclass(frozen=True, slots=True)
class Hand:
    """How far a strike strays from what was meant, as standard deviations."""

    #: In degrees.
    aim: float
    #: As a share of the speed.
    speed: float = 0.02


@dataclass(frozen=True, slots=True)
class Judgement:
    """What a player cares for besides their own men. One man in a pocket is worth 1."""

    #: Having the next strike.
    turn: float = 1.0
    #: The opponent's troubles, as a share of the player's own.
    rival: float = 0.7
    #: How well a man lies: the gap between a sitter and a man with no way to a pocket.
    lie: float = 0.0
    #: How well the best man lies for whoever strikes next.
    next_strike: float = 0.0
    #: What striking at full power costs, for one who would rather not smash and hope.
    effort: float = 0.0


@dataclass(frozen=True, slots=True)
class Style:
    """How a player looks for a strike."""

    judgement: Judgement
    #: The most rebounds, the striker's and the coin's together, in a shot that is planned.
    rebounds: int = 1
    #: Above 1, planned shots tend to be soft; below 1, hard.
    touch: float = 1.0
    #: The share of first tries that follow no plan.
    hunches: float = 0.3
    #: The share of the budget that goes on first tries. The rest tests and improves them.
    survey: float = 1.0
    #: Rounds of small changes to the best strikes.
    refinements: int = 0
    knows_breaks: bool = False


@dataclass(frozen=True, slots=True)
class Skill:
    hand: Hand
    #: Simulations for one strike.
    budget: int
    style: Style
    #: How often the player takes any strike that they have looked at, rather than the best.
    lapses: float = 0.0
    #: A due goes to one of this share of the spots, counted from the most awkward.
    mercy: float = 0.0


PLAYERS = {
    Level.EASY: Skill(
        Hand(aim=4.0, speed=0.08), 40, Style(Judgement(), hunches=0.1), lapses=0.25, mercy=1.0
    ),
    Level.MEDIUM: Skill(
        Hand(aim=1.5, speed=0.04), 200, Style(Judgement(next_strike=0.5), survey=0.6), mercy=0.5
    ),
    Level.HARD: Skill(
        Hand(aim=0.4, speed=0.04),
        2_000,
        Style(Judgement(next_strike=0.3), hunches=0.15, survey=0.4),
        mercy=0.2,
    ),
    Level.CHAMPION: Skill(
        Hand(aim=0.1),
        10_000,
        Style(
            Judgement(turn=3.0, lie=0.6, next_strike=1.0),
            rebounds=3,
            touch=0.4,
            hunches=0.7,
            survey=0.25,
            refinements=5,
            knows_breaks=True,
        ),
    ),
}

#: Champion's eye and a person's hand, so that a hint is a shot that a person can repeat.
COACH = Skill(
    Hand(aim=1.0, speed=0.08),
    6_000,
    Style(Judgement(rival=0.0, lie=0.3), rebounds=1, survey=0.3, refinements=2),
)
