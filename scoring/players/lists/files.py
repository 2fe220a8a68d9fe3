"""From a file or pasted text to cells, which are all text."""

import csv
import io
import math
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import count, islice
from pathlib import PurePath
from typing import Any, NamedTuple

import charset_normalizer
from django.utils.translation import gettext as _

MAX_BYTES = 2 * 2**20
MAX_UNPACKED_BYTES = 10 * 2**20
MAX_ROWS = 5000
MAX_COLUMNS = 100
#: In all sheets together, with the empty ones: formatting can stretch far below the last name.
MAX_WORKBOOK_ROWS = 20_000
TEXT_SUFFIXES = {"", ".csv", ".tsv", ".tab", ".txt"}
#: The likeliest first. Given more, a short Windows-1252 list is taken for another code page.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
#: Stands for a formula that no spreadsheet has worked out, in the style of Excel's own errors.
NO_VALUE = "#FORMULA!"


class ListError(Exception):
    """The list as a whole cannot be read. The message says why, and what to do."""


class Line(NamedTuple):
    #: As a spreadsheet or a text editor shows it.
    number: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    #: Only those with something in them.
    lines: list[Line]
    title: str = ""
    #: Text with rows of unequal length, where a cell too many may be half of "Rao, Asha".
    ragged: bool = False


def sheets_of(filename: str, data: bytes) -> list[Sheet]:
    suffix = PurePath(filename).suffix.lower()
    if suffix not in {".xlsx", *TEXT_SUFFIXES}:
        message = _("{suffix} files cannot be read. Save the list as .xlsx or .csv.")
        raise ListError(message.format(suffix=suffix))
    if len(data) > MAX_BYTES:
        message = _("The file is too large. The limit is {size} MB.")
        raise ListError(message.format(size=MAX_BYTES // 2**20))
    if not data:
        raise ListError(_("The file is empty."))
    if suffix == ".xlsx":
        return _workbook(data)
    # Its measure of mess is made for prose, and names in mixed scripts would fail it.
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    text = min(readings, key=lambda reading: ENCODINGS.index(reading.encoding), default=None)
    if text is None or "\0" in str(text):
        raise ListError(
            _(
                "This is not text in UTF-8, UTF-16 or Windows-1252. "
                "Save the list as .xlsx or as “CSV UTF-8”."
            )
        )
    return [split(str(text))]


def split(text: str) -> Sheet:
    import clevercsv  # slow to import, so not at every start

    source = io.StringIO(text, newline=None)
    sample = "".join(islice(filter(str.strip, source), 100))[:8000]
    dialect = clevercsv.Detector().detect(sample, delimiters=[",", ";", "\t", "|"])
    source.seek(0)
    delimiter = (dialect and dialect.delimiter) or "\t"
    records = list(_records(source, delimiter))
    widths = {len(line.cells) for line in records if any(line.cells)}
    return Sheet(_filled(records), ragged=delimiter != "\t" and len(widths) > 1)


def _records(source: Iterable[str], delimiter: str) -> Iterator[Line]:
    # Strict, or a quotation mark left open would swallow every row after it.
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            if cells:
                yield Line(number, cells)
            number = reader.line_num + 1
    except csv.Error as error:
        message = _("Row {row} cannot be split into cells ({cause}). Check its quotation marks.")
        raise ListError(message.format(row=number, cause=error)) from error


def _workbook(data: bytes) -> list[Sheet]:
    import openpyxl  # slow to import, so not at every start

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # zipfile never unpacks more than the size that a part declares.
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                message = _("The workbook unpacks to over {size} MB. Copy the list to a new one.")
                raise ListError(message.format(size=MAX_UNPACKED_BYTES // 2**20))
        with (
            warnings.catch_warnings(action="ignore"),  # about styles, which are not read
            closing(openpyxl.load_workbook(io.BytesIO(data), True, data_only=True)) as values,
            closing(openpyxl.load_workbook(io.BytesIO(data), True)) as formulas,
        ):
            seen = count(1)
            return [
                Sheet(_filled(_sheet_lines(sheet, formulas[sheet.title], seen)), sheet.title)
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            ]
    except ListError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part makes it raise
        raise ListError(
            _("This is not an .xlsx workbook, or it is damaged or has a password. Save it afresh.")
        ) from error


def _sheet_lines(values: Any, formulas: Any, seen: Iterator[int]) -> Iterator[Line]:
    # Some programs record the wrong size, which would cut the list short.
    values.reset_dimensions()
    formulas.reset_dimensions()
    both = (sheet.iter_rows(max_col=MAX_COLUMNS + 1) for sheet in (values, formulas))
    for number, (row, typed) in enumerate(zip(*both, strict=True), 1):
        if next(seen) > MAX_WORKBOOK_ROWS:
            message = _("The workbook runs to over {most} rows. Copy the list to a new one.")
            raise ListError(message.format(most=MAX_WORKBOOK_ROWS))
        yield Line(number, list(map(_text, row, typed)))


def _text(cell: Any, source: Any) -> str:
    if cell.value is not None:
        return str(cell.value)
    return NO_VALUE if source.data_type == "f" and cell.data_type == "n" else ""


def _filled(lines: Iterable[Line]) -> list[Line]:
    kept: list[Line] = []
    for number, raw in lines:
        cells = [cell.strip() for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            message = _("Row {row} has more than {most} columns, which is the limit.")
            raise ListError(message.format(row=number, most=MAX_COLUMNS))
        if cells:
            kept.append(Line(number, cells))
        if len(kept) > MAX_ROWS:
            message = _("The list has more than {most} rows, which is the limit.")
            raise ListError(message.format(most=MAX_ROWS))
    return kept
