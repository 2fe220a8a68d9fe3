"""Finding the strike that does best in a given hand, within a budget of simulations."""

from dataclasses import dataclass

import numpy as np

from simulator import physics
from simulator.ai import book, candidates
from simulator.ai.levels import Hand, Style
from simulator.ai.lines import Floats
from simulator.ai.outcomes import Goal
from simulator.ai.stance import WOBBLES
from simulator.ai.trials import Trials

#: How many tries a strike has had after each heat of a race.
HEATS = (3, 7, 15, 31, 63)
#: A race has no more heats than leave this many strikes in the last.
FINALISTS = 3
#: How many of the best strikes are varied.
LEADERS = 12


@dataclass(frozen=True, slots=True)
class Ranking:
    """Strikes as they are meant, best first, with their mean values."""

    strikes: Floats
    values: Floats

    @classmethod
    def of(cls, strikes: Floats, values: Floats) -> "Ranking":
        order = np.argsort(-values, kind="stable")
        return cls(strikes[order], values[order])

    def __or__(self, other: "Ranking") -> "Ranking":
        return self.of(
            np.concatenate([self.strikes, other.strikes]),
            np.concatenate([self.values, other.values]),
        )


def search(
    coins: physics.Coins,
    goal: Goal,
    style: Style,
    hand: Hand,
    budget: int,
    dice: np.random.Generator,
) -> Ranking:
    """The best strikes found with at most `budget` simulations."""
    trials = Trials(coins, goal, style.judgement, hand, budget)
    breaks = book.breaks(coins, goal.colour)
    if style.knows_breaks and 0 < len(breaks) <= budget:
        # The book was searched for longer than any turn allows, so it needs only choosing from.
        wobbles = WOBBLES[: min(HEATS[-1], budget // len(breaks))]
        return Ranking.of(breaks, trials.values(breaks, wobbles).mean(axis=1))

    surveyed = max(1, int(budget * style.survey))
    strikes = candidates.first_tries(
        trials.centres, trials.targets, trials.stance, style, surveyed, dice
    )
    # The first race has the widest field, so it has a double share.
    share = (budget - surveyed) // (style.refinements + 2)
    heats = _heats(share if style.refinements else 2 * share)
    best = _race(trials, strikes, heats, 2 * share)
    for _ in range(style.refinements if heats else 0):
        strikes = candidates.variations(best.strikes[:LEADERS], trials.stance, share // 4, dice)
        best |= _race(trials, strikes, heats, share - len(strikes))
    return best


def _heats(budget: int) -> tuple[int, ...]:
    heats: tuple[int, ...] = HEATS
    while heats and budget // len(heats) < FINALISTS * (heats[-1] + 1) // 2:
        heats = heats[:-1]
    return heats


def _race(trials: Trials, strikes: Floats, heats: tuple[int, ...], budget: int) -> Ranking:
    """Successive halving: each heat gives twice the tries to the better half of the field.

    The first try of each strike, which has no wobble, is not paid for from `budget`.
    """
    field = Ranking.of(strikes, trials.values(strikes, WOBBLES[:1])[:, 0])
    tried = 1
    for tries in heats:
        size = budget // len(heats) // (tries - tried)
        strikes = field.strikes[:size]
        total = trials.values(strikes, WOBBLES[tried:tries]).sum(axis=1)
        field = Ranking.of(strikes, (field.values[:size] * tried + total) / tries)
        tried = tries
    return field
