"""What an older browser is shown. `oldest_browsers.js` covers its scripts, in every test."""

from playwright.sync_api import expect

from tests.browser.conftest import PHONE


def without(page, feature):
    """A browser drops what it does not know, just as this one drops nonsense."""

    def misspell(route):
        sheet = route.fetch()
        route.fulfill(response=sheet, body=sheet.text().replace(feature, feature.replace("a", "x")))

    page.route("**/*.css", misspell)


def test_only_a_browser_that_is_too_old_is_told_so_and_that_takes_no_script(site, new_page):
    page = new_page(**PHONE, java_script_enabled=False)
    warning = page.get_by_text("The site needs iOS or Safari 15.4, or Chrome 100")
    page.goto(site.url)
    expect(warning).to_be_hidden()
    without(page, "accent-color")
    page.reload()
    expect(warning).to_be_in_viewport()


def test_the_menu_and_a_forms_choices_work_without_popover_or_has(site, phone):
    without(phone, ":has(")
    phone.goto(site.url + "/ruling/")
    log_in = phone.get_by_role("link", name="Log in")
    for shut in (lambda: phone.keyboard.press("Escape"), lambda: phone.touchscreen.tap(5, 300)):
        expect(log_in).to_be_hidden()
        phone.get_by_label("Account and more").tap()
        expect(log_in).to_be_visible()
        shut()
    expect(log_in).to_be_hidden()

    stroke, violation = phone.locator(".ask-stroke"), phone.locator(".ask-violation")
    expect(violation).to_be_hidden()
    phone.locator("[name=type][value=violation]").check()
    expect(violation).to_be_visible()
    expect(stroke).to_be_hidden()
