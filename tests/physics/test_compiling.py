"""Each process here imports a copy of the physics, so that its files can be edited."""

import doctest
import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

from simulator import physics
from simulator.physics import batch
from tests.physics.boards import awkward

ROOT = Path(__file__).parents[2]
KERNEL = """
from simulator.physics.compiling import compiled
from simulator.physics.geometry import FRAME
from simulator.player.helper import SIDES

@compiled
def width():
    return SIDES * FRAME
"""
ASK = "from simulator.player.kernel import width; print(width(), len(width.stats.cache_hits))"


def python(code, folder=ROOT, **environment):
    inherited = {name: value for name, value in os.environ.items() if "NUMBA" not in name}
    return subprocess.check_output(
        [sys.executable, "-B", "-c", code], cwd=folder, env=inherited | environment, text=True
    ).strip()


@pytest.fixture
def install(tmp_path):
    package = tmp_path / "simulator"
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "simulator" / "physics", package / "physics", ignore=ignore)
    (tmp_path / "scoring").symlink_to(ROOT / "scoring")
    (package / "__init__.py").touch()
    (package / "player").mkdir()
    (package / "player" / "kernel.py").write_text(KERNEL)
    (package / "player" / "helper.py").write_text("SIDES = 2")
    return tmp_path


def test_the_cache_is_used_until_any_file_that_a_kernel_draws_on_is_edited(install):
    assert [python(ASK, install), python(ASK, install)] == ["740.0 0", "740.0 1"]
    geometry = install / "simulator" / "physics" / "geometry.py"
    geometry.write_text(geometry.read_text().replace("FRAME = 370.0", "FRAME = 400.0"))
    assert python(ASK, install) == "800.0 0"
    (install / "simulator" / "player" / "helper.py").write_text("SIDES = 3")
    assert python(ASK, install) == "1200.0 0"


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache folder by XDG")
def test_a_read_only_install_caches_in_the_user_s_folder_or_does_without(install):
    # A file in the folder's place stops even root from writing there.
    blocked = install / "simulator" / "player" / "__pycache__"
    blocked.touch()
    assert python(ASK, install, XDG_CACHE_HOME=str(install / "cache")) == "740.0 0"
    assert list((install / "cache").rglob("*.nbi"))
    assert python(ASK, install, XDG_CACHE_HOME=str(blocked)) == "740.0 0"


def test_interpreted_and_compiled_strikes_give_the_same_bits():
    code = (
        "from simulator.physics import simulate; from tests.physics.boards import awkward;"
        "print([simulate(*awkward(seed)) for seed in range(10)])"
    )
    compiled = [physics.simulate(*awkward(seed)) for seed in range(10)]
    assert python(code, NUMBA_DISABLE_JIT="1") == repr(compiled)


def test_importing_the_physics_does_not_import_numba():
    assert python("import sys, simulator.physics; print('numba' in sys.modules)") == "False"


def test_python_runs_while_a_batch_is_half_done():
    count, coins = 5000, batch.positions(physics.rosette())
    rest, pockets = np.full((count, 20, 2), np.nan), np.empty((count, 20), np.int8)
    strikes, touched = np.full((count, 3), (9.0, 91.0, 4000.0)), np.empty(count, bool)
    arguments = (batch.workspace(), coins, strikes, rest, pockets, touched)
    thread = threading.Thread(target=batch._play_each, args=arguments)
    thread.start()
    seen = set()
    while thread.is_alive():
        seen.add(tuple(np.isnan(rest[[0, -1], 0, 0]).tolist()))
    assert (False, True) in seen


@pytest.mark.parametrize("module", [physics, batch])
def test_the_examples_in_the_docstrings_hold(module):
    failed, attempted = doctest.testmod(module)
    assert attempted
    assert not failed
