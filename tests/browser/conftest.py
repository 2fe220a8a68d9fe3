"""Pages that fail their test on a console error, an uncaught exception or a CSP violation."""

from pathlib import Path

import pytest

from tests.browser.checks import watch_for_faults

OLDEST_BROWSERS = Path(__file__).with_name("oldest_browsers.js")
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}


@pytest.fixture
def new_page(browser):
    """Opens a page in a browser of its own: `new_page(**PHONE, color_scheme="dark")`."""
    watched = []

    def open_page(**options):
        # Without motion, no check can catch a sheet half-way through opening.
        # A worker would fetch all that it keeps, for each of them.
        usual = {"reduced_motion": "reduce", "service_workers": "block"}
        context = browser.new_context(**usual | options)
        context.set_default_timeout(15_000)
        context.add_init_script(path=OLDEST_BROWSERS)
        watched.append((context, watch_for_faults(context)))
        return context.new_page()

    yield open_page
    for context, _ in watched:
        context.close()
    faults = [fault for _, found in watched for fault in found]
    assert not faults, "\n".join(faults)


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE)


@pytest.fixture
def desktop(new_page):
    return new_page(**DESKTOP)
