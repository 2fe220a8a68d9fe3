"""Birth date, sex, phone and registration number in a list."""

from datetime import date

import pytest
from django.core.management import call_command
from django.urls import reverse
from pytest_django.asserts import assertContains

from scoring.players.lists.particulars import readings
from scoring.players.private import Particulars, on_record
from tests.players.cast import club_with_organiser
from tests.players.lists.samples import confirm

LIST = """Name,Gender,Date of birth,Mobile,Phone,Reg. no.
Asha,F,03/04/2010,+91 98200 11111,022 5555,MH/7
Ben,boy,25/04/2010,#REF!,,1207.0
Chen,?,25/04/10,9.82E+09,,
"""


@pytest.fixture
def club(db, client):
    club, organiser = club_with_organiser()
    client.force_login(organiser)
    return club


def stored(club):
    return {player.name: on_record(player) for player in club.players.all()}


@pytest.mark.parametrize(
    "text",
    [
        *("2010-04-25", "2010-04-25 00:00:00", "2010/4/25", "25/04/2010", "4/25/2010"),
        *("25.4.2010", "25-Apr-2010", "April 25th, 2010", "२५/०४/२०१०"),
    ],
)
def test_a_date_that_can_mean_one_thing_is_read(text):
    assert readings(text) == [date(2010, 4, 25)]


@pytest.mark.parametrize("text", ["25/04/10", "2010", "40293", "31/02/2010", "April 2010", "16"])
def test_less_than_a_whole_date_is_not_made_into_one(text):
    assert readings(text) == []


@pytest.mark.parametrize(
    ("answer", "born"),
    [("day-first", date(2010, 4, 3)), ("month-first", date(2010, 3, 4)), ("neither", None)],
)
def test_the_page_asks_about_a_date_that_reads_both_ways(client, club, answer, born):
    url = reverse("clubs:import", args=[club.slug])
    shown = client.post(url, {"text": LIST})
    assertContains(shown, "“03/04/2010” in row 2 can be read in two ways")
    assertContains(shown, "Row 4: Birth date is left out")
    assertContains(confirm(client, url, shown), "Say how the birth dates")
    assert not stored(club)
    confirm(client, url, shown, dates=answer)
    assert stored(club) == {
        "Asha": Particulars(born, "female", "+91 98200 11111", "MH/7"),
        "Ben": Particulars(date(2010, 4, 25), "male", registration="1207"),
        "Chen": Particulars(),
    }


def test_the_command_stores_every_player_as_before_and_prints_nothing_private(
    club, tmp_path, capsys
):
    (file := tmp_path / "list.csv").write_text(LIST + "Ben,M,1980-01-02,,,\n")
    call_command("import_players", file, club=club.name)
    out, notes = capsys.readouterr()
    assert out.split() == ["Asha", "Ben", "Chen"]
    assert "Row 2: the birth date is left out" in notes
    assert "Row 5: Birth date differs from row 3" in notes
    assert not any(private in notes for private in ("2010-", "/2010", "1980", "98200", "MH/7"))
    assert stored(club)["Asha"].born is None
    file.write_text("Name,Born\nAsha,03/04/2010\n")
    call_command("import_players", file, club=club.name, dates="day-first")
    assert stored(club)["Asha"] == Particulars(
        date(2010, 4, 3), "female", "+91 98200 11111", "MH/7"
    )
