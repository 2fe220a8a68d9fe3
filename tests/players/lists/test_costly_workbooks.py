"""Small files that stand for a great deal. Each is read, or stopped, by a process with caps."""

import io
import zipfile

import pytest

from scoring.players.lists import workbooks
from scoring.players.lists.files import MAX_ROWS, ListError
from tests.players.lists.samples import names, read, workbook

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
SHEET = "xl/worksheets/sheet1.xml"


def repacked(data, changed):
    with (
        zipfile.ZipFile(io.BytesIO(data)) as source,
        zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name, content in ({n: source.read(n) for n in source.namelist()} | changed).items():
            target.writestr(name, content)
    return packed.getvalue()


def with_parts(changed):
    return repacked(workbook(List=[["Name"], ["Asha"]]), changed)


def sheet(rows):
    return f"<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>"


def sheets_of_one_part(count=32, rows="<row><c><v>1</v></c></row>" * 350_000):
    listed = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="rId1"/>' for n in range(count))
    links = 'xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"'
    book = f"<workbook {MAIN} {links}><sheets>{listed}</sheets></workbook>"
    return with_parts({"xl/workbook.xml": book, SHEET: sheet(rows)})


def endless_empty_rows():
    """This one takes time and no memory."""
    return sheets_of_one_part(1000, "<row/>" * 1_500_000)


def far_corners():
    cell = '<row r="{1}"><c r="{0}{1}"><v>1</v></c></row>'
    return with_parts({SHEET: sheet(cell.format("A", 1) + cell.format("XFD", 1048576))})


def one_long_string_everywhere():
    strings = f"<sst {MAIN}><si><t>{'x' * 32_000}</t></si></sst>"
    rows = '<row><c t="s"><v>0</v></c></row>' * 100_000
    return with_parts({"xl/sharedStrings.xml": strings, SHEET: sheet(rows)})


def mostly_spaces():
    return with_parts({"xl/sharedStrings.xml": b" " * workbooks.MAX_UNPACKED_BYTES})


def empty_styles():
    styles = f"<styleSheet {MAIN}><cellXfs>{'<xf/>' * 40_000}</cellXfs></styleSheet>"
    return with_parts({"xl/styles.xml": styles})


@pytest.mark.parametrize(
    "make",
    [
        sheets_of_one_part,
        endless_empty_rows,
        far_corners,
        one_long_string_everywhere,
        mostly_spaces,
    ],
)
def test_a_workbook_that_would_take_too_much_is_refused(make):
    with pytest.raises(ListError, match="too large once unpacked"):
        read(make(), "list.xlsx")


def test_styles_do_not_stand_in_the_way():
    assert names(read(empty_styles(), "list.xlsx")) == ["Asha"]


def test_the_longest_list_is_within_the_caps():
    rows = [[f"Player {n}", "Riverside", "India", 1000 + n] for n in range(1, MAX_ROWS)]
    data = workbook(List=[["Name", "Club", "Country", "Rating"], *rows])
    assert names(read(data, "list.xlsx")) == [row[0] for row in rows]
