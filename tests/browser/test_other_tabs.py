"""Pages that are open while their visitor signs up or logs in in another tab."""

from playwright.sync_api import expect

from tests.browser.board.gestures import wait_for
from tests.browser.console import Console
from tests.browser.desk import Desk
from tests.browser.people import fill_sign_up, log_in, sign_up
from tests.browser.test_online import SMALL, by_side, lobby, press, says, strike
from tests.services.site import HALL


def log_in_beside(page, name):
    other = page.context.new_page()
    log_in(other, "/".join(page.url.split("/")[:3]), name)
    other.close()
    page.bring_to_front()


def test_a_console_a_game_and_a_form_go_on_through_a_sign_up_and_a_login(site, phone, new_page):
    umpire = Console.start(phone, site, "Board result")
    form, account = phone.context.new_page(), phone.context.new_page()
    lobby(site, form)
    account.goto(f"http://{HALL}:{site.port}/account/sign-up/")
    before = phone.context.cookies()
    fill_sign_up(account, "Tabitha")
    expect(account.get_by_role("heading", name="Tabitha", level=1)).to_be_visible()

    phone.bring_to_front()
    umpire.result("Asha", 4, ruling="7 points").saved().scores(7, 0)

    # This entry leaves with the cookies of before the sign-up, as if it had crossed with it.
    after = phone.context.cookies()
    phone.context.add_cookies(before)
    with phone.expect_response(lambda answer: "retry-after" in answer.headers):
        phone.locator("[data-undo]:visible").first.click()
    phone.context.add_cookies(after)
    umpire.saved().scores(0, 0)

    # Another browser's guest is taken into an account that has an identity already.
    guest, host = new_page(**SMALL), new_page(**SMALL)
    lobby(site, host)
    press(host, "Get a link and a code")
    host.wait_for_url("**/join/*/")
    guest.context.set_default_timeout(120_000)
    guest.goto(host.url)
    guest.get_by_role("button", name="Accept and play").dblclick()
    first, second = by_side(host, guest)
    log_in_beside(first, "Tabitha")
    strike(first)
    wait_for(second, "aiming")
    press(first, "Abort")
    press(first, "Abort")
    press(first, "Rematch")
    says(second, "#offer", "offers a rematch")
    first.goto("about:blank")
    says(second, "#offer", "The rematch is off")

    form.bring_to_front()
    press(form, "Get a link and a code")
    expect(form.locator(".invite-code")).to_be_visible()


def test_the_desk_and_its_check_in_go_on_through_a_login(site, desktop):
    sign_up(desktop, site, "Tabor")
    desktop.goto(f"{site.url}/tournaments/new/")
    desk = Desk.create(desktop, "Two Tabs", "Swiss")
    desk.enter(["Asha", "Ben", "Chitra", "Dev"]).tab("Entries")
    log_in_beside(desktop, "Tabor")
    for present in (3, 4):
        desktop.get_by_role("checkbox", name="Chitra").click()
        expect(desktop.get_by_text(f"{present} of 4 checked in")).to_be_visible()
    desk.tab("Desk")
    log_in_beside(desktop, "Tabor")
    desk.draw().says("2 results to come")
