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


def test_axe_runs_again_on_a_screen_only_if_more_than_its_text_has_changed(new_page):
    def checked(body):
        page = new_page()
        page.set_content(f"<html lang=en><title>Carrom</title>{body}")
        assert_accessible(page)
        return page.evaluate("typeof axe") != "undefined"

    assert [checked(f"<button>{name}</button>") for name in ("Asha", "Ben")] == [True, False]
    for fault, body in {
        "button-name": "<button> </button>",
        "color-contrast": "<button style='color: #bbb'>Asha</button>",
    }.items():
        with pytest.raises(AssertionError, match=fault):
            checked(body)


def test_a_wide_page_does_not_fit_a_phone(phone):
    phone.set_content("<meta name=viewport content='width=device-width'><canvas width=500>")
    with pytest.raises(AssertionError, match="px wide"):
        assert_fits(phone)


def test_a_context_that_is_used_again_remembers_nothing(site, profiles):
    options = {"service_workers": "block", "locale": "en-GB"}
    first, page = profiles.take(options)
    page.goto(f"{site.url}/laws/")
    page.evaluate("localStorage.left = document.cookie = 'left=behind'")
    first.context.set_offline(True)
    profiles.give_back(first)

    second, page = profiles.take(options)
    page.goto(f"{site.url}/laws/")
    assert second is first
    assert page.evaluate("[localStorage.length, document.cookie.includes('left')]") == [0, False]
    page.clock.install()
    profiles.give_back(second)
    third, _page = profiles.take(options)
    assert third is not first
    third.context.close()
