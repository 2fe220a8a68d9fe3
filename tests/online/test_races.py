import os
import subprocess
import sys

from tests.online import racing
from tests.services.site import ROOT

SCRIPT = """
from django.core.management import call_command
from tests.online import racing
call_command("migrate", verbosity=0)
racing.main()
"""


def test_on_sqlite(transactional_db, capsys):
    racing.main()
    assert int(capsys.readouterr().out) == len(racing.RACES)


def test_on_postgresql(postgres_url, tmp_path):
    own = {
        "CARROM_DATA_DIR": str(tmp_path),
        "DATABASE_URL": postgres_url,
        "DJANGO_SETTINGS_MODULE": "carrom_site.settings",
    }
    command = [sys.executable, "manage.py", "shell", "--verbosity", "0", "--command", SCRIPT]
    run = subprocess.check_output(command, cwd=ROOT, env=os.environ | own, timeout=240)
    assert int(run) == len(racing.RACES)
