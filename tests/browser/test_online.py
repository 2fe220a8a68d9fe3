"""Two real browsers on a real server, over a hall's plain HTTP."""

import re
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.board.gestures import flick, touch_flick, wait_for
from tests.browser.checks import assert_accessible, assert_fits
from tests.games.seat import NUDGE
from tests.services.process import wait_until
from tests.services.site import HALL

GAME = re.compile(r"/online/\w{10}/$")
#: A cold machine compiles the physics before the first strike.
PATIENT = {"timeout": 120_000}
#: A window for a mouse. Without a graphics card, a board costs in proportion to its area.
SMALL = {"viewport": {"width": 640, "height": 400}}


def lobby(site, page):
    page.context.set_default_timeout(PATIENT["timeout"])
    page.goto(f"http://{HALL}:{site.port}/online/")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def says(page, selector, words):
    expect(page.locator(selector).first).to_contain_text(words, **PATIENT)


def by_side(*pages):
    for page in pages:
        page.wait_for_url(GAME)
        page.locator("[data-you]:visible").wait_for()
    assert len({page.url for page in pages}) == 1
    return sorted(pages, key=lambda page: page.locator('[data-side="1"] [data-you]').is_visible())


def strike(page):
    with page.expect_response("**/moves/"):
        (touch_flick if page.viewport_size["width"] < 400 else flick)(page, NUDGE)


def stored(site, page, sql):
    match = "(SELECT id FROM matches_match WHERE slug = ?)"
    with closing(sqlite3.connect(site.data_dir / "carrom.sqlite3", timeout=20)) as db, db:
        return db.execute(sql.format(match=match), [page.url.split("/")[-2]]).fetchall()


def leave_a_second_on_the_clock(site, page, side):
    sql = f'UPDATE online_seat SET "left" = 1000000 WHERE side = {side} AND duel_id = {{match}}'
    stored(site, page, sql)


def strikes_from_the_bottom(page):
    wait_for(page, "aiming")
    return page.locator(".board").evaluate(
        "({board}) => board.toClient(board.striker).y > board.toClient({x: 0, y: 0}).y"
    )


def test_quick_match_a_dropped_connection_a_loss_on_time_and_a_rematch(site, phone, new_page):
    desktop = new_page(**SMALL)
    for page, name in ((phone, "Asha"), (desktop, "Ben")):
        lobby(site, page)
        page.get_by_label("Your name").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator("#quick")).to_be_focused()
        if page is phone:
            assert_accessible(page)
            assert_fits(page)
        with page.expect_response("**/quick/"):
            press(page, "Find an opponent")
    asha, ben = by_side(phone, desktop)
    assert asha is phone
    expect(asha).to_have_title(re.compile("Your turn"))
    for page in (asha, ben):
        assert strikes_from_the_bottom(page)
        strike(page)

    # One strikes into a dead line and loses the page, while the other cannot hear. Both catch up.
    wait_for(asha, "aiming")
    for page in (asha, ben):
        page.context.set_offline(True)
    touch_flick(asha, NUDGE)
    says(asha, "#notice", "The connection is lost. Your move is kept")
    game = asha.url
    asha.goto("about:blank")
    asha.context.set_offline(False)
    with asha.expect_response("**/moves/"):
        asha.goto(game)
    ben.context.set_offline(False)
    wait_for(ben, "aiming")
    coins = [page.locator(".board").evaluate("host => host.board.coins") for page in (asha, ben)]
    assert coins[0] == coins[1]
    expect(ben.locator("#calls > div")).to_have_count(3)
    assert asha.evaluate("Object.keys(localStorage)") == ["carrom.play"]
    expect(ben.locator('[data-side="1"] [data-clock]')).to_have_class(re.compile("running"))

    leave_a_second_on_the_clock(site, ben, side=0)
    strike(ben)
    says(ben, "#result", "You win the match")
    says(ben, "#result", "Guest Asha ran out of time")
    says(asha, "#result", "You ran out of time")
    says(asha, "#result", "Your rating: 1338? (−162)")
    expect(ben.locator("[data-clock]").first).to_have_text("0:00")
    assert asha.locator(".board").get_attribute("data-state") == "idle"
    assert_accessible(asha)
    assert_fits(asha)

    for name in ("Replay", "Score card"):
        address = asha.get_by_role("link", name=name).get_attribute("href")
        assert "Guest Ben" in asha.request.get(site.url + address).text()

    press(asha, "Rematch")
    press(ben, "Decline")
    says(asha, "#offer", "The rematch is off")
    press(ben, "Rematch")
    says(asha, "#offer", "Guest Ben offers a rematch")
    assert asha.locator("#result").evaluate("card => card.scrollHeight <= card.clientHeight")
    press(asha, "Accept the rematch")
    for page in (asha, ben):
        page.wait_for_url(lambda url: url != game)
    assert by_side(asha, ben) == [ben, asha]
    expect(asha.locator("[data-rating]")).to_have_text(["1662?", "1338?"])
    press(asha, "Abort")
    press(asha, "Abort")
    says(ben, "#result", "Game aborted")
    expect(ben.locator("#result").get_by_role("link")).to_have_text(["New game"])


def test_by_code_with_a_watcher_a_second_tab_and_a_flag_that_falls_unseen(site, phone, new_page):
    desktop = new_page(**SMALL)
    lobby(site, phone)
    for choice in ("Casual", "One board", "3+2", "Unrated"):
        phone.get_by_role("radio", name=choice).check()
    press(phone, "Get a link and a code")
    code = phone.locator(".invite-code").inner_text()
    expect(phone.get_by_role("img", name="QR code")).to_be_visible()
    press(phone, "Copy the link")
    expect(phone.get_by_role("button", name="Copied")).to_be_visible()
    assert_accessible(phone)
    assert_fits(phone)

    lobby(site, desktop)
    desktop.get_by_label("six-character code").fill(code.lower())
    desktop.keyboard.press("Enter")
    says(desktop, "main", "Casual · 1 board · 3+2 · Unrated")
    press(desktop, "Accept and play")
    first, second = by_side(phone, desktop)
    watcher = new_page(**SMALL)
    watcher.goto(first.url)
    says(watcher, "#prompt", "is playing")
    expect(watcher.locator("#slider")).to_be_hidden()
    expect(watcher.locator("#watching")).to_be_visible()
    expect(first.locator("#watching")).to_be_hidden()

    other_tab = first.context.new_page()
    other_tab.goto(first.url)
    strike(other_tab)
    for page in (first, watcher):
        expect(page.locator("#calls > div")).to_have_count(1, **PATIENT)
    wait_for(first, "idle")
    expect(watcher.locator("[data-clock]")).to_have_text(["3:02", "3:00"])

    leave_a_second_on_the_clock(site, first, side=0)
    for page in (first, other_tab, watcher):
        page.close()
    strike(second)
    second.close()
    winner = "SELECT winner FROM matches_match WHERE id = {match}"
    wait_until(lambda: stored(site, second, winner) == [(1,)])
