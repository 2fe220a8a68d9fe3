"""Pages that fail their test on a console error, an uncaught exception or a CSP violation."""

import pytest

from tests.browser.profiles import Profiles

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}


@pytest.fixture(scope="session")
def profiles(browser):
    return Profiles(browser)


@pytest.fixture
def new_page(profiles):
    """Opens a page in a browser of its own: `new_page(**PHONE, color_scheme="dark")`."""
    taken = []

    def open_page(**options):
        # Without motion, no check can catch a sheet half-way through opening. A worker would fetch
        # all that it keeps.
        usual = {"reduced_motion": "reduce", "service_workers": "block"}
        profile, page = profiles.take(usual | options)
        taken.append(profile)
        return page

    yield open_page
    faults = [fault for profile in taken for fault in profiles.give_back(profile)]
    assert not faults, "\n".join(faults)


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)


@pytest.fixture
def desktop(new_page):
    return new_page(**DESKTOP)
