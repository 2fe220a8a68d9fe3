"""The daily challenge with real input, over a hall's plain HTTP."""

import json
import re
import sqlite3
from contextlib import closing
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from simulator.physics import VERSION
from tests.browser.board.gestures import touch_flick, wait_for
from tests.browser.checks import assert_accessible, assert_fits
from tests.daily.visitor import DAY_ONE
from tests.games.seat import NUDGE, POT_THE_SITTER, SITTER
from tests.services import loopback
from tests.services.site import HALL

POST = """([url, move]) => fetch(url, {method: "POST", body: JSON.stringify(move), headers: {
  "Content-Type": "application/json", "X-CSRFToken": document.cookie.match(/csrftoken=(\\w+)/)[1],
}}).then((response) => response.status)"""


def sql(site, statement, *values):
    with closing(sqlite3.connect(site.data_dir / "carrom.sqlite3", timeout=20)) as db, db:
        return db.execute(statement, values).fetchall()


@pytest.fixture
def today(site):
    return loopback.get(f"{site.url}/api/v1/daily/").json()["date"]


def test_a_guest_plays_todays_board_once_and_shares_the_result(site, phone, today):
    [[proof]] = sql(site, "SELECT proof FROM daily_challenge WHERE date = ?", today)
    proof = json.loads(proof)
    phone.goto(f"http://{HALL}:{site.port}/daily/")
    expect(phone.locator("#countdown")).to_have_text(re.compile(r"^\d\d:\d\d:\d\d$"))
    phone.get_by_role("link", name="Play today’s board").click()
    touch_flick(phone, NUDGE)
    expect(phone.locator("#strikes")).to_have_text("1")
    expect(phone.locator("#hint")).to_be_hidden()

    moves = f"/api/v1/daily/attempts/{phone.locator('.play').get_attribute('data-game')}/moves/"
    for seq, played in enumerate(proof, 2):
        move = {"id": str(uuid4()), "seq": seq, "strike": played["strike"]}
        assert phone.evaluate(POST, [moves, move]) == 200
    phone.reload()
    phone.get_by_role("button", name="See your result").click()

    strikes = proof[-1]["table"]["strikes"] + 1
    expect(phone.get_by_role("heading", name=f"Cleared in {strikes} strikes")).to_be_visible()
    expect(phone.locator("#streak")).to_have_text("1")
    replay = phone.get_by_role("link", name="Replay").get_attribute("href")
    assert replay.split("/")[-2] in moves
    assert phone.evaluate("navigator.clipboard") is None
    phone.get_by_role("button", name="Copy to share").click()
    expect(phone.get_by_role("button", name="Copied")).to_be_visible()
    name = phone.get_by_label("Your name")
    name.press("ControlOrMeta+v")
    expect(name).to_have_value(re.compile(f"^Carrom daily {today}: {strikes} strikes"))
    name.fill("Mala")
    name.press("Enter")
    expect(phone.locator("tr.you")).to_contain_text("Guest Mala")
    assert_fits(phone)
    assert_accessible(phone)

    phone.clock.install()
    phone.reload()
    phone.clock.fast_forward("24:00:00")
    expect(phone.get_by_role("link", name="Go to the new board")).to_be_visible()


def test_a_past_board_is_watched_and_practised(site, new_page):
    desktop = new_page(viewport={"width": 800, "height": 500})
    coins = [{"kind": "queen", "x": SITTER[0], "y": SITTER[1]}]
    proof = [
        {"strike": NUDGE, "table": {"coins": coins, "strikes": 1}, "physics": VERSION},
        {"strike": POT_THE_SITTER, "table": {"coins": [], "strikes": 2}, "physics": VERSION},
    ]
    insert = "INSERT INTO daily_challenge (date, position, par, proof) VALUES (?, ?, 2, ?)"
    sql(site, insert, DAY_ONE, json.dumps(coins), json.dumps(proof))
    loopback.get(f"{site.url}/api/v1/daily/{DAY_ONE}/solution/").raise_for_status()
    desktop.goto(f"{site.url}/daily/archive/")
    desktop.get_by_role("link", name="1 Mar 2026").click()
    desktop.get_by_role("button", name="Watch the best").click()
    desktop.get_by_text("Computer: strike 2 of 2").wait_for()
    desktop.get_by_role("button", name="Watch the best").wait_for()
    assert desktop.locator("#board").evaluate("host => host.board.coins") == []
    assert_accessible(desktop)

    desktop.get_by_role("button", name="Practise this board").click()
    desktop.get_by_role("button", name="Hint").click()
    expect(desktop.locator("#best")).to_be_hidden()
    first = desktop.url
    desktop.get_by_role("button", name="Play it").click()
    desktop.get_by_role("button", name="Play again").click()
    expect(desktop).not_to_have_url(first)
    desktop.reload()
    wait_for(desktop, "aiming")
    assert desktop.locator("#board").evaluate("host => host.board.coins") == coins

    desktop.get_by_role("button", name="Change the game").click()
    desktop.get_by_role("button", name="New game", exact=True).click()
    expect(desktop.locator("#left")).to_have_text("19")
    expect(desktop).to_have_url(f"{site.url}/play/")
    desktop.goto(f"{site.url}/play/?game=nonesuch")
    expect(desktop.locator("#prompt")).to_contain_text("There is no such game.")
    expect(desktop).to_have_url(f"{site.url}/play/")
