from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.people import found_club, sign_up
from tests.sol.samples import sample


def test_an_organiser_imports_a_file_larger_than_other_requests_may_be(phone, site):
    sign_up(phone, site, "Solveig")
    found_club(phone, site, "Scarry Club")
    phone.get_by_role("link", name="Import from SoL").click()
    content = sample("swiss.sol").replace(b"totscore: 43", b"totscore: 44") + b"\n" * 300_000
    file = {"name": "swiss.sol", "mimeType": "text/plain", "buffer": content}
    phone.get_by_label("SoL export").set_input_files(file)
    phone.get_by_role("button", name="Read the file").click()
    expect(phone.get_by_role("row", name="Player A08 total score 43 44")).to_be_visible()
    assert_fits(phone)
    assert_accessible(phone)
    phone.get_by_role("button", name="Import", exact=True).click()
    phone.get_by_role("link", name="Sample Swiss").click()
    expect(phone.locator(".champion")).to_contain_text("Player A10")
