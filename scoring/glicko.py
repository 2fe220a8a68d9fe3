"""Glicko-2, after Mark Glickman's "Example of the Glicko-2 system", whose letters it uses.

`rate` is his rating period. A `Career` takes games one at a time, each as a period of its own,
and counts the days between them as periods without play.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from math import exp, floor, log, pi, sqrt

START = 1500.0
#: The deviation of somebody of whom nothing is known. It never grows past this.
UNKNOWN = 350.0
#: With a deviation above this, a rating is provisional.
SETTLED = 110.0
#: So a regular's deviation of 60 takes about a year of absence to become provisional again.
DAYS_IN_PERIOD = 5
TAU = 0.5
#: A run of absurd upsets would otherwise send volatility, and the rating with it, to infinity.
MOST_VOLATILITY = 0.1

SCALE = 400 / log(10)
TOLERANCE = 1e-6
#: Log-odds past which a win is as good as certain, and short of which floats stay exact enough.
MOST_LOG_ODDS = 15.0


@dataclass(frozen=True, slots=True)
class Strength:
    value: float = START
    deviation: float = UNKNOWN
    volatility: float = 0.06


@dataclass(frozen=True, slots=True)
class Rating:
    """A strength as people are shown it."""

    value: int
    deviation: int
    provisional: bool

    @classmethod
    def of(cls, value: float, deviation: float) -> "Rating":
        return cls(round(value), round(deviation), deviation > SETTLED)

    def __str__(self) -> str:
        return f"{self.value}?" if self.provisional else str(self.value)


def rate(player: Strength, games: Sequence[tuple[Strength, float]]) -> Strength:
    """After one period's games: each is an opponent, and a score of 1, 0.5 or 0."""
    if not games:
        return rested(player, 1)
    information = surprise = 0.0
    for opponent, score in games:
        g = 1 / sqrt(1 + 3 * (opponent.deviation / SCALE / pi) ** 2)
        log_odds = g * (player.value - opponent.value) / SCALE
        expected = 1 / (1 + exp(-max(-MOST_LOG_ODDS, min(log_odds, MOST_LOG_ODDS))))
        information += g * g * expected * (1 - expected)
        surprise += g * (score - expected)
    phi, v = player.deviation / SCALE, 1 / information
    sigma = min(_volatility(player.volatility, phi * phi + v, v * surprise), MOST_VOLATILITY)
    phi = 1 / sqrt(1 / (phi * phi + sigma * sigma) + information)
    return Strength(player.value + SCALE * phi * phi * surprise, min(SCALE * phi, UNKNOWN), sigma)


def rested(player: Strength, periods: float) -> Strength:
    """After that long without a game. Each period adds σ² to φ²."""
    if periods <= 0:
        return player
    deviation = sqrt(player.deviation**2 + periods * (SCALE * player.volatility) ** 2)
    return Strength(player.value, min(deviation, UNKNOWN), player.volatility)


def _volatility(sigma: float, variance: float, delta: float) -> float:
    """Glickman's step 5, where `variance` is φ² + v."""
    a, excess = log(sigma * sigma), delta * delta - variance

    def f(x: float) -> float:
        grown = exp(x)
        return grown * (excess - grown) / (2 * (variance + grown) ** 2) - (x - a) / TAU**2

    b = log(excess) if excess > 0 else a - TAU
    while excess <= 0 and f(b) < 0:
        b -= TAU
    return exp(_root(f, a, b) / 2)


def _root(f: Callable[[float], float], a: float, b: float) -> float:
    """Between `a` and `b`, by the Illinois method."""
    at_a, at_b = f(a), f(b)
    while abs(b - a) > TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = f(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return a


@dataclass(frozen=True, slots=True)
class Career:
    """Where somebody's games have brought them."""

    #: As the last game left it.
    strength: Strength = Strength()
    games: int = 0
    last_played: date | None = None

    def strength_on(self, day: date) -> Strength:
        away = (day - (self.last_played or day)).days
        return rested(self.strength, away / DAYS_IN_PERIOD)

    def rating_on(self, day: date) -> Rating:
        strength = self.strength_on(day)
        return Rating.of(strength.value, strength.deviation)

    @property
    def settled_until(self) -> date | None:
        """The last day before absence makes the rating provisional. None if it is so already."""
        room = SETTLED**2 - self.strength.deviation**2
        if room < 0 or self.last_played is None:
            return None
        days = floor(DAYS_IN_PERIOD * room / (SCALE * self.strength.volatility) ** 2)
        return date.fromordinal(min(self.last_played.toordinal() + days, date.max.toordinal()))


@dataclass(frozen=True, slots=True)
class Step:
    """What one game did to one of its players."""

    score: float
    before: Strength
    after: Career


def play(first: Career, second: Career, winner: int | None, day: date) -> tuple[Step, Step]:
    """One game between them. `winner` is 0, 1, or None for a draw."""
    one, other = first.strength_on(day), second.strength_on(day)
    score = 0.5 if winner is None else 1.0 - winner
    return (
        Step(score, one, Career(rate(one, [(other, score)]), first.games + 1, day)),
        Step(1 - score, other, Career(rate(other, [(one, 1 - score)]), second.games + 1, day)),
    )
