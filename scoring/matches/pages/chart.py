"""A game's score board by board, as two lines and as the rows of a card."""

from dataclasses import dataclass

from scoring.laws import match as laws
from scoring.matches.pages.rows import Row, rows
from scoring.web.charts import Chart, Scale


@dataclass(frozen=True, slots=True)
class Progress:
    number: int
    rows: list[Row]
    chart: Chart


def progress(state: laws.Match) -> list[Progress]:
    """Of each game that counts and has a finished board."""
    found = []
    for number, game in enumerate(state.games, start=1):
        boards = [row for row in rows(state, game) if row.counts]
        if boards and not game.void:
            totals = [(0, 0), *(row.total for row in boards)]
            points = Scale.around(0, max(*game.score, state.options.game_points))
            lines = [list(enumerate(side)) for side in zip(*totals, strict=True)]
            labels = {place: str(row.number) for place, row in enumerate(boards, start=1)}
            found.append(Progress(number, boards, Chart.of(lines, points, labels)))
    return found
