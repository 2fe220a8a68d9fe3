import subprocess

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.entries import enter_by_paste
from tests.browser.people import found_club, sign_up
from tests.players.lists.samples import workbook

NEW_TOURNAMENT = """
from scoring.players.models import Club
from tests.tournaments.cast import Event, plan
print(Event(0, plan("swiss"), club=(Club.objects.get(slug={club!r}), None)).tournament.slug)
"""
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def check(page):
    assert_fits(page)
    assert_accessible(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_an_organiser_imports_enters_and_checks_in_on_a_phone(phone, site, new_page):
    page = phone
    sign_up(page, site, "registrar")
    club = found_club(page, site, "Entry Desk Club")

    page.goto(f"{site.url}/clubs/{club}/import/")
    chooser = page.get_by_label("Or choose a spreadsheet or a CSV file")
    chooser.set_input_files({"name": "big.xlsx", "mimeType": XLSX, "buffer": bytes(300_000)})
    assert "Copy its cells" in chooser.evaluate("input => input.validationMessage")
    table = [["Spring Open"], ["Name", "Club", "Seed", "Phone"], ["José Muñoz", "Sevilla", 1, "5"]]
    table += [["Asha", "Riverside"], ["Asha"], ["Ben", "Hillside", "top"]]
    chooser.set_input_files({"name": "a.xlsx", "mimeType": XLSX, "buffer": workbook(List=table)})
    press(page, "Preview the list")
    expect(page.get_by_text("Row 6: Seed must be")).to_be_visible()
    check(page)
    page.get_by_label("Who is Asha in row 5?").select_option(label="Another person")
    page.get_by_label("Leave out the bad rows").check()
    press(page, "Import these players")
    expect(page.get_by_text("Imported: 3 new")).to_be_visible()

    script = site.command("shell", "-v0", "-c", NEW_TOURNAMENT.format(club=club))
    slug = subprocess.check_output(script, env=site.env, text=True).strip()
    page.goto(f"{site.url}/tournaments/{slug}/desk/entries/")
    other = new_page(storage_state={"cookies": page.context.cookies()})
    other.goto(page.url)
    other.get_by_label("Player’s name").fill("Half a na")
    enter_by_paste(page, ["José Muñoz", "விஜய் குமார்", "Chen"])
    page.get_by_label("Player’s name").fill("Dev")
    page.keyboard.press("Enter")
    expect(page.get_by_text("4 of 4 checked in")).to_be_visible()
    expect(page.get_by_label("Player’s name")).to_be_focused()

    jose = page.get_by_role("checkbox", name="José Muñoz")
    jose.tap()
    expect(page.get_by_text("3 of 4 checked in")).to_be_visible()
    check(page)

    # A second desk follows, and keeps what is being typed there.
    expect(other.get_by_text("3 of 4 checked in")).to_be_visible()
    expect(other.get_by_role("checkbox", name="José Muñoz")).not_to_be_checked()
    other.get_by_role("checkbox", name="Chen").click()
    expect(page.get_by_text("2 of 4 checked in")).to_be_visible()
    page.get_by_role("checkbox", name="Chen").tap()
    expect(other.get_by_role("checkbox", name="Chen")).to_be_checked()
    expect(other.get_by_label("Player’s name")).to_have_value("Half a na")

    page.get_by_label("Find an entry").fill("munoz")
    expect(page.locator(".roll > li:visible")).to_have_count(1)

    lost = page.get_by_text("A tap was not saved")
    page.context.set_offline(True)
    jose.tap()
    expect(lost).to_be_visible()
    expect(jose).not_to_be_checked()
    page.context.set_offline(False)
    page.get_by_label("Find an entry").press("Enter")
    expect(jose).to_be_checked()
    expect(lost).to_be_hidden()

    page.get_by_role("link", name="Edit seeds").click()
    page.get_by_label("Chen").fill("2")
    check(page)
    press(page, "Save the seeds")
    expect(page.get_by_role("checkbox", name="Chen")).to_contain_text("seed 2")

    page.get_by_role("link", name="More for Chen").click()
    press(page, "Withdraw")
    expect(page.get_by_text("3 of 3 checked in")).to_be_visible()
