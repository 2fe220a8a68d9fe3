"""What the first release offers stays where it was, and a class's name means one thing."""

import ast
import json
import os
import pkgutil
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import get_commands

from carrom_site import celery_app
from tests.services.site import ROOT

pytestmark = pytest.mark.once

#: Taken from the release: what its packages export, and what its docs and migrations refer to.
RELEASED = json.loads(Path(__file__).with_name("released_names.json").read_text("utf-8"))


def test_what_the_release_exports_or_documents_can_be_imported():
    for name in RELEASED["importable"]:
        assert pkgutil.resolve_name(name) is not None, name


def test_any_asgi_server_can_load_the_site_with_no_settings_named():
    env = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    command = [sys.executable, "-c", "from carrom_site.asgi import application"]
    assert subprocess.run(command, env=env, cwd=ROOT, check=False).returncode == 0


def test_its_tasks_commands_and_tables_keep_their_names():
    celery_app.loader.import_default_modules()
    assert set(RELEASED["tasks"]) <= set(celery_app.tasks)
    assert set(RELEASED["commands"]) <= set(get_commands())
    tables = {model._meta.label: model._meta.db_table for model in apps.get_models()}
    assert RELEASED["tables"].items() <= tables.items()


def test_only_a_class_whose_name_is_fixed_shares_it():
    """Django fixes a command's, the database a model's, and the release an export's."""
    homes = defaultdict(list)
    for package in ("carrom_site", "scoring", "simulator"):
        for path in (ROOT / package).rglob("*.py"):
            module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
            for node in ast.parse(path.read_text("utf-8")).body:
                if isinstance(node, ast.ClassDef) and node.name not in ("Command", "Migration"):
                    homes[node.name].append(module)

    def fixed(module, name):
        pure = module.startswith(("scoring.laws.", "scoring.draws."))
        return pure or "models" in module.split(".") or f"{module}:{name}" in RELEASED["importable"]

    shared = [(home, name) for name, found in homes.items() if found[1:] for home in found]
    assert [one for one in shared if not fixed(*one)] == []
    assert homes["Entry"] == ["scoring.tournaments.models.events"]
    assert homes["Table"] == ["scoring.tournaments.models.meets"]
