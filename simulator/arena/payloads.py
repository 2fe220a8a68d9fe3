"""How a series stands. Every pair is of its first level and then its second, wherever they sat."""

from dataclasses import dataclass
from typing import Literal

from scoring.laws.match import SIDES
from scoring.web import languages
from simulator.arena.models import Bout, Series


@dataclass(frozen=True, slots=True)
class BoutRow:
    number: int
    #: The match's.
    id: str
    url: str
    #: One that was stopped counts for neither level.
    state: Literal["playing", "finished", "stopped"]
    #: The level that sat at the bottom and broke first: 0 or 1.
    first_break: int
    #: Null unless it is finished, and for a draw.
    winner: int | None
    boards: tuple[int, int]
    points: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Total:
    """Of the finished matches."""

    level: str
    name: str
    matches: int
    boards: int
    points: int
    #: The name in the reader's language.
    text: str = ""


@dataclass(frozen=True, slots=True)
class SeriesResults:
    id: str
    url: str
    rules: str
    boards: int | None
    live: bool
    #: `running`, `finished` or `cancelled`.
    status: str
    #: How many were asked for, have ended, and were drawn.
    matches: int
    played: int
    drawn: int
    percent: int
    totals: list[Total]
    rows: list[BoutRow]


def results_of(series: Series) -> SeriesResults:
    bouts = list(series.bouts.select_related("game__match"))
    rows = [_row(bout) for bout in bouts]
    finished = [row for row in rows if row.state == "finished"]
    with languages.unread():
        names = series.names
    totals = [
        Total(
            series.levels[index],
            names[index],
            matches=sum(row.winner == index for row in finished),
            boards=sum(row.boards[index] for row in finished),
            points=sum(row.points[index] for row in finished),
            text=series.names[index],
        )
        for index in SIDES
    ]
    # The last match of a cancelled series was cut short, and is only as far as it got.
    played = len(bouts) - (series.status != "finished")
    done = played if played == series.matches else played + _share_played(bouts[-1])
    return SeriesResults(
        series.slug,
        series.get_absolute_url(),
        series.rules,
        series.boards,
        series.live,
        series.status,
        series.matches,
        played,
        drawn=sum(row.winner is None for row in finished),
        percent=int(100 * done / series.matches),
        totals=totals,
        rows=rows,
    )


def _row(bout: Bout) -> BoutRow:
    match, (first, second) = bout.game.match, bout.sides
    boards, points = (bout.game.boards_won, bout.game.boards_lost), match.state.game.score
    return BoutRow(
        bout.number,
        match.slug,
        bout.get_absolute_url(),
        "stopped" if bout.stopped else "finished" if bout.ended else "playing",
        first_break=bout.sides.index(0),
        winner=None if match.winner is None else bout.sides.index(match.winner),
        boards=(boards[first], boards[second]),
        points=(points[first], points[second]),
    )


def _share_played(bout: Bout) -> float:
    """By points or by boards, whichever is nearer to ending it. An extra board is not the end."""
    game, options = bout.game.match.state.game, bout.game.match.state.options
    by_boards = game.played / options.boards if options.boards else 0
    return min(0.95, max(by_boards, max(game.score) / options.game_points))
