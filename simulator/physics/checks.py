"""Whether coins can lie like this, and whether a strike may be made."""

from itertools import combinations
from math import hypot, isfinite, sqrt

from scoring.laws import RefusedError, may_strike_backward
from scoring.laws.words import gettext as _
from simulator.physics.geometry import (
    BASE_CIRCLE_RADIUS,
    COIN_RADIUS,
    FRAME,
    MAX_COINS,
    MAX_SPEED,
    MIN_ANGLE,
    POCKET_OFFSET,
    POCKET_RADIUS,
    STRIKER_MAX_X,
    STRIKER_RADIUS,
    STRIKER_Y,
    TOLERANCE,
)
from simulator.physics.pieces import Coin, Coins, Strike, turned

Span = tuple[float, float]

_WHOLE_LINE = [(-STRIKER_MAX_X, STRIKER_MAX_X)]
# Law 130: the striker either covers a base circle or does not touch it.
_COVERING = STRIKER_MAX_X - (STRIKER_RADIUS - BASE_CIRCLE_RADIUS)
_CLEAR = STRIKER_MAX_X - (STRIKER_RADIUS + BASE_CIRCLE_RADIUS)
_ICF_LINE = [(-STRIKER_MAX_X, -_COVERING), (-_CLEAR, _CLEAR), (_COVERING, STRIKER_MAX_X)]
_TOUCHING = STRIKER_RADIUS + COIN_RADIUS


def check_coins(coins: Coins) -> None:
    """Raise `RefusedError` unless the coins can lie like this. Messages count them from 1."""
    if len(coins) > MAX_COINS:
        raise RefusedError("coins", _("A board has {count} coins at most.").format(count=MAX_COINS))
    for number, coin in enumerate(coins, 1):
        if fault := _fault(coin):
            raise RefusedError("coins", fault.format(number=number))
    for (first, one), (second, other) in combinations(enumerate(coins, 1), 2):
        if hypot(one.x - other.x, one.y - other.y) < 2 * COIN_RADIUS - TOLERANCE:
            message = _("Coins {first} and {second} overlap.")
            raise RefusedError("coins", message.format(first=first, second=second))


def _fault(coin: Coin) -> str:
    x, y = abs(coin.x), abs(coin.y)
    if not (isfinite(x) and isfinite(y)):
        return _("The position of coin {number} is not a finite number.")
    if max(x, y) > FRAME - COIN_RADIUS + TOLERANCE:
        return _("Coin {number} is not inside the frame.")
    if hypot(x - POCKET_OFFSET, y - POCKET_OFFSET) < POCKET_RADIUS - TOLERANCE:
        return _("Coin {number} is over a pocket.")
    return ""


def check_strike(coins: Coins, strike: Strike, rules: str, top: bool = False) -> None:
    """Raise `RefusedError` unless these rules allow the strike."""
    check_possible(coins, strike, top)
    if strike.speed == 0:
        raise RefusedError("speed", _("The striker has to move."))
    if not any(lo - TOLERANCE <= strike.x <= hi + TOLERANCE for lo, hi in _line(rules)):
        raise RefusedError("x", _("The striker must cover the base circle or be clear of it."))
    if not (may_strike_backward(rules) or MIN_ANGLE <= strike.angle <= 180 - MIN_ANGLE):
        raise RefusedError("angle", _("Under these rules the striker must go forward."))


def check_possible(coins: Coins, strike: Strike, top: bool = False) -> None:
    """The part of `check_strike` that holds under any rules."""
    for field in ("x", "angle", "speed"):
        if not isfinite(getattr(strike, field)):
            raise RefusedError(field, _("This must be a finite number."))
    if not 0 <= strike.speed <= MAX_SPEED:
        message = _("The speed must be from 0 to {limit:g} mm/s.")
        raise RefusedError("speed", message.format(limit=MAX_SPEED))
    if abs(strike.x) > STRIKER_MAX_X + TOLERANCE:
        message = _("The striker must be on its line, within {limit:g} mm of the middle.")
        raise RefusedError("x", message.format(limit=STRIKER_MAX_X))
    for coin in turned(coins) if top else coins:
        if hypot(coin.x - strike.x, coin.y - STRIKER_Y) < _TOUCHING - TOLERANCE:
            raise RefusedError("x", _("The striker is on a coin. Slide it along its line."))


def striker_spots(coins: Coins, rules: str, top: bool = False) -> list[Span]:
    """The closed spans of x where the striker may stand, left to right as its player sees them."""
    spans = list(_line(rules))
    for coin in turned(coins) if top else coins:
        off_line = abs(coin.y - STRIKER_Y)
        if off_line < _TOUCHING:
            shadow = sqrt(_TOUCHING**2 - off_line**2)
            spans = [
                (start, end)
                for lo, hi in spans
                for start, end in ((lo, min(hi, coin.x - shadow)), (max(lo, coin.x + shadow), hi))
                if start <= end
            ]
    return spans


def _line(rules: str) -> list[Span]:
    return _ICF_LINE if rules == "icf" else _WHOLE_LINE
