"""The cells of an .xlsx, .xls or .ods workbook, read by a process that can be stopped.

A few kilobytes can stand for billions of cells in more ways than can be checked for, and calamine
aborts when memory runs out. So this file is also a program, which caps its own time and memory.
It imports nothing of the site's, to start quickly.
"""

import io
import json
import re
import signal
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

#: Of the processor's time, so that a busy machine refuses no more than an idle one.
MAX_CPU_SECONDS = 0.7
#: By the clock. On Windows this is the only cap.
MAX_SECONDS = 5 if sys.platform == "win32" else 30
MAX_MEMORY_BYTES = 80 * 2**20
MAX_UNPACKED_BYTES = 10 * 2**20
MAX_ANSWER_BYTES = 4 * 2**20
#: The exit status for a file that is no workbook. Any other failure is a cap at work.
DAMAGED = 65

#: Stands for a formula that no spreadsheet has worked out, in the style of Excel's own errors.
NO_VALUE = b"#FORMULA!"
ERROR_CELL = re.compile(rb'(<(?:\w+:)?c [^<>]*\bt=)"e"')
UNCALCULATED_CELL = re.compile(
    rb'<(\w+:|)c (?![^<>]*\bt="str")([^<>]*?)(?: t="n"([^<>]*))?>\s*'
    rb"<\1f\b[^<>]*(?:/>|>[^<]*</\1f>)\s*(?:<\1v ?/>|<\1v></\1v>)?\s*</\1c>"
)

#: Each row that has something in it: its number, and its cells.
Rows = list[tuple[int, list[str]]]


class DamagedError(Exception):
    pass


class TooLargeError(Exception):
    pass


def read(data: bytes) -> list[tuple[str, Rows]]:
    """Each visible sheet's title and rows. Raises `DamagedError` or `TooLargeError`."""
    command = [sys.executable, "-P", __file__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise TooLargeError from error
    if done.returncode:
        raise DamagedError if done.returncode == DAMAGED else TooLargeError
    sheets: list[tuple[str, Rows]] = json.loads(done.stdout)
    return sheets


def _cap_this_process() -> None:
    if sys.platform != "win32":
        import resource

        signal.setitimer(signal.ITIMER_PROF, MAX_CPU_SECONDS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # macOS takes no cap on memory
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))


def _with_errors_as_text(data: bytes) -> io.BytesIO:
    """Calamine gives a blank for #REF! and for an uncalculated formula: a player lost unseen."""
    if not data.startswith(b"PK"):
        return io.BytesIO(data)
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        if sum(part.file_size for part in source.infolist()) > MAX_UNPACKED_BYTES:
            raise TooLargeError
        for name in source.namelist():
            content = source.read(name)
            if "worksheets/" in name and b't="e"' in content:
                content = ERROR_CELL.sub(rb'\1"str"', content)
            if "worksheets/" in name and re.search(rb"[<:]f[ >]", content):
                as_text = rb'<\1c \2\3 t="str"><\1v>%s</\1v></\1c>' % NO_VALUE
                content = UNCALCULATED_CELL.sub(as_text, content)
            target.writestr(name, content)
    copy.seek(0)
    return copy


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    if sheet.start is None:
        return
    margin = [""] * sheet.start[1]  # rows are given from the top, but not columns from the left
    for number, row in enumerate(sheet.iter_rows(), 1):
        if row.count("") < len(row):
            yield number, margin + list(map(_text, row))


def _text(value: object) -> str:
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _answer(data: bytes) -> bytes:
    book = CalamineWorkbook.from_filelike(_with_errors_as_text(data))
    sheets = [
        (sheet.name, list(_rows(book.get_sheet_by_index(index))))
        for index, sheet in enumerate(book.sheets_metadata)
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
    ]
    answer = json.dumps(sheets, ensure_ascii=False, separators=(",", ":")).encode()
    if len(answer) > MAX_ANSWER_BYTES:
        raise TooLargeError
    return answer


if __name__ == "__main__":
    _cap_this_process()
    try:
        sys.stdout.buffer.write(_answer(sys.stdin.buffer.read()))
    except (TooLargeError, MemoryError):
        sys.exit(1)
    except Exception as error:  # each of the formats, and zipfile, has errors of its own
        # Calamine has a limit of its own on a sheet's area, and no class for that error.
        sys.exit(1 if "limit exceeded" in str(error) else DAMAGED)
