"""Standings and the final ranking, laid out in rows and columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from scoring.draws import Counting, Row, TieBreak
from scoring.tournaments.models import Stage
from scoring.tournaments.pages.names import Name
from scoring.tournaments.pages.noticeboard import Noticeboard
from scoring.tournaments.pages.pairings import group_name
from scoring.tournaments.plans import Format


@dataclass(frozen=True, slots=True)
class Column:
    #: The name of its figure in a `Row`.
    key: str
    short: str
    #: Its name within a sentence.
    phrase: str
    meaning: str

    @property
    def label(self) -> str:
        return self.phrase[:1].upper() + self.phrase[1:]

    def of(self, row: Row) -> int:
        return int(getattr(row, self.key))

    def shown(self, row: Row | None) -> str:
        if row is None:
            return ""
        figure = self.of(row)
        return (f"{figure:+}" if self.key == "net" and figure else str(figure)).replace("-", "−")


@dataclass(frozen=True, slots=True)
class Line:
    rank: int
    shared: bool
    name: Name
    row: Row | None
    figures: list[str]
    through: bool = False


@dataclass(frozen=True, slots=True)
class Table:
    stage: Stage
    #: Empty unless the stage has groups.
    group: str
    columns: list[Column]
    lines: list[Line]


@dataclass(frozen=True, slots=True)
class Standings:
    stage: Stage
    tables: list[Table]
    #: What the mark beside those who go through means; empty if nobody has it.
    onward: str

    @property
    def has_annulled(self) -> bool:
        return any(line.row and line.row.annulled for table in self.tables for line in table.lines)


def columns(tie_breaks: Sequence[str], counting: Counting = Counting.CAPPED) -> list[Column]:
    """Points, then those tie-breaks."""
    known = {
        "points": (_("Pts"), _("points"), _("2 for a win or a bye, 1 for a draw")),
        TieBreak.BUCHHOLZ: (_("Bch"), _("Buchholz"), _("the sum of the opponents’ points")),
        TieBreak.MEDIAN_BUCHHOLZ: (
            _("Med"),
            _("median Buchholz"),
            _("the opponents’ points without the best and the worst"),
        ),
        TieBreak.NET: (_("Net"), _("net score"), _("everything scored, less everything conceded")),
        TieBreak.TOTAL: (_("Tot"), _("total score"), _("everything scored")),
        TieBreak.WINS: (_("Wins"), _("wins"), _("matches won, with byes and walkovers")),
        TieBreak.AMONG_TIED: (
            _("Tied"),
            _("results among the tied"),
            _("points from the matches between those who are level so far"),
        ),
    }
    if counting is Counting.BY_GAMES:
        known[TieBreak.NET] = _("Net"), _("net score"), _("games won, less games lost")
        known[TieBreak.TOTAL] = _("Tot"), _("total score"), _("everything scored in first games")
    return [Column(key, *known[key]) for key in ("points", *tie_breaks)]


def _columns_of(stage: Stage) -> list[Column]:
    return columns(stage.plan.scoring.tie_breaks, stage.counting)


def standings(board: Noticeboard) -> list[Standings]:
    """For each stage that has a table."""
    return [_of_stage(board, stage) for stage in board.standings]


def _of_stage(board: Noticeboard, stage: Stage) -> Standings:
    shown, (through, onward) = _columns_of(stage), _going_on(board, stage)
    tables = []
    for index, rows in enumerate(board.standings[stage]):
        places = [(row.rank, row.id, row) for row in rows]
        group = group_name(index) if stage.plan.format is Format.GROUPS else ""
        tables.append(Table(stage, group, shown, _lines(board, places, shown, through)))
    return Standings(stage, tables, onward)


def _going_on(board: Noticeboard, stage: Stage) -> tuple[set[int], str]:
    programme = board.programme
    later = programme.stages[programme.stages.index(stage) + 1 :]
    if later and (drawn := programme.published(later[0])):
        return set(drawn[0].seats), _("Went through: {stage}").format(stage=later[0])
    begun = any(f.games for f in board.fixtures if f.round.draw.stage_id == stage.pk)
    if later and begun:
        text = _("Goes through as things stand: {stage}").format(stage=later[0])
        return set(programme.qualifiers(later[0])), text
    return set(), ""


def _lines(
    board: Noticeboard,
    places: Sequence[tuple[int, int, Row | None]],
    shown: list[Column],
    through: set[int],
) -> list[Line]:
    ranks = [rank for rank, _pk, _row in places]
    return [
        Line(
            rank,
            ranks.count(rank) > 1,
            board.names[pk],
            row,
            [column.shown(row) for column in shown],
            pk in through,
        )
        for rank, pk, row in places
    ]


def ranking(board: Noticeboard) -> dict[str, Any]:
    """It has figures only where one table decides it: beside a bracket they would mislead."""
    stages = {draw.stage for draw in board.draws}
    alone = len(stages) == 1 and board.standings
    shown = _columns_of(stages.pop()) if alone else []
    lines = _lines(board, [(p.rank, p.entry.pk, p.row) for p in board.ranking], shown, set())
    return {
        "columns": shown,
        "lines": lines,
        "champions": [board.names[entry.pk] for entry in board.champions],
    }
