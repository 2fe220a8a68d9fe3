import json
import os
import subprocess
import sys

import pytest

from tests.services.site import ROOT


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_two_workers_make_one_board_and_two_tabs_one_attempt(request, tmp_path, database):
    env = {"DJANGO_SETTINGS_MODULE": "carrom_site.settings", "CARROM_DATA_DIR": str(tmp_path)}
    if database == "postgresql":
        env["DATABASE_URL"] = request.getfixturevalue("postgres_url")
    command = [sys.executable, "-m", "tests.daily.rivals"]
    run = subprocess.run(
        command, cwd=ROOT, env=os.environ | env, capture_output=True, text=True, timeout=300
    )
    assert run.returncode == 0, run.stderr
    outcome = json.loads(run.stdout)
    one, other = outcome["rivals"]
    today, _tomorrow = outcome["boards"]
    assert one["board"] == other["board"] == today
    assert one["attempt"] == other["attempt"]
    assert {one["begun"], other["begun"]} == {one["struck"], other["struck"]} == {True, False}
    assert outcome["seqs"] == [1]
