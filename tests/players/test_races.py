import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.services import loopback
from tests.services.sample import sample_site
from tests.services.site import ROOT


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_requests_that_race_to_name_a_player_share_one_record(database, request):
    url = request.getfixturevalue("postgres_url") if database == "postgres" else ""
    with (
        sample_site(DATABASE_URL=url) as site,
        loopback.client(base_url=site.url) as guest,
        ThreadPoolExecutor(8) as pool,
    ):

        def record_of(name):
            return guest.get("/sample/players", params={"name": name}).json()["players"][0]

        record_of("First")
        for round_ in range(10):
            assert len(set(pool.map(record_of, [f"Player {round_}"] * 8))) == 1


def test_two_owners_who_go_at_once_leave_the_club_an_owner(postgres_url):
    """On SQLite only one transaction writes at a time, so PostgreSQL is where this can fail."""
    own = {"DATABASE_URL": postgres_url, "DJANGO_SETTINGS_MODULE": "carrom_site.settings"}
    race = [sys.executable, "-m", "tests.players.departures"]
    owners_left = subprocess.check_output(race, cwd=ROOT, env=os.environ | own, timeout=120)
    assert owners_left.split() == [b"1"] * 20
