import gzip
import io
import zipfile

import pytest

from scoring.sol import reader
from scoring.sol.reader import SolError, read
from tests.sol.samples import as_json, event, match, sample

SWISS = sample("swiss.sol")


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def made(*matches, **fields):
    return as_json(event(2, *matches, **fields))


def edited(old, new):
    assert old in SWISS
    return SWISS.replace(old, new, 1)


SAME = {
    "mark and CRLF": b"\xef\xbb\xbf" + SWISS.replace(b"\n", b"\r\n"),
    "gzip": gzip.compress(SWISS),
    "zip of a folder": zipped({"backup/everything.sol": SWISS, "backup/portraits/1.png": b"."}),
    "empty last document": SWISS + b"---\n",
    "a date written once": edited(b"date: 2026-03-01", b"start: &id001 2026-03-01\ndate: *id001"),
    "private details": edited(b"sex: F", b"email: a@example.org, birthdate: 1990-01-01, phone: 1"),
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_export_in_another_form(form):
    assert read("export.sol", SAME[form]) == read("swiss.sol", SWISS)


@pytest.mark.parametrize("name", ["No", "0123", "1e3", "2026-03-01"])
def test_a_name_stays_text_whatever_yaml_might_take_it_for(name):
    assert read("a.sol", edited(b"A01", name.encode())).people[0].name == f"Player {name}"


def test_a_long_name_is_cut_to_fit():
    assert read("a.sol", edited(b"A01", b"x" * 90)).people[0].name == "Player " + "x" * 53


LAUGHS = b"a: &a [x, x, x]\nb: &b [*a, *a, *a]\nplayers: [*b, *b, *b]\n"
REFUSED = {
    "The file is empty": b" \n",
    "not an export of SoL": b"Name,Club\nAsha,Riverside\n",
    "no players and no tournaments": b'{"format": "other"}',
    "native backup, with everything.sqlite3": zipped({"everything.sqlite3": b"SQLite"}),
    "has no everything.sol": zipped({"players.csv": b"Asha"}),
    "packed in an unusual way": zipped({"everything.sol": SWISS}, zipfile.ZIP_BZIP2),
    "damaged or cut short .File is not": sample("backup.zip")[:900],
    "damaged or cut short .it does not end": sample("doubles.sol.gz")[:900],
    "Line 13 is not UTF-8": edited("É".encode(), b"\xc9"),
    "Line 9 has a NUL": edited(b"A01", b"A\0"),
    "Line 9 has a hidden control": edited(b"A01", b"A\x07"),
    r"line 9 has a non-breaking space .* '.xa0sex'": edited(b" sex: F", "\xa0sex: F".encode()),
    r"non-breaking space .* 'club:.xa01'": edited(b"A, club: 1", "A, club:\xa01".encode()),
    r"hidden character in '.u200bduration'": edited(b"duration", "\u200bduration".encode()),
    r"Player 1: .*U\+0000": edited(b"A01", rb'"A\0"'),
    r"Tournament 1: .*U\+202E": made(description="Open\u202e"),
    "Line 2 has a YAML alias": LAUGHS,
    "nested too deeply to be": b"players: " + b"[" * 20 + b"]" * 20,
    "nested too deeply": b"[" * 100_000,
    "YAML is broken at line": edited(b"players: [1]", b"players: [1"),
    "JSON is broken": made()[:-9],
    "repeats a field": edited(b"duration: 45", b"duration: 45\nduration: 40"),
    "rankedturn`. Is the file cut short": SWISS[: SWISS.index(b"- {board: 1, competitor1: 11")],
    "Tournament 1: matches 1, score1": edited(b"score1: 14", b"score1: " + b"9" * 50_000),
    "matches 2, score2: Expected `int` >= 0": made(match(1, 1, 2), match(2, 1, 2, 3, -1)),
    "matches 1, turn": made(match(10**9, 1, 2), rankedturn=1),
    "matches 1, competitor1": made(match(1, 0, 2)),
    "match 1: competitor2 refers to number 3 in a list of 2": made(match(1, 1, 3)),
    "competitor 2: players refers to number 9": made(competitors={2: {"players": [9]}}),
    "Player 1: club refers to number 2": edited(b"A, club: 1", b"A, club: 2"),
    "competitors 1, players: .* length <= 4": as_json(event(2, size=5)),
    "P 1 is entered twice": made(competitors={2: {"players": [1]}}),
    "Competitor 1 plays twice in round 1": made(match(1, 1, 1)),
    "A final cannot be a bye": made(match(1, 1, None, final=True)),
    "competitor 1: The prize": made(competitors={1: {"prize": "NaN"}}),
    "competitor 2: The prize": made(competitors={2: {"prize": "1e999999999"}}),
    "0001-01-01 cannot be its date": made(date="0001-01-01"),
    "system: Invalid enum value 'ladder'": made(system="ladder"),
    "Two records have the guid t1": as_json(event(2) + event(2)[1:]),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_the_cause(cause):
    with pytest.raises(SolError, match=cause):
        read("export.sol", REFUSED[cause])


def test_a_box_is_refused_by_its_name():
    with pytest.raises(SolError, match=r"\.box file is encrypted"):
        read("Backup.BOX", SWISS)


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda x: zipped({"everything.sol": x})])
def test_unpacking_stops_at_the_limit(pack):
    with pytest.raises(SolError, match="over 20 MB"):
        read("bomb", pack(b" " * (reader.MAX_UNPACKED_BYTES + 1)))


@pytest.mark.parametrize("start", [b"[", b"players: ["])
def test_a_flood_of_values_is_refused(monkeypatch, start):
    monkeypatch.setattr(reader, "MAX_VALUES", 1000)
    with pytest.raises(SolError, match="over 1,000 values"):
        read("flood.sol", start + b"[]," * 3000)
