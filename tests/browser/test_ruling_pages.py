import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits

BUSY = "/ruling/?before.queen=pending&before.men.white=4&stroke.jumped[]=black&before.struck=true"


@pytest.mark.parametrize(
    ("path", "theme"),
    [
        (BUSY, "light"),
        (BUSY, "dark"),
        ("/ruling/?before.men.white=0", "light"),
        ("/laws/#law-73", "dark"),
        ("/nowhere/", "light"),
    ],
)
def test_pages_are_accessible_and_fit_a_phone(site, phone, path, theme):
    phone.emulate_media(color_scheme=theme)
    phone.goto(site.url + path)
    expect(phone.locator("html")).to_have_attribute("data-theme", theme)
    assert_accessible(phone)
    assert_fits(phone)


def test_the_ruling_follows_each_tap_in_view_and_can_be_shared(site, phone, desktop):
    phone.goto(site.url + "/ruling/")
    phone.get_by_label("White men left").select_option("5")
    phone.get_by_role("button", name="Add a white man").tap()
    phone.get_by_role("checkbox", name="Striker", exact=True).tap()

    do = "Black places two white men in the outer circle; White plays on."
    expect(phone.get_by_text(do)).to_be_in_viewport(ratio=1)
    expect(phone).to_have_url(
        site.url + "/ruling/?before.men.white=5&stroke.white=1&stroke.striker=true"
    )

    desktop.goto(phone.url)
    expect(desktop.get_by_text(do)).to_be_in_viewport(ratio=1)
    expect(desktop.get_by_label("White men pocketed")).to_have_value("1")
    expect(desktop.get_by_role("checkbox", name="Striker", exact=True)).to_be_checked()
    assert_accessible(desktop)


def test_a_cited_law_opens_at_its_entry_and_back_returns_to_the_question(site, phone):
    phone.goto(site.url + "/ruling/")
    phone.get_by_role("radio", name="Violation").tap()
    phone.get_by_role("group", name="Violation by").get_by_label("Black").tap()
    expect(phone).to_have_url(re.compile("violation.by=black"))
    phone.get_by_role("link", name="63", exact=True).tap()
    expect(phone.get_by_role("heading", name="A technical foul")).to_be_in_viewport()

    phone.go_back()
    expect(phone.locator("#answer")).to_contain_text("Violation by Black.")
    expect(phone.get_by_role("group", name="Violation by").get_by_label("Black")).to_be_checked()


def test_the_browser_draws_what_the_server_does_and_needs_no_connection(site, phone):
    for query in (
        "before.queen=pending&stroke.jumped[]=black&stroke.jumped[]=white&stroke.jumped[]=white",
        "before.turn=black&before.men.black=1&stroke.black=1&stroke.striker=true",
        "type=violation&partner=true&violation.what=signals",
        "before.men.white=2&stroke.white=3",
    ):
        phone.goto(f"{site.url}/ruling/?{query}")
        servers = phone.locator("#answer").aria_snapshot()
        phone.context.set_offline(True)
        phone.locator("#answer").evaluate("answer => answer.replaceChildren()")
        phone.locator("#question").dispatch_event("input")
        assert phone.locator("#answer").aria_snapshot() == servers
        phone.context.set_offline(False)


def test_a_count_stays_between_nought_and_nine_and_resets_with_its_form(site, phone):
    phone.goto(site.url + "/ruling/")
    count = phone.get_by_label("Black men pocketed")
    fewer = phone.get_by_role("button", name="One black man fewer")
    fewer.tap()
    expect(count).to_have_value("")
    for _ in range(10):
        phone.get_by_role("button", name="Add a black man").tap()
    fewer.tap()
    expect(count).to_have_value("8")
    count.evaluate("count => count.form.reset()")
    expect(count).to_have_value("")


def test_a_second_jumped_man_is_offered_after_the_first(site, phone):
    phone.goto(site.url + "/ruling/")
    expect(phone.get_by_label("2nd white jumped")).to_be_hidden()
    phone.get_by_label("White jumped", exact=True).tap()
    phone.get_by_label("2nd white jumped").tap()
    expect(phone.locator("#answer")).to_contain_text("Put two white men in the centre")


def test_every_control_is_big_enough_for_a_thumb(site, phone):
    phone.goto(site.url + BUSY)
    controls = phone.locator("button, .button, select, summary, nav a, input").filter(visible=True)
    small = controls.evaluate_all(
        """all => all.filter(each => !each.matches('.tally input, .skip-link'))
            .filter(each => Math.min(each.offsetWidth, each.offsetHeight) < 48)
            .map(each => each.outerHTML)"""
    )
    assert controls.count() > 20
    assert small == []


def test_a_chosen_theme_is_set_before_the_body_exists(site, desktop):
    desktop.goto(site.url + "/laws/")
    menu = desktop.get_by_label("Account and more")
    menu.click()
    desktop.get_by_role("button", name="Dark theme").click()
    desktop.add_init_script(
        """new MutationObserver(() => {
            if (document.body) window.first ??= document.documentElement.dataset.theme ?? "none";
        }).observe(document, {childList: true, subtree: true})"""
    )
    desktop.reload()
    assert desktop.evaluate("window.first") == "dark"
    menu.click()
    expect(desktop.get_by_role("button", name="Dark theme", pressed=True)).to_be_visible()
