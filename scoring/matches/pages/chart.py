"""A game's score board by board, as two lines and as the rows of a card."""

from dataclasses import dataclass

from scoring.laws import match as laws
from scoring.laws.options import NO_TARGET
from scoring.matches.pages.rows import Row, rows
from scoring.web.charts import Chart, Scale


@dataclass(frozen=True, slots=True)
class Progress:
    number: int
    rows: list[Row]
    chart: Chart
    #: As `Row.sides`, for a board in the middle of which the players finished a casual game.
    unfinished: list[tuple[int, int]]


def progress(state: laws.Match) -> list[Progress]:
    """Of each game that counts and has a finished board."""
    found = []
    target = 0 if state.options.game_points == NO_TARGET else state.options.game_points
    for number, game in enumerate(state.games, start=1):
        boards = [row for row in rows(state, game) if row.counts]
        if boards and not game.void:
            totals = [(0, 0), *(row.total for row in boards)]
            unfinished = [(end - had, end) for had, end in zip(totals[-1], game.score, strict=True)]
            if game.score == totals[-1]:
                unfinished = []
            else:
                totals.append(game.score)
            points = Scale.around(0, max(*game.score, target))
            lines = [list(enumerate(side)) for side in zip(*totals, strict=True)]
            labels = {place: str(row.number) for place, row in enumerate(boards, start=1)}
            found.append(Progress(number, boards, Chart.of(lines, points, labels), unfinished))
    return found
