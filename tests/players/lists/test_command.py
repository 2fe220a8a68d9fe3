import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from scoring.players.clubs import found_club
from scoring.players.lists.matching import match, people_in, store
from scoring.players.models import Club, Player, Role
from tests.players.lists.samples import read, workbook
from tests.services.site import ROOT

pytestmark = pytest.mark.django_db


@pytest.fixture
def run(tmp_path, capsys):
    def importing(content, *options, club="Riverside", filename="list.csv"):
        file = tmp_path / filename
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        call_command("import_players", file, "--club", club, *options)
        return capsys.readouterr()

    return importing


def records():
    return list(Player.objects.order_by("pk").values_list("name", "plays_for", "rating"))


def test_a_dry_run_prints_the_names_and_stores_nothing(run):
    out, err = run("Name,Phone\nAsha,1\nBen,2\nasha,3\n", "--dry-run")
    assert out == "Asha\nBen\n"
    assert "Row 4: asha is a duplicate of row 2." in err
    assert not Club.objects.exists()
    assert not records()


def test_a_new_club_comes_with_a_link_for_its_owner(run):
    err = run("Asha\n").err
    assert Club.objects.get().invitations.get(role=Role.OWNER).get_absolute_url() in err


def test_namesakes_stay_apart_and_only_given_details_change(run):
    run("Name,Club,Rating\nAsha,North,1500\nAsha,South,1400\nBen,East,900\n")
    err = run("Name,Club,Rating\nAsha,South,1450\nBEN,,\nBen,,\n", club="riverside").err
    assert records() == [("Asha", "North", 1500), ("Asha", "South", 1450), ("Ben", "East", 900)]
    assert "Rating changes from 1400 to 1450" in err


def test_a_change_that_fits_two_records_is_not_guessed(run):
    run("Name,Club\nAsha,North\nAsha,South\n")
    with pytest.raises(CommandError, match="Row 3: Several records fit Asha"):
        run("Name,Rating\nBen,1\nAsha,1500\n")
    assert len(records()) == 2


def test_one_bad_row_stops_everything(run):
    with pytest.raises(CommandError, match="Row 3: Rating must be a whole number"):
        run("Name,Rating\nAsha,1500\nBen,good\n")
    assert not Club.objects.exists()


def test_options_settle_the_sheet_and_the_columns(run):
    data = workbook(Men=[["Berg", "Ben"]], Women=[["Rao", "Asha"]])
    out = run(data, "--sheet", "women", "--columns", "last,first", filename="a.xlsx").out
    assert out == "Asha Rao\n"


def test_clubs_that_share_a_name_are_told_apart_by_address(run):
    _first, second = found_club("Riverside", None), found_club("Riverside", None)
    with pytest.raises(CommandError, match=second.slug):
        run("Asha\n")
    run("Asha\n", club=second.slug)
    assert Player.objects.get().club == second


CELLS = ("Aa", ["", "N", "S"], ["", "I", "L"], ["", "1", "2"])
ROW = st.tuples(*map(st.sampled_from, CELLS)).map(",".join)
LINES = st.lists(ROW, min_size=1, max_size=5)


@settings(
    max_examples=30, derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
@given(before=LINES, lines=LINES)
def test_importing_twice_changes_nothing(before, lines):
    club = found_club("Riverside", None)

    def matched(some):
        reading = read("\n".join(["Name,Club,Country,Rating", *some]))
        return match(reading.rows, club.players.order_by("pk"))

    store(club, matched(before))
    store(club, matched(lines))
    assert all(one.record and not one.changes() for one in people_in(matched(lines)))


def test_it_works_on_a_fresh_folder_in_an_ascii_locale(tmp_path):
    (tmp_path / "list.txt").write_text("விஜய்\nZoë\n", encoding="utf-8")
    env = {k: v for k, v in os.environ.items() if not k.startswith(("DJANGO_", "DATABASE_URL"))}
    env |= {"CARROM_DATA_DIR": str(tmp_path / "data"), "LC_ALL": "C", "PYTHONUTF8": "0"}
    command = [sys.executable, ROOT / "manage.py", "import_players", "list.txt", "--club", "Ours"]
    done = subprocess.run(command, env=env, cwd=tmp_path, capture_output=True, check=True)
    assert done.stdout.decode().splitlines() == ["விஜய்", "Zoë"]
    assert b"/clubs/ours/join/#" in done.stderr
