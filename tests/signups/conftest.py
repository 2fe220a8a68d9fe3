import pytest

from tests.signups.cast import Championship


@pytest.fixture
def cup(db):
    return Championship()
