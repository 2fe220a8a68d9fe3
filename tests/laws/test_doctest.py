import doctest

import scoring.laws


def test_the_example_in_the_package_docstring_runs():
    failed, attempted = doctest.testmod(scoring.laws)
    assert attempted
    assert not failed
