import json
import os
import subprocess
import sys

import pytest

from tests.services.site import DATABASE, ROOT, migrated_sqlite
from tests.tournaments.races import DESKS, ROUNDS


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_organisers_at_once_make_one_round_and_lose_no_result(database, request, tmp_path):
    (tmp_path / DATABASE).write_bytes(migrated_sqlite())
    own = {
        "CARROM_DATA_DIR": str(tmp_path),
        "DATABASE_URL": request.getfixturevalue("postgres_url") if database == "postgres" else "",
        "DJANGO_SETTINGS_MODULE": "carrom_site.settings",
    }
    race = [sys.executable, "-m", "tests.tournaments.races"]
    found = subprocess.check_output(race, cwd=ROOT, env=os.environ | own, timeout=120)
    assert json.loads(found) == [ROUNDS, ROUNDS * DESKS, ROUNDS * DESKS, True]
