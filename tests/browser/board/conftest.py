import pytest

from tests.browser.board.harness import Harness
from tests.browser.conftest import DESKTOP, PHONE


@pytest.fixture
def board(desktop, site):
    return Harness(desktop, site.url)


@pytest.fixture
def phone_board(new_page, site):
    return Harness(new_page(**PHONE, device_scale_factor=3), site.url)


@pytest.fixture
def lively_board(new_page, site):
    """A board for someone who has not asked for reduced motion."""
    return Harness(new_page(**DESKTOP, reduced_motion="no-preference"), site.url)
