"""Which sheet holds the list, where its headings are, and what each column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from scoring.players.lists.columns import NAMING, Column, meaning, meanings
from scoring.players.lists.files import Line, ListError, Sheet

#: How far down a heading may stand.
SEARCHED_LINES = 30
COUNTER = re.compile(r"#?\d+[.)]?")


@dataclass(frozen=True)
class Layout:
    columns: list[Column]
    heading: Line | None
    above: list[Line]
    body: list[Line]
    #: Neither a heading nor the organiser has said what the columns are.
    assumed: bool
    ragged: bool

    def label(self, index: int) -> str:
        cells = self.heading.cells if self.heading else []
        if index < len(cells) and cells[index]:
            return f"“{cells[index]}”"
        return _("column {number}").format(number=index + 1)

    def in_use(self) -> list[int]:
        return _in_use(self.body)

    def check(self) -> None:
        """Refuse columns that could be read in more than one way."""
        if not NAMING & set(self.columns):
            line = max(self.body[:SEARCHED_LINES], key=lambda line: len(line.cells))
            message = _(
                "No heading says which column holds the names (row {row} is “{cells}”). "
                "Say what the columns are, or add a row of headings such as Name, Club."
            )
            raise ListError(message.format(row=line.number, cells=quote(line)))
        for index, column in enumerate(self.columns):
            if column != Column.IGNORED and (first := self.columns.index(column)) < index:
                message = _("Both {one} and {other} are read as {column}. Rename one of them.")
                one, other = self.label(first), self.label(index)
                raise ListError(message.format(one=one, other=other, column=column.label))


def quote(line: Line) -> str:
    text = " | ".join(" ".join(cell.split()) for cell in line.cells if cell)
    return text if len(text) <= 80 else f"{text[:79]}…"


def choose(sheets: Sequence[Sheet], title: str | None = None) -> Sheet:
    """The sheet of that title, or the only one that looks like a list of players."""
    filled = [sheet for sheet in sheets if sheet.lines]
    if not filled:
        raise ListError(_("The list is empty."))
    if title is None:
        likely = [sheet for sheet in filled if _heading(sheet.lines)] or filled
        message = _("The list could be on any of these sheets: {titles}. Say which.")
    else:
        likely = [sheet for sheet in filled if sheet.title.casefold() == title.casefold()]
        message = _("There is no such sheet. The file has: {titles}.")
    if len(likely) != 1:
        titles = ", ".join(f"“{sheet.title}”" for sheet in likely or filled)
        raise ListError(message.format(titles=titles))
    return likely[0]


def lay_out(sheet: Sheet, chosen: Sequence[Column] = ()) -> Layout:
    """`chosen` is the organiser's word on the columns, which outranks any heading."""
    heading = _heading(sheet.lines)
    at = heading.number if heading else 0
    above = [line for line in sheet.lines if line.number < at]
    body = [line for line in sheet.lines if line.number > at]
    if not body:
        raise ListError(_("Row {row} holds headings, and no players follow.").format(row=at))
    columns = list(chosen) or (_headed(heading) if heading else _plain(body))
    assumed = not (heading or chosen)
    return Layout(columns, heading, above, body, assumed, sheet.ragged)


def _heading(lines: list[Line]) -> Line | None:
    """The line with the most known headings. A title may be one too: "Players" above "Name"."""
    best, most = None, 0
    for place, line in enumerate(lines[:SEARCHED_LINES]):
        known = {meaning(cell) for cell in line.cells} - {Column.IGNORED}
        # Far down a plain list, a lone "Player 1" or "Last" is somebody's name.
        if len(known) < 2 and not (known & NAMING and _heads_alone(line, place)):
            continue
        if len(known) > most or (len(known) == most and best is lines[place - 1]):
            best, most = line, len(known)
    return best


def _heads_alone(line: Line, place: int) -> bool:
    word = next(cell for cell in line.cells if meaning(cell) in NAMING)
    return not re.search(r"\d", word) and (place < 5 or meaning(word) == Column.NAME)


def _headed(heading: Line) -> list[Column]:
    columns = meanings(heading.cells)
    halves = {Column.FIRST, Column.LAST}
    missing = halves - set(columns)
    if Column.NAME not in columns or len(missing) == 2:
        return columns
    if missing:  # beside "First name", "Name" is the last name, and the other way about
        return [next(iter(missing)) if column == Column.NAME else column for column in columns]
    return [Column.IGNORED if column == Column.NAME else column for column in columns]


def _plain(body: list[Line]) -> list[Column]:
    """With no heading, names are known only where nothing but a row count stands beside them."""
    used = _in_use(body)
    columns = [Column.IGNORED] * (used[-1] + 1)
    if len(used) == 1 or (
        len(used) == 2
        and all(COUNTER.fullmatch(cell) for line in body for cell in line.cells[used[0] :][:1])
    ):
        columns[-1] = Column.NAME
    return columns


def _in_use(lines: list[Line]) -> list[int]:
    return sorted({index for line in lines for index, cell in enumerate(line.cells) if cell})
