import os
import subprocess
import sys

from tests.services.site import ROOT


def test_races_on_postgresql(postgres_url):
    """On SQLite only one transaction writes at a time, so PostgreSQL is where these can fail."""
    own = {"DATABASE_URL": postgres_url, "DJANGO_SETTINGS_MODULE": "carrom_site.settings"}
    race = [sys.executable, "-m", "tests.ratings.races"]
    subprocess.run(race, cwd=ROOT, env=os.environ | own, timeout=120, check=True)
