import sys
import unicodedata
from io import BytesIO

from python_calamine import CalamineWorkbook

from scoring.web import spreadsheets
from scoring.web.text import HIDDEN

REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
EVERY_CHARACTER = "".join(map(chr, range(sys.maxunicode + 1)))


def test_the_hidden_characters_are_unicodes_controls_and_those_that_reorder():
    controls = {c for c in EVERY_CHARACTER if unicodedata.category(c) in {"Cc", "Cs"}}
    reordering = {c for c in EVERY_CHARACTER if unicodedata.bidirectional(c) in REORDERING}
    assert set(HIDDEN.findall(EVERY_CHARACTER)) == controls - set("\t\r\n") | reordering


def cells_through_a_workbook(cells):
    content = spreadsheets.write("xlsx", "Names", [[cell] for cell in cells])
    rows = CalamineWorkbook.from_filelike(BytesIO(content)).get_sheet_by_index(0).to_python()
    return [cell for (cell,) in rows]


def test_a_workbook_takes_any_character_and_marks_those_that_xml_cannot_hold():
    text = EVERY_CHARACTER.replace("\r", "")  # XML reads it as a line feed
    back = cells_through_a_workbook([text[at : at + 9999] for at in range(0, len(text), 9999)])
    changed = {ord(a): b for a, b in zip(text, "".join(back), strict=True) if a != b}
    lost = {*range(0x20), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF} - set(b"\t\r\n")
    assert changed == dict.fromkeys(lost, "\ufffd")


def test_text_that_looks_like_a_workbooks_escape_stays_as_typed():
    names = ["_x0041_", "Ben_x000D_x000A_", "_x005F_"]
    assert cells_through_a_workbook(names) == names
