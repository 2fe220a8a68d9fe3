"""Replay, review, drills and the editor, with real input and the site's own worker."""

import re
from urllib.parse import parse_qs, urlsplit
from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.board.gestures import Finger, drag, flick, to_client, wait_for
from tests.browser.checks import assert_accessible, assert_fits
from tests.games.seat import BREAK, NUDGE, POT_THE_SITTER, SITTER

#: A cold machine compiles the physics before the first strike.
PATIENT = 120_000
LIKELY = re.compile(r"[89][05]%")
#: Beyond the frame, and across a pocket.
FAR_CORNER = {"x": 380, "y": 380}
POST = """([url, body]) => fetch(url, {method: "POST", body: JSON.stringify(body), headers: {
  "Content-Type": "application/json",
  "X-CSRFToken": document.querySelector("[data-csrf]").dataset.csrf,
}}).then((response) => response.json())"""


def play(page, site, strikes, opening="/api/v1/games/", **choice):
    """Start a game as this page's visitor, and make its strikes."""
    page.context.set_default_timeout(PATIENT)
    page.goto(f"{site.url}/position/")
    slug = page.evaluate(POST, [opening, choice])["id"]
    scenes = []
    for seq, strike in enumerate(strikes, 1):
        move = {"id": str(uuid4()), "seq": seq, "strike": strike}
        scenes.append(page.evaluate(POST, [f"/api/v1/games/{slug}/moves/", move])["scene"])
    return slug, scenes


def coins_on(page):
    return page.locator("#board").evaluate("host => host.board.coins")


def striker_on(page):
    return page.locator("#board").evaluate("host => host.board.striker")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_from_a_finished_game_to_its_review_to_retrying_the_missed_shot(site, phone):
    coins = [{"kind": "white", "x": SITTER[0], "y": SITTER[1]}]
    slug, _ = play(phone, site, [NUDGE, NUDGE, POT_THE_SITTER], "/api/v1/drills/", coins=coins)
    phone.goto(f"{site.url}/play/?game={slug}")
    phone.get_by_role("link", name="Review").click()

    expect(phone.locator("#tally")).to_have_text("1 of 3 came off.", timeout=PATIENT)
    misses = phone.locator("#costliest li")
    expect(misses).to_have_text([re.compile("Strike [12].*Missed chance")] * 2)
    worst = int(misses.first.get_by_role("button").get_attribute("data-seq"))
    for seq in (worst, 3 - worst):
        expect(phone).to_have_url(f"{site.url}/replay/{slug}/?strike={seq}")
        button(phone, "Next miss").click()
    expect(phone).to_have_url(f"{site.url}/replay/{slug}/?strike={worst}")
    expect(phone.locator("#finding .numeral")).to_have_text(["under 5%", LIKELY])
    review = f"{site.url}/api/v1/replays/{slug}/reviews/0/"
    better = phone.request.get(f"{review}strikes/{worst}/").json()
    at = "x => document.querySelector('#board').board.striker?.x === x"
    phone.wait_for_function(at, arg=better["strike"]["x"])
    phone.get_by_role("radio", name="Played").check()
    phone.wait_for_function(at, arg=NUDGE["x"])
    assert_fits(phone)
    assert_accessible(phone)

    button(phone, "Try it from here").click()
    flick(phone, NUDGE, Finger(phone))
    phone.get_by_role("heading", name="Not this time").wait_for()
    assert_accessible(phone)
    with phone.expect_navigation():
        button(phone, "Try it again").click()
    wait_for(phone, "aiming")
    assert coins_on(phone) == coins
    button(phone, "Hint").click()
    expect(phone.locator("#prompt")).to_contain_text(LIKELY, timeout=PATIENT)
    button(phone, "Play it").click()
    phone.get_by_role("heading", name="That came off").wait_for()
    phone.get_by_role("link", name="Back to the replay").click()
    expect(phone.locator("#verdict")).to_have_text("Missed chance", timeout=PATIENT)


