"""How the coins lie: how easy each one is to pocket from a player's line."""

import numpy as np

from simulator.ai import lines
from simulator.ai.lines import Flags, Floats
from simulator.physics.compiling import compiled, inlined
from simulator.physics.geometry import (
    COIN_RADIUS,
    POCKETS,
    STRIKER_MAX_X,
    STRIKER_RADIUS,
    STRIKER_Y,
)

#: The margin, in degrees, of a coin that is halfway between hopeless and a sitter.
MIDDLING = 0.5
#: What is left of a shot's margin when a coin is in the way of the striker, or of the target.
STRIKER_BLOCKED = 0.5
COIN_BLOCKED = 0.25


@inlined
def _best_stand(gx: float, gy: float, dx: float, dy: float, end: int) -> tuple[float, float]:
    """The widest margin for sending a coin along (dx, dy), and where to stand for it."""
    best, best_stand = 0.0, 0.0
    # The straightest shot is from behind the coin, and the shortest from beside it.
    behind = gx - dx * abs(gy - STRIKER_Y) / (abs(dy) + 1.0)
    for wish in (behind, gx - np.sign(dx) * 2 * lines.CONTACT):
        stand = min(max(wish, -STRIKER_MAX_X), STRIKER_MAX_X)
        ax, ay = lines.aim(stand, gx, gy, 0, end)
        margin = lines.margin(ax, ay, 0, end, dx, dy)
        if margin > best:
            best, best_stand = margin, stand
    return best, best_stand


@inlined
def _widest_margin(centres: Floats, gone: Flags, coin: int, backwards: bool) -> float:
    x, y = centres[coin, 0], centres[coin, 1]
    widest = 0.0
    for pocket_x, pocket_y in POCKETS:
        dx, dy = pocket_x - x, pocket_y - y
        gx, gy = lines.ghost(x, y, dx, dy)
        # A coin goes to a near pocket off the far frame, unless it can be cut there directly.
        end = 0
        margin, stand = _best_stand(gx, gy, dx, dy, end)
        if gy <= STRIKER_Y and not backwards:
            margin = 0.0
        if dy < 0:
            rebound, its_stand = _best_stand(gx, gy, dx, dy, 1)
            if rebound > margin:
                margin, stand, end = rebound, its_stand, 1
        if margin <= widest:
            continue
        if not lines.is_clear(centres, gone, coin, x, y, dx, dy, COIN_RADIUS):
            margin *= COIN_BLOCKED
        if margin <= widest:
            continue
        ax, ay = lines.aim(stand, gx, gy, 0, end)
        if not lines.is_clear(centres, gone, coin, stand, STRIKER_Y, ax, ay, STRIKER_RADIUS):
            margin *= STRIKER_BLOCKED
        widest = max(widest, margin)
    return widest


@compiled
def lies(boards: Floats, gone: Flags, wanted: Flags, men: Flags, backwards: bool) -> Floats:
    """Two rows, with a column for each board, for the player at the bottom.

    The first is the trouble that the wanted coins are in: from 0 for a sitter to 1 for a
    hopeless coin, summed. The second is the ease of the best of the men, from 0 to 1.
    """
    summary = np.zeros((2, len(boards)))
    for board in range(len(boards)):
        centres, fallen = boards[board], gone[board]
        for coin in range(len(wanted)):
            if wanted[coin] and not fallen[coin]:
                trouble = MIDDLING / (MIDDLING + _widest_margin(centres, fallen, coin, backwards))
                summary[0, board] += trouble
                if men[coin]:
                    summary[1, board] = max(summary[1, board], 1 - trouble)
    return summary
