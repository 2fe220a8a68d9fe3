"""Installs a wheel, and then the last commit, each into a new environment, and uses them.

It downloads every dependency twice, so `make test` leaves it to `make test-installs`.
"""

import subprocess
import sys
import venv

import pytest

from tests.browser.board.gestures import touch_flick
from tests.browser.conftest import new_page, phone, profiles  # noqa: F401
from tests.browser.console import Console
from tests.browser.test_play import Player
from tests.games.seat import NUDGE
from tests.services.site import HALL, ROOT, Site


class Installed(Site):
    from_nothing = True

    def __init__(self, carrom):
        super().__init__(CARROM_ALLOWED_HOSTS=HALL, CARROM_WARM_UP="on", PYTHONPATH="")
        self.carrom = carrom

    def command(self, *arguments):
        return [self.carrom, *arguments]

    def spawn(self, command, **options):
        return super().spawn(command, cwd=self.folder, **options)


def wheel(folder):
    subprocess.check_call([sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, ROOT])
    return next(folder.glob("carrom-*.whl"))


def repository(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, repository])
def test_an_installation_umpires_and_plays(source, tmp_path, phone):  # noqa: F811
    venv.create(tmp_path / "new", with_pip=True)
    programs = tmp_path / "new" / "bin"
    subprocess.check_call([programs / "pip", "install", source(tmp_path)], cwd=tmp_path)
    with Installed(programs / "carrom") as site:
        console = Console.start(phone, site).result("Asha", 5).saved()
        console.scores(8, 0)
        player = Player(phone, site)
        touch_flick(phone, NUDGE)
        player.told("Computer:")
        assert "Traceback" not in site.output
