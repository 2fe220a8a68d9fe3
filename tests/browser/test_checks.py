"""The checks that the other browser tests lean on can fail."""

import pytest

from tests.browser.checks import assert_accessible, assert_fits, watch_for_faults


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ("<script>console.error('spilt')</script>", "spilt"),
        ("<script>throw new Error('dropped')</script>", "dropped"),
        (
            """<meta http-equiv="Content-Security-Policy" content="style-src 'none'">
            <p style="color: red">""",
            "Content Security Policy",
        ),
    ],
)
def test_a_fault_in_a_page_is_noticed(browser, html, fault):
    with browser.new_context() as context:
        faults = watch_for_faults(context)
        page = context.new_page()
        page.set_content(html)
        page.title()
        assert any(fault in found for found in faults), faults


def test_a_nameless_button_is_not_accessible(desktop):
    desktop.set_content("<button></button>")
    with pytest.raises(AssertionError, match="button-name"):
        assert_accessible(desktop)


def test_a_wide_page_does_not_fit_a_phone(phone):
    phone.set_content("<meta name=viewport content='width=device-width'><canvas width=500>")
    with pytest.raises(AssertionError, match="px wide"):
        assert_fits(phone)
