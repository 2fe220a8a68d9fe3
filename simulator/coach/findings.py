"""What the coach makes of one strike, and which strikes cost most."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from simulator import ai, physics
from simulator.coach.moments import Moment

#: A shot is called better only by this much: about three standard errors of the difference.
CLEARLY = 0.1
#: Below this best chance, nobody is blamed for missing.
FAIR = 0.5
#: A miss is marked only if it gave away this much.
COSTLY = 0.25
MOST_MARKED = 5


class Verdict(StrEnum):
    #: It came off, and nothing was clearly better.
    GOOD = "good"
    #: It came off, but a safer shot was on.
    RISKY = "risky"
    #: It failed, and nothing was clearly better.
    UNLUCKY = "unlucky"
    #: It failed, and a better shot was on.
    MISSED = "missed"
    #: It failed where the best shot would more often fail too.
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Finding:
    seq: int
    verdict: Verdict
    #: From 0 to 1, for the strike that was played and for the best that was found.
    chance: float
    best_chance: float
    #: Null unless it is clearly better.
    better: physics.Strike | None

    @property
    def succeeded(self) -> bool:
        return self.verdict in (Verdict.GOOD, Verdict.RISKY)

    @property
    def cost(self) -> float:
        return self.best_chance - self.chance


def judge(moment: Moment) -> Finding:
    coins, purpose = moment.coins, moment.purpose
    chance, best = ai.chance(coins, purpose, moment.strike), ai.advise(coins, purpose)
    better = best.strike if best.chance - chance >= CLEARLY else None
    best_chance = max(chance, best.chance)
    if ai.succeeds(purpose, moment.stroke):
        verdict = Verdict.RISKY if better else Verdict.GOOD
    elif best_chance < FAIR:
        verdict = Verdict.HARD
    else:
        verdict = Verdict.MISSED if better else Verdict.UNLUCKY
    return Finding(moment.event.seq, verdict, chance, best_chance, better)


def costliest(findings: Iterable[Finding]) -> list[Finding]:
    """The worst first."""
    misses = [one for one in findings if one.verdict is Verdict.MISSED and one.cost >= COSTLY]
    return sorted(misses, key=lambda miss: -miss.cost)[:MOST_MARKED]