def test_a_replay_plays_freezes_steps_and_scrubs(site, desktop):
    slug, scenes = play(desktop, site, [BREAK, NUDGE, NUDGE], mode="practice")
    desktop.goto(f"{site.url}/replay/{slug}/?strike=2")
    title = desktop.locator("#title")
    expect(title).to_have_text("Strike 2 of 3", timeout=PATIENT)
    broken = [round(coin["x"], 1) for coin in scenes[0]["coins"]]
    assert [coin["x"] for coin in coins_on(desktop)] == broken

    desktop.keyboard.press("ArrowLeft")
    expect(title).to_have_text("Strike 1 of 3")
    button(desktop, "Play").click()
    wait_for(desktop, "playing")
    button(desktop, "Pause").click()
    frozen = striker_on(desktop)
    desktop.wait_for_timeout(200)
    assert frozen
    assert striker_on(desktop) == frozen

    button(desktop, "Speed 1×").click()
    button(desktop, "Speed 2×").click()
    button(desktop, "Next strike").click()
    expect(title).to_have_text("Strike 2 of 3")
    expect(desktop).to_have_url(re.compile(r"\?strike=2$"))
    button(desktop, "Play").click()
    expect(title).to_have_text("That is all so far")

    button(desktop, "Play").click()
    wait_for(desktop, "playing")
    desktop.get_by_role("slider", name="Strike").fill("1")
    desktop.wait_for_timeout(600)  # long enough for the stroke that was cut short to interfere
    expect(title).to_have_text("Strike 2 of 3")
    assert [coin["x"] for coin in coins_on(desktop)] == broken


def test_a_position_is_set_up_shared_and_asked_about(site, phone, desktop):
    phone.goto(f"{site.url}/play/")
    phone.get_by_role("button", name="Change the game").click()
    phone.get_by_role("radio", name="Practice").check()
    phone.get_by_role("link", name="Set up a position").click()
    button(phone, "Best shot").click()
    expect(phone.get_by_role("alert")).to_have_text("There is no coin to pocket.")

    phone.locator("#board").scroll_into_view_if_needed()
    finger, middle = Finger(phone), to_client(phone, {"x": 0, "y": 0})
    drag(finger, middle)
    drag(finger, middle, to_client(phone, {"x": 100, "y": 100}), to_client(phone, FAR_CORNER))
    phone.get_by_role("radio", name="Queen").check()
    drag(finger, to_client(phone, {"x": 0, "y": 0}))
    drag(finger, to_client(phone, {"x": -200, "y": 0}))
    expect(phone.get_by_role("alert")).to_contain_text("already on the board")
    phone.locator("#terms").get_by_role("radio", name="White").check()
    assert_fits(phone)
    assert_accessible(phone)
    link, coins = phone.get_by_label("Link to this position").input_value(), coins_on(phone)
    assert [coin["kind"] for coin in coins] == ["white", "queen"]
    assert parse_qs(urlsplit(link).query)["colour"] == ["white"]

    desktop.context.set_default_timeout(PATIENT)
    desktop.goto(link)
    button(desktop, "Best shot").click()
    desktop.get_by_text(re.compile(r"Its chance is .*\d%")).wait_for()
    assert coins_on(desktop) == coins
    assert striker_on(desktop)

    desktop.locator("#board").focus()
    for key in ("Space", "Delete", "Enter", "ArrowUp"):
        desktop.keyboard.press(key)
    expect(desktop.locator("#answer")).to_be_hidden()
    assert coins_on(desktop)[0] == coins[1]
    for _ in range(3):
        button(desktop, "Undo").click()
    button(desktop, "Practise from here").click()
    wait_for(desktop, "aiming")
    assert coins_on(desktop) == coins

    desktop.goto(f"{site.url}/position/?coins=w12_30b4")
    expect(desktop.get_by_role("alert")).to_contain_text("cut short or damaged")
