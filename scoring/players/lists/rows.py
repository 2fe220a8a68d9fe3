"""The people in each row of a list, or what is wrong with the row."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from scoring.players.lists.columns import Column
from scoring.players.lists.files import Line, ListError
from scoring.players.lists.headings import Layout, quote
from scoring.players.records import clean_name

LARGEST_NUMBER = 32767
BULLET = re.compile(r"^(?:\(?#?\d{1,4}\s?[.):]\s*(?=\D)|#?\d{1,4}\s+[-–]\s+|[-–*•·]\s+|•)")
BARE_NUMBER = re.compile(r"^#?\d{1,4}\s+")
#: "s/o" and "a/l" (son of) and their like are part of one name. Markup joins nobody either.
AND = re.compile(r"&(?!#?\w+;)|(?<!<)(?:(?<!\b[sdwca])/|/(?![olpk]\b))", re.IGNORECASE)
NOTHING = {"-", "--", "–", "—", "?", "n/a", "n.a.", "null", "none", "unseeded", "unrated"}
SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
#: Question marks are what a save leaves of letters that its encoding lacks. The others are how
#: UTF-8, and Cyrillic, Greek or Polish code pages, come out when read as Windows-1252.
GARBLED = re.compile(
    r"\?\?|\w\?|\?\w|\ufffd|[ÂÃ][\x80-\xbf]|â€|à[¤-·]|[À-ÿ]{5}|\b[À-ÿ]{4}\b|[£¯][a-zó]|[a-z][³¹¿]"
)
TOTAL = re.compile(r"(grand |sub)?totals?\b[\W\d]*((players|entries|rows)[\W\d]*)?", re.IGNORECASE)
THOUSANDS = re.compile(r"[1-9]\d?[,.'’\s]\d{3}")


@dataclass(frozen=True)
class Person:
    """Named as the fields of `Player` are. A blank says nothing, and overwrites nothing."""

    name: str
    plays_for: str = ""
    country: str = ""
    seed: int | None = None
    rating: int | None = None


@dataclass(frozen=True)
class Row:
    number: int
    #: One, or two for doubles.
    people: tuple[Person, ...]
    seed: int | None = None


@dataclass(frozen=True, order=True)
class Problem:
    number: int
    cause: str

    def __str__(self) -> str:
        return _("Row {row}: {cause}").format(row=self.number, cause=self.cause)


@dataclass
class Reading:
    rows: list[Row] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    #: What was passed over, so that nothing is dropped unseen.
    notes: list[str] = field(default_factory=list)


class BadRowError(Exception):
    pass


def read(layout: Layout) -> Reading:
    layout.check()
    reading = Reading()
    skipped = list(layout.above)
    body: list[Line] = []
    for line in layout.body:
        (skipped if _is_aside(line, layout) else body).append(line)
    if layout.assumed and _is_titled(body):
        skipped.append(body.pop(0))
    numbered = layout.assumed and all(BARE_NUMBER.match(line.cells[-1]) for line in body)
    for line in body:
        try:
            reading.rows.append(_row(line, layout, BARE_NUMBER if numbered else BULLET))
        except BadRowError as error:
            reading.problems.append(Problem(line.number, str(error)))
    if not body:
        raise ListError(_("There are no players in the list."))
    if layout.assumed and body[2:] and body[0].number + 1 < body[1].number == body[2].number - 1:
        note = _("Row {row}, “{cells}”, is read as a player. If it is a title, take it out.")
        reading.notes.append(note.format(row=body[0].number, cells=quote(body[0])))
    for line in sorted(skipped):
        note = _("Row {row} is not read as a player: “{cells}”.")
        reading.notes.append(note.format(row=line.number, cells=quote(line)))
    known = {index for index, column in enumerate(layout.columns) if column != Column.IGNORED}
    if ignored := [layout.label(index) for index in layout.in_use() if index not in known]:
        reading.notes.append(_("Ignored: {columns}.").format(columns=", ".join(ignored)))
    return reading


def _is_aside(line: Line, layout: Layout) -> bool:
    """The headings again, a label, a rule, a comment or a total."""
    first = next(filter(None, line.cells))
    if layout.heading and line.cells == layout.heading.cells:
        return True
    return bool(
        first.startswith(("# ", "//", "```"))
        or (len(line.cells) == 1 and first.endswith(":"))
        or TOTAL.fullmatch(first)
        or re.fullmatch(r"[-=_\x1a]+", "".join(line.cells))
    )


def _is_titled(body: list[Line]) -> bool:
    """One plain line above a numbered list."""
    marked = [any(b.match(line.cells[-1]) for b in (BULLET, BARE_NUMBER)) for line in body]
    return len(body) > 2 and not marked[0] and all(marked[1:])


def _row(line: Line, layout: Layout, bullet: re.Pattern[str]) -> Row:
    _check_shape(line, layout)
    cells = dict.fromkeys(Column, "")
    for column, cell in zip(layout.columns, line.cells, strict=False):
        if column != Column.IGNORED and SPREADSHEET_ERROR.fullmatch(cell):
            message = _("{column} is a formula with no value ({cell}). Type the value instead.")
            raise BadRowError(message.format(column=column.label, cell=cell))
        cells[column] = "" if cell.casefold() in NOTHING else cell
    parts = (cells[Column.FIRST], cells[Column.MIDDLE], cells[Column.LAST])
    names = AND.split(bullet.sub("", cells[Column.NAME]) or " ".join(parts))
    in_one_cell = len(names) > 1
    if in_one_cell and not cells[Column.NAME]:
        raise BadRowError(_("A pair cannot share first and last names. Use a Partner column."))
    if cells[Column.PARTNER]:
        names.append(cells[Column.PARTNER])
    if len(names) > 2:
        raise BadRowError(_("“{cells}” names more than two players.").format(cells=quote(line)))
    seed = _number(cells, Column.SEED, 1)
    # Pairing programs write 0 for a player who is unrated.
    rating = _number(cells, Column.RATING, 0) or _number(cells, Column.NATIONAL_RATING, 0) or None
    clubs = _each(cells, Column.CLUB, Column.PARTNER_CLUB, len(names))
    countries = _each(cells, Column.COUNTRY, Column.PARTNER_COUNTRY, len(names))
    # A pair's seed is the pair's own, and so is a rating beside both their names.
    people = [
        Person(
            _name(name, line),
            clubs[place],
            countries[place],
            seed if len(names) == 1 else None,
            rating if place == 0 and not in_one_cell else None,
        )
        for place, name in enumerate(names)
    ]
    return Row(line.number, tuple(people), seed)


def _check_shape(line: Line, layout: Layout) -> None:
    last, width = line.cells[-1], len(layout.columns)
    if layout.assumed and re.search(r"[,;|\t]", last):
        message = _("“{cells}” may be one name or several things. Add a row of headings.")
    elif layout.ragged and len(line.cells) > width:
        message = _(
            "“{cells}” has more cells than there are headings. "
            "Give every column a heading, and put quotation marks around a name with a comma."
        )
    elif len(line.cells) == 1 < width and re.search(r"[:;|\t]", last):
        message = _("“{cells}” does not fit the headings.")
    else:
        return
    raise BadRowError(message.format(cells=quote(line)))


def _each(cells: dict[Column, str], own: Column, partner: Column, count: int) -> list[str]:
    """A pair shares a club or a country, unless it has two, as in "India / Sri Lanka"."""
    values = [cells[own], cells[partner] or cells[own]]
    if count == 2 and not cells[partner] and cells[own].count("/") == 1:
        values = cells[own].split("/")
    return [_text(value, own) if value.strip() else "" for value in values[:count]]


def _name(text: str, line: Line) -> str:
    if not text.strip():
        raise BadRowError(_("A name is missing from “{cells}”.").format(cells=quote(line)))
    if "\n" in text.strip():
        message = _("“{cells}” has two lines in one name. Give each player a row.")
        raise BadRowError(message.format(cells=quote(line)))
    name = _text(text, Column.NAME)
    if re.fullmatch(r"[\d\s.,:/+-]+", name):
        raise BadRowError(_("“{name}” is a number or a date, not a name.").format(name=name))
    return name


def _text(text: str, column: Column) -> str:
    try:
        cleaned = clean_name(text)
    except ValidationError as error:
        raise BadRowError(f"{column.label}: {error.message}") from error
    if GARBLED.search(cleaned):
        message = _("Letters in “{text}” look garbled. Save the list as .xlsx or as “CSV UTF-8”.")
        raise BadRowError(message.format(text=cleaned))
    return cleaned


def _number(cells: dict[Column, str], column: Column, least: int) -> int | None:
    text = cells[column]
    if not text:
        return None
    # Ratings are whole and run into thousands, so 1,500 and 1.500 can each mean only one thing.
    grouped = column != Column.SEED and THOUSANDS.fullmatch(text)
    plain = re.sub(r"\D", "", text) if grouped else text.lstrip("#'").replace(",", ".")
    with suppress(InvalidOperation):
        if least <= (number := Decimal(plain)) <= LARGEST_NUMBER and number == int(number):
            return int(number)
    message = _("{column} must be a whole number from {least} to {most}, not “{text}”.")
    raise BadRowError(
        message.format(column=column.label, least=least, most=LARGEST_NUMBER, text=text[:40])
    )
