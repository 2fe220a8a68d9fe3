"""The book of breaks. `python -m simulator.ai.write_book` writes it."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from scoring.laws import Colour
from simulator.ai.lines import Floats
from simulator.physics import Coins, rosette, turned

PATH = Path(__file__).with_name("book.json")
#: The rosette as each seat sees it.
SEATS = {"bottom": rosette(), "top": turned(rosette())}


def page(seat: str, colour: Colour | None) -> str:
    return f"{colour} from the {seat}"


@cache
def _pages() -> dict[str, list[list[float]]]:
    return dict(json.loads(PATH.read_text(encoding="utf-8")))


def breaks(coins: Coins, colour: Colour | None) -> Floats:
    """The book's strikes for that colour, as rows of x, angle and speed; none but for a rosette."""
    for seat, seen in SEATS.items():
        if set(coins) == set(seen):
            return np.array(_pages().get(page(seat, colour), []))
    return np.empty((0, 3))
