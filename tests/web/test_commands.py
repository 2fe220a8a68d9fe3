from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError

from scoring.web import commands
from tests.sol.samples import SAMPLES


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        (["demo"], "$"),
        (["import_match", "match.json"], "$"),
        (["import_sol", SAMPLES / "knockout.sol", "--club", "Hillside"], "\n.*command again"),
    ],
)
def test_a_command_names_a_database_that_it_cannot_use(monkeypatch, command, advice):
    monkeypatch.setattr(commands, "call_command", Mock(side_effect=OperationalError("disk full")))
    with pytest.raises(CommandError, match=f"^Cannot use the database: disk full{advice}"):
        call_command(*command)
