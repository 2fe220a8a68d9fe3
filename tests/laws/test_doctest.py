import doctest
from pathlib import Path

import scoring.laws

MANUAL = Path(__file__).parents[2] / "docs" / "rules.md"


def test_the_example_in_the_package_docstring_runs():
    failed, attempted = doctest.testmod(scoring.laws)
    assert attempted
    assert not failed


def test_the_examples_in_the_manual_run():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed
