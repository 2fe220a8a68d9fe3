import os
import subprocess
import sys

import pytest

from tests.online import racing
from tests.services.site import ROOT

SCRIPT = """
from django.core.management import call_command
from tests.online import racing
call_command("migrate", verbosity=0)
racing.main()
"""


@pytest.mark.parametrize("race", racing.RACES)
def test_on_sqlite(transactional_db, race):
    for round_ in range(racing.ROUNDS):
        race(round_)


def test_on_postgresql(postgres_url, tmp_path):
    own = {
        "CARROM_DATA_DIR": str(tmp_path),
        "DATABASE_URL": postgres_url,
        "DJANGO_SETTINGS_MODULE": "carrom_site.settings",
    }
    command = [sys.executable, "manage.py", "shell", "--verbosity", "0", "--command", SCRIPT]
    run = subprocess.check_output(command, cwd=ROOT, env=os.environ | own, timeout=240)
    assert int(run) == len(racing.RACES)
