from contextlib import contextmanager

import pytest

from scoring.web import errors
from tests.guards.world import built


@pytest.fixture(scope="module")
def world(django_db_setup, django_db_blocker):
    """For modules that are marked `django_db`."""
    with django_db_blocker.unblock(), built() as world:
        yield world


@pytest.fixture(autouse=True)
def nothing_is_deleted_meanwhile(caplog):
    """So a 404 for a row that has gone could only be hiding a fault."""
    yield
    assert [r.getMessage() for r in caplog.get_records("call") if r.msg == errors.GONE] == []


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
