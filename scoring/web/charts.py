"""Where a line chart's marks go. `_chart.html` draws them as SVG."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Self

LEFT, RIGHT, TOP, BOTTOM = 40, 326, 10, 150
MOST_LABELS = 12
#: Beyond this, the marks on a line would run together.
MOST_MARKS = 30

Point = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Scale:
    ticks: range

    @classmethod
    def around(cls, low: int, high: int) -> Self:
        """A few round numbers that take in both."""
        steps = (step * 10**power for power in range(9) for step in (1, 2, 5))
        step = next(step for step in steps if high - low <= 5 * step)
        first = low // step * step
        return cls(range(first, max(high, first + 1) + step, step))

    def y(self, value: int) -> int:
        low, high = self.ticks[0], self.ticks[-1]
        return round(BOTTOM - (value - low) / (high - low) * (BOTTOM - TOP))


@dataclass(frozen=True, slots=True)
class ChartLine:
    path: str
    marks: list[Point]


@dataclass(frozen=True, slots=True)
class Chart:
    lines: list[ChartLine]
    #: Each label with its place: up the side, and along the foot.
    levels: list[tuple[int, int]]
    labels: list[tuple[int, str]]

    @classmethod
    def of(cls, lines: Sequence[Sequence[Point]], scale: Scale, labels: Mapping[int, str]) -> Self:
        """Each line's points run from 0 upwards, and `labels` names some of those places."""
        last = max(line[-1][0] for line in lines) or 1

        def x(place: int) -> int:
            return round(LEFT + place / last * (RIGHT - LEFT))

        drawn = []
        for line in lines:
            points = [(x(place), scale.y(value)) for place, value in line]
            marks = points[1:] if len(points) <= MOST_MARKS else points[-1:]
            drawn.append(ChartLine(" ".join(f"{x},{y}" for x, y in points), marks))
        along = [(x(place), text) for place, text in labels.items()]
        levels = [(scale.y(tick), tick) for tick in scale.ticks]
        return cls(drawn, levels, along[:: ceil(len(along) / MOST_LABELS) or 1])
