from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.conftest import PHONE
from tests.browser.people import found_club, sign_up


def check(page):
    assert_fits(page)
    assert_accessible(page)


def press(page, name):
    page.get_by_role("button", name=name).click()


def create(page, site, path, **fields):
    token = next(one["value"] for one in page.context.cookies() if one["name"] == "csrftoken")
    answer = page.request.post(
        f"{site.url}/api/v1/{path}/", data=fields, headers={"X-CSRFToken": token}
    )
    assert answer.ok, answer.text()
    return answer.json()["id"]


def test_entries_come_in_from_phones_and_are_accepted_and_paid(site, phone, new_page):
    desk = phone
    sign_up(desk, site, "district secretary")
    club = found_club(desk, site, "Entry Form Association")
    meet = create(desk, site, "meets", club=club, name="District", date="2099-01-09", tables=4)
    for name in "Veterans", "Doubles":
        create(
            desk,
            site,
            "tournaments",
            meet=meet,
            name=name,
            preset="swiss",
            doubles=name == "Doubles",
        )
    desk.goto(f"{site.url}/meets/{meet}/desk/")
    desk.get_by_role("link", name="Entry form").click()
    desk.get_by_role("link", name="Set up the form").click()
    veterans = desk.get_by_role("group", name="Veterans")
    veterans.get_by_text("Limits by sex and age").click()
    veterans.get_by_label("Youngest age").fill("100")
    desk.get_by_role("group", name="Doubles").get_by_label("Fee").fill("300")
    desk.get_by_label("Show the notice and take entries").check()
    check(desk)
    press(desk, "Save")

    player = new_page(**PHONE)
    player.goto(f"{site.url}/meets/{meet}/")
    player.get_by_role("link", name="Notice and entry form").click()
    player.get_by_label("Player’s name").fill("Asha Rao")
    expect(player.get_by_label("Partner in Doubles")).to_be_hidden()
    for event in "Veterans", "Doubles":
        player.get_by_role("checkbox", name=event).check()
    player.get_by_label("Partner in Doubles").fill("Ben Kumar")
    player.get_by_label("Birth date").fill("2000-04-25")
    press(player, "Send the entry")
    player.get_by_label("Ask the organiser for an exception").check()
    check(player)
    press(player, "Send the entry")
    link = player.get_by_label("Private link").inner_text()
    expect(player).to_have_url(link)
    player.get_by_role("link", name="Change").click()
    player.get_by_role("link", name="Cancel").click()
    expect(player).to_have_url(link)
    press(player, "Forget it on this device")
    expect(player).to_have_url(f"{site.url}/enter/{meet}/")

    player.get_by_role("link", name="Enter a club’s players").click()
    rows = "Name,DOB,Veterans,Doubles\nBen Kumar,03/04/1960,x,Asha Rao"
    player.get_by_label("Paste or type the list").fill(rows)
    press(player, "Preview the list")
    player.get_by_label("3 April 1960").check()
    check(player)
    press(player, "Read the dates this way")
    press(player, "Send these entries")
    expect(player.get_by_text("born 3 Apr 1960")).to_be_visible()

    desk.reload()
    expect(desk.get_by_label("Accept Asha Rao & Ben Kumar in Doubles")).to_be_checked()
    check(desk)
    press(desk, "Check and accept")
    desk.get_by_label("Make an exception").check()
    check(desk)
    press(desk, "Accept these entries")
    expect(desk.get_by_text("Accepted 3 entries.")).to_be_visible()
    desk.get_by_role("link", name="Fees").click()
    desk.get_by_label("Asha Rao & Ben Kumar").check()
    check(desk)
    press(desk, "Save the ticks")
    expect(desk.get_by_role("row", name="All 300 300 0")).to_be_visible()

    player.goto(link)
    press(player, "Open my entry")
    expect(player.get_by_role("listitem").filter(has_text="Paid")).to_contain_text("Accepted")
    player.locator("summary", has_text="Withdraw").click()
    player.get_by_label("Veterans").check()
    check(player)
    press(player, "Withdraw from those ticked")
    expect(player.get_by_text("Withdrawn", exact=True)).to_be_visible()
    desk.get_by_role("link", name="Received").click()
    expect(desk.get_by_text("Declined or withdrawn: 1")).to_be_visible()
