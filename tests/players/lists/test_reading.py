from datetime import date
from pathlib import Path

import pytest

from scoring.players.lists import files
from scoring.players.lists.files import ListError
from scoring.players.lists.rows import Person
from tests.players.lists.samples import names, read, workbook

USUAL = "Name,Club,Seed,Rating\nJosé Muñoz,Sevilla,1,1850\nZoë O'Neil,Köln,2,990\n"
PEOPLE = [Person("José Muñoz", "Sevilla", "", 1, 1850), Person("Zoë O'Neil", "Köln", "", 2, 990)]
TABLE = [line.split(",") for line in USUAL.splitlines()]
SAVED = {
    "as it is": USUAL,
    "by Excel in Germany": USUAL.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
    "as Unicode text": USUAL.replace(",", "\t").encode("utf-16"),
    "with a byte-order mark": USUAL.encode("utf-8-sig"),
    "on an old Mac": USUAL.replace("\n", "\r"),
    "under a title": f"Players\nSpring Open, 2026\n\n{USUAL}",
    "with empty rows and a total": USUAL.replace("1850\n", "1850\n,,,\n\n") + "Total,,3,2840\n",
    "with other headings": USUAL.replace("Name,Club", "PLAYER'S NAME ,Verein"),
    "in a code fence": f"```csv\n{USUAL}```\n",
    "with numbers spelt otherwise": USUAL.replace(",1,1850", ',1E+00,"1,850"'),
    "under a title with other marks": "Hall, Leeds\nSat; 10:00\n" + USUAL.replace(",", "|"),
    "with spaces": USUAL.replace(",", ", ").replace("é ", "e\u0301\xa0"),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_list_reads_the_same_however_it_was_saved(content):
    reading = read(content)
    assert [row.people[0] for row in reading.rows] == PEOPLE
    assert not reading.problems


def test_a_workbook_is_read_from_the_sheet_that_has_the_list():
    table = [["Entries"], [], *([None, *line] for line in TABLE)]
    table[3][3:] = [1.0, 1850]
    reading = read(workbook(Notes=[["Doors open at six"]], List=table), "LIST.XLSX")
    assert [(row.number, row.people[0]) for row in reading.rows] == [(4, PEOPLE[0]), (5, PEOPLE[1])]


@pytest.mark.parametrize("filename", ["list.xls", "list.ods"])
def test_older_and_open_workbooks_read_the_same(filename):
    """LibreOffice saved them, with a formula, a hidden list and a blank sheet."""
    reading = read((Path(__file__).parents[2] / "data/lists" / filename).read_bytes(), filename)
    assert [(row.number, row.people[0]) for row in reading.rows] == [(4, PEOPLE[0]), (5, PEOPLE[1])]


@pytest.mark.parametrize(
    ("text", "club", "rating"),
    [
        ("Name,Rating\nAsha,0", "", None),
        ("Name,affiliation\nAsha,Hill", "Hill", None),
        ("Name,Club/City\nAsha,Hill", "Hill", None),
        ("Name,Town or club\nAsha,Hill", "Hill", None),
        ("Name,Verein / Ort\nAsha,Hill", "Hill", None),
        ("Name,Team,Club\nAsha,Blue,Hill", "Hill", None),
        ("Name,Club/City,Affiliation\nAsha,Hill,Other", "Hill", None),
        ("Name,Club fee\nAsha,paid", "", None),
        ("Name,RtgI\nAsha,1850", "", 1850),
        ("Name,RtgN\nAsha,1700", "", 1700),
        ("Name,RtgN,RtgI\nAsha,1700,1850", "", 1850),
        ("Name,RtgI,RtgN\nAsha,0,1.700", "", 1700),
        ("Name,RtgI,RtgN\nAsha,0,0", "", None),
        ("Name,RtgI,Rtg\nAsha,1850,1900", "", 1900),
    ],
)
def test_clubs_and_ratings_are_read_as_pairing_programs_write_them(text, club, rating):
    assert read(text).rows[0].people == (Person("Asha", club, rating=rating),)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Asha", ["Asha"]),
        ("Player 1\nPlayer 2", ["Player 1", "Player 2"]),
        ("Tonight\n1. Asha\n2) Ben\n3 - Chen", ["Asha", "Ben", "Chen"]),
        ("1 Asha\n2 Ben", ["Asha", "Ben"]),
        ("1\tAsha\n2\tBen", ["Asha", "Ben"]),
        ("Coming:\n• Asha\n- Ben", ["Asha", "Ben"]),
        ("Surname;First name\nகுமார்;விஜய்\nशर्मा;राम\n;李明", ["விஜய் குமார்", "राम शर्मा", "李明"]),
        ("Name;Vorname\nBerg;Anna", ["Anna Berg"]),
        ('Name\n"Rao, Asha"\n=1+1\n<b>Ben</b>', ["Rao, Asha", "=1+1", "<b>Ben</b>"]),
        ("Asha & Ben\nChen / Dev\nEva/Finn", ["Asha + Ben", "Chen + Dev", "Eva + Finn"]),
        ("Ravi s/o Kumar\nDevi A/P Raj", ["Ravi s/o Kumar", "Devi A/P Raj"]),
        ("Name\nBerg, Anna\n" + "Иван", ["Berg, Anna", "Иван"]),
        ("Tonight\nName;Notes\nAsha\nBen\nChen", ["Asha", "Ben", "Chen"]),
        ("Name;Notes\nRao, Asha;paid, late\nBerg, Ben;", ["Rao, Asha", "Berg, Ben"]),
        ("Player 1,Player 2\nAsha,Ben", ["Asha + Ben"]),
    ],
)
def test_names_are_read_as_people_write_them(text, expected):
    assert names(read(text)) == expected


