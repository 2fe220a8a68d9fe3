from contextlib import contextmanager

import pytest

from tests.guards.world import built


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """For modules that are marked `django_db`."""
    with django_db_blocker.unblock(), built() as world:
        yield world


@pytest.fixture
def checking(subtests):
    """Names a row that fails, and goes on. To report each one that passes would take seconds."""

    @contextmanager
    def check(label, **details):
        try:
            yield
        except AssertionError:
            with subtests.test(str(label), **details):
                raise

    return check
