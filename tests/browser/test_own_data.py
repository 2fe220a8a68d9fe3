import json
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.people import PASSWORD, sign_up
from tests.transfer.cast import SIMULATED
from tests.transfer.test_match_files import as_version_1


def test_a_player_imports_a_match_downloads_their_data_and_leaves(site, phone):
    sign_up(phone, site, "Leela")
    phone.goto(f"{site.url}/import/match/")
    phone.get_by_label("The match’s file").set_input_files(SIMULATED)
    phone.get_by_role("button", name="Import the match").click()
    expect(phone.get_by_text("https://carrom.example.org")).to_be_visible()
    assert_fits(phone)

    phone.goto(f"{site.url}/account/")
    phone.get_by_role("link", name="Download your data").click()
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download your data").click()
    archive = ZipFile(download.value.path())
    assert as_version_1(archive.read(archive.namelist()[0])) == json.loads(SIMULATED.read_bytes())

    phone.get_by_role("link", name="Delete your account").click()
    assert_fits(phone)
    assert_accessible(phone)
    phone.get_by_label("Your password").fill(PASSWORD)
    phone.get_by_role("button", name="Delete my account for good").click()
    expect(phone.get_by_text("Your account is deleted.")).to_be_visible()