@pytest.mark.parametrize(
    ("name", "encoding"), [("É. Ñ", "cp1252"), ("Muñoz", "cp1252"), ("Ñ★é✓李", "utf-8")]
)
def test_a_list_of_one_odd_name_keeps_its_letters(name, encoding):
    assert names(read(name.encode(encoding))) == [name]


@pytest.mark.parametrize("mark", [", ", ";", "|"])
def test_a_column_that_few_rows_fill_is_still_a_column(mark):
    sheet = files.split(f"Asha Rao{mark}Hill\nBen Lee\nCara Diaz")
    assert [line.cells for line in sheet.lines] == [
        ["Asha Rao", "Hill"],
        ["Ben Lee"],
        ["Cara Diaz"],
    ]


def test_a_pair_has_one_seed_and_may_have_two_countries():
    (row,) = read("Pair,Club,Country,Seed\nAsha & Ben,Riverside,India / Sri Lanka,3").rows
    assert row.seed == 3
    assert row.people == (
        Person("Asha", "Riverside", "India"),
        Person("Ben", "Riverside", "Sri Lanka"),
    )


def test_all_that_is_passed_over_is_named():
    assert read("Spring Open\nName;Phone;\nAsha;555;paid\nBen;556;\n").notes == [
        "Row 1 is not read as a player: “Spring Open”.",
        "Ignored: “Phone”, column 3.",
    ]


def test_a_line_that_may_be_a_title_is_pointed_out():
    assert "If it is a title" in read("Spring Open\n\nAsha\nBen").notes[0]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (",Riverside,1", "A name is missing"),
        ("Ben &,Riverside,1", "A name is missing"),
        ("Rao, Ben,Riverside,1", "more cells than there are headings"),
        ("Ben,Riverside,top", "Seed must be a whole number from 1 to 32767, not “top”"),
        ("Ben,Riverside,1.5", "whole number"),
        ("Ben,Riverside,NaN", "whole number"),
        ("Ben,Riverside,1E999999999", "whole number"),
        ("#REF!,Riverside,1", "formula with no value"),
        ("???? ???,Riverside,1", "garbled"),
        ("JosÃ©,Riverside,1", "garbled"),
        ("Èâàí,Riverside,1", "garbled"),
        ("Micha³,Riverside,1", "garbled"),
        ("A & B & C,Riverside,1", "more than two"),
        ('"Ben\nChen",Riverside,1', "two lines"),
        ("B\u202een,Riverside,1", "hidden control character"),
        ("B" * 61 + ",Riverside,1", "up to 60 characters"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(row, cause):
    reading = read(f"Name,Club,Seed\nAsha,Riverside,2\n\n{row}\nDev,Riverside,3\n")
    (problem,) = reading.problems
    assert (problem.number, len(reading.rows)) == (4, 2)
    assert cause in problem.cause


def test_a_date_an_uncalculated_formula_and_an_error_are_not_names():
    data = workbook(List=[["Name"], [date(2026, 5, 1)], ['=B3&" "&C3'], ["#REF!"], ["Asha"]])
    assert list(map(str, read(data, "list.xlsx").problems)) == [
        "Row 2: “2026-05-01” is a number or a date, not a name.",
        "Row 3: Name is a formula with no value (#FORMULA!). Type the value instead.",
        "Row 4: Name is a formula with no value (#REF!). Type the value instead.",
    ]


@pytest.mark.parametrize(
    ("filename", "content", "cause"),
    [
        ("a.csv", lambda: "Rao,Asha\nBerg,Ben", "No heading says which column"),
        ("a.csv", lambda: "Name,Player\nAsha,Ben", "Both “Name” and “Player”"),
        ("a.csv", lambda: 'Name,Club\n"Asha,A\nBen,B\n', "Row 2 cannot be split"),
        ("a.csv", lambda: "Name,Club\n", "no players follow"),
        ("a.csv", lambda: " \n", "empty"),
        ("a.csv", lambda: "Asha\n" * (files.MAX_ROWS + 1), "more than 5000 rows"),
        ("a.csv", lambda: "x" * (files.MAX_BYTES + 1), "limit is 2 MB"),
        ("a.csv", lambda: workbook(List=TABLE), "not text"),
        ("a.numbers", lambda: USUAL, r"\.numbers files cannot be read"),
        ("a.xls", lambda: USUAL, "not a workbook"),
        ("a.xlsx", lambda: USUAL, "not a workbook"),
        ("a.xlsx", lambda: workbook(List=TABLE)[:-100], "not a workbook"),
        ("a.xlsx", lambda: workbook(Men=TABLE, Women=TABLE), "“Men”, “Women”"),
    ],
)
def test_a_list_that_cannot_be_read_for_certain_is_refused(filename, content, cause):
    with pytest.raises(ListError, match=cause):
        read(content(), filename)
