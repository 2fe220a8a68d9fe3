"""Standings, ranking and results for a spreadsheet, in which what people typed stays text."""

import csv
import io
import re
from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from scoring.draws import Outcome, Row, TieBreak
from scoring.tournaments.pages import pairings, tables
from scoring.tournaments.pages.names import Name
from scoring.tournaments.pages.noticeboard import Noticeboard, noticeboard

Cells = list[str | int | None]

#: Where a formula could start. In much of Europe, Excel also starts a cell at each semicolon.
FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
WIDEST_COLUMN = 40


def _headings() -> Cells:
    counts = [_("Played"), _("Drawn"), _("Lost")]
    figures = [column.label for column in tables.columns(list(TieBreak))]
    return [_("Rank"), _("Name"), _("Club"), _("Country"), *figures, *counts]


def _line(rank: int, name: Name, row: Row | None) -> Cells:
    keys = "points", *TieBreak, "played", "draws", "losses"
    figures = [getattr(row, key) if row else None for key in keys]
    return [rank, name.plain, name.club, name.country, *figures]


def standings(board: Noticeboard) -> Iterator[Cells]:
    yield [_("Stage"), _("Group"), *_headings()]
    for stage in tables.standings(board):
        for table in stage.tables:
            for line in table.lines:
                yield [str(stage.stage), table.group, *_line(line.rank, line.name, line.row)]


def ranking(board: Noticeboard) -> Iterator[Cells]:
    yield _headings()
    for place in board.ranking:
        yield _line(place.rank, board.names[place.entry.pk], place.row)


def results(board: Noticeboard) -> Iterator[Cells]:
    """Each score has a cell to itself, or a spreadsheet would take 25-10 for a date."""
    most = max((len(fixture.games) for fixture in board.fixtures), default=0)
    games = [
        _("Game {number}, {side}").format(number=number + 1, side=side)
        for number in range(most)
        for side in "AB"
    ]
    where = [_("Stage"), _("Round"), _("Group"), _("Table")]
    yield [*where, _("Side A"), _("Side B"), _("Outcome"), _("Winner"), *games]
    outcomes = {
        Outcome.UNPLAYED: _("Not yet played"),
        Outcome.PLAYED: _("Played"),
        Outcome.BYE: _("Bye"),
        Outcome.WALKOVER: _("Walkover"),
        Outcome.DOUBLE_FORFEIT: _("Double forfeit"),
        Outcome.RETIRED: _("Retirement"),
    }
    for part in board.rounds:
        for fixture in (f for f in board.by_round[part] if any(f.sides)):
            names = [board.names[pk].plain if pk else "" for pk in fixture.sides]
            winner = "" if fixture.winner is None else names[fixture.winner]
            where = [str(part.draw.stage), str(part), pairings.group_of(fixture)]
            scores = [score for game in fixture.games for score in game]
            outcome = outcomes[Outcome(fixture.outcome)]
            blanks = [None] * (2 * most - len(scores))
            yield [*where, fixture.table, *names, outcome, winner, *scores, *blanks]


SHEETS = {
    "standings": (gettext_lazy("Standings"), standings),
    "ranking": (gettext_lazy("Ranking"), ranking),
    "results": (gettext_lazy("Results"), results),
}


def as_csv(rows: list[Cells]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    # Without the byte-order mark, Excel reads the file in the computer's own code page.
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(title: str, rows: list[Cells]) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*rows, strict=True), start=1):
        width = max(len(str(value or "")) for value in column) + 2
        sheet.column_dimensions[get_column_letter(number)].width = min(width, WIDEST_COLUMN)
    for row in rows:
        cells = [WriteOnlyCell(sheet, None if value == "" else value) for value in row]
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"
                if FORMULA.match(cell.value):
                    cell.quotePrefix = True  # so that it stays text when somebody edits it
            if row is rows[0]:
                cell.font = Font(bold=True)
        sheet.append(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


@require_safe
def export(request: HttpRequest, slug: str, sheet: str, kind: str) -> HttpResponse:
    if sheet not in SHEETS or kind not in ("csv", "xlsx"):
        raise Http404
    board, (label, rows) = noticeboard(slug), SHEETS[sheet]

    def write() -> bytes:
        cells = list(rows(board))
        return as_csv(cells) if kind == "csv" else as_xlsx(str(label), cells)

    name = f"{slugify(board.tournament.name) or slug}-{sheet}.{kind}"
    return HttpResponse(
        board.once((sheet, kind), write),
        content_type="text/csv; charset=utf-8" if kind == "csv" else XLSX,
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )
