"""From a name to a profile, a head to head and a file of those matches."""

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.conftest import PHONE
from tests.browser.test_public_pages import Umpired
from tests.history.cast import FIRST_BOARD
from tests.matches.pages.samples import LONG_NAMES, Sample
from tests.services import loopback

ZENOBIA, OPPONENT = "Zenóbia Quill", LONG_NAMES[1][1]
CONCEDED = Sample({"sides": [[ZENOBIA], [OPPONENT]]}, [*FIRST_BOARD, {"type": "concede", "by": 1}])


def check(page):
    assert_accessible(page)
    assert_fits(page)


def test_a_visitor_goes_from_a_name_to_a_head_to_head_and_saves_those_matches(site, new_page):
    with loopback.client(base_url=f"{site.url}/api/v1/matches/") as api:
        Umpired(api, CONCEDED)
    phone = new_page(**PHONE, color_scheme="dark")
    phone.goto(f"{site.url}/matches/")
    phone.get_by_label("Player or event").fill("zenobia")
    phone.get_by_text("Filters", exact=True).click()
    phone.get_by_label("Kind").select_option("On a real board")
    check(phone)
    phone.get_by_role("button", name="Show these matches").click()
    expect(phone).to_have_url(f"{site.url}/matches/?q=zenobia&kind=umpired")
    check(phone)

    phone.get_by_role("link", name="Profile").click()
    expect(phone.get_by_role("heading", name=ZENOBIA)).to_be_visible()
    expect(phone.locator(".figures dd").first).to_have_text("75% 1 board")
    check(phone)
    phone.get_by_role("link", name="won 1, lost 0").click()
    expect(phone.get_by_role("row", name="Pocketing rate")).to_contain_text("33%")
    check(phone)

    phone.get_by_role("link", name="All meetings").click()
    with phone.expect_download() as saved:
        phone.get_by_role("link", name="Download CSV").click()
    _headings, row = saved.value.path().read_text("utf-8-sig").splitlines()
    assert f"{ZENOBIA},{OPPONENT},Won by default,{ZENOBIA}" in row
