"""The engine's whole state: one record, with a column for each thing known of a disc."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from simulator.physics.geometry import MAX_COINS

#: The striker has the first row, and the coins follow in order. Rows to spare lie in a pocket,
#: since a loop of fixed length can be compiled to work on several discs at once.
STRIKER_ROW = 0
ROWS = MAX_COINS + 1
NEVER = np.inf

#: Events. `NOTHING` is a foreseen collision that did not happen, as the other disc was deflected.
NOTHING, STOP, FRAME, POCKET, DISC = range(5)

BOARD = np.dtype(
    [
        ("x", np.float64, ROWS),
        ("y", np.float64, ROWS),
        # A unit vector, or zero for a disc at rest.
        ("heading_x", np.float64, ROWS),
        ("heading_y", np.float64, ROWS),
        ("speed", np.float64, ROWS),
        ("radius", np.float64, ROWS),
        ("pocket", np.int64, ROWS),
        # How often the disc has changed course.
        ("changes", np.int64, ROWS),
        # Its next event: when, what, and with which disc, frame or pocket.
        ("due", np.float64, ROWS),
        ("event", np.int64, ROWS),
        ("target", np.int64, ROWS),
        # The other disc's `changes` when a collision was foreseen.
        ("target_changes", np.int64, ROWS),
        # Scratch space for `shortlist`.
        ("is_near", np.int64, ROWS),
        ("shortlist", np.int64, ROWS),
        ("now", np.float64),
        # How many discs are moving, and how many events there have been.
        ("moving", np.int64),
        ("events", np.int64),
        ("touched", np.bool_),
    ],
    align=True,
)

Floats: TypeAlias = NDArray[np.float64]
#: A record of `BOARD`, whose fields a type checker cannot see.
Board: TypeAlias = Any
Workspace: TypeAlias = NDArray[np.void]


def workspace() -> Workspace:
    """Room for one strike at a time. It can be used again and again, but by one thread only."""
    return np.zeros(1, np.dtype((np.record, BOARD)))
