"""The chance that a strike has in a person's hand, and the strike that has the best.

The best of thousands is partly the luckiest on the wobbles that chose it. So every chance is
measured on other wobbles, which the search never sees, and on the same ones for every strike.
"""

from dataclasses import astuple
from functools import partial

import numpy as np

from scoring.laws import Stroke
from simulator.ai.chances import Advice, Purpose, succeeds
from simulator.ai.levels import COACH, Judgement, Style
from simulator.ai.outcomes import Appraisal, Goal
from simulator.ai.search import search
from simulator.ai.stance import WOBBLES
from simulator.ai.trials import Trials
from simulator.physics import Coins, Strike

#: One position gets one answer, whoever asks and from whichever page.
SEARCH_SEED, MEASURE_SEED = 1, 2
#: A chance has a standard error of 2.5 points at most.
SAMPLES = 400
FRESH = np.random.default_rng(MEASURE_SEED).standard_normal((SAMPLES, 2))
#: A smash is advised only if it is clearly likelier than a shot that can be learned from.
STYLE = Style(Judgement(rival=0.0, effort=0.2), rebounds=2, survey=0.3, refinements=2)
BUDGET = 15_000
#: In choosing a shot, what a gift to the opponent or a sunk striker takes off a success.
BLEMISH = 0.25


def chance(coins: Coins, purpose: Purpose, strike: Strike) -> float:
    trials = _counting(coins, purpose, SAMPLES)
    return float(trials.values(np.array([astuple(strike)]), FRESH).mean())


def advise(coins: Coins, purpose: Purpose) -> Advice:
    """The likeliest strike found, among those that come off if played exactly, if any does."""
    goal = Goal(purpose.colour, purpose.rules, partial(_preferred, purpose))
    dice = np.random.default_rng(SEARCH_SEED)
    strikes = search(coins, goal, STYLE, COACH.hand, BUDGET, dice).strikes
    trials = _counting(coins, purpose, len(strikes))
    first = trials.values(strikes, WOBBLES[:1]).argmax()
    [shown] = trials.stance.played(strikes[[first]], COACH.hand, WOBBLES[:1])
    strike = Strike(*shown.tolist())
    return Advice(strike, chance(coins, purpose, strike))


def _counting(coins: Coins, purpose: Purpose, budget: int) -> Trials:
    goal = Goal(purpose.colour, purpose.rules, partial(_counted, purpose))
    return Trials(coins, goal, Judgement(), COACH.hand, budget)


def _counted(purpose: Purpose, stroke: Stroke, judgement: Judgement) -> Appraisal:
    return Appraisal(succeeds(purpose, stroke), next_up=1)


def _preferred(purpose: Purpose, stroke: Stroke, judgement: Judgement) -> Appraisal:
    gifts = stroke.men[purpose.colour.other] if purpose.colour else 0
    return Appraisal(succeeds(purpose, stroke) - BLEMISH * (gifts + stroke.striker), next_up=1)
