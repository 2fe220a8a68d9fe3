"""A tournament as the hall sees it: on phones, on the projector and on paper."""

import io
import re
import subprocess
from collections import defaultdict

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.conftest import PHONE
from tests.services.site import ROOT

EVENTS = """
from django.test import Client
from scoring.tournaments.hall import tables
from tests.tournaments.cast import *
club = club_with_organiser("Spectators")
swiss = Event(0, plan("swiss"), plan("knockout"), club=club, tables=7)
swiss.add("Józef Łuk", "அருண் குமார்", "محمد علي", *(f"Player {n}" for n in range(4, 41)))
swiss.publish()
tables.start_clock(swiss.tournament, BY, 30)
cup = Event(64, plan("knockout"), club=club)
cup.publish()
client = Client()
client.force_login(club[1])
print(swiss.tournament.slug, cup.tournament.slug, client.session.session_key)
"""
BLANK_THE_CLOCK = """async () => {
  const { morph, parse } = await import("/static/site/morph.js");
  await morph([parse(await (await fetch(location.href)).text()).getElementById("live")]);
  return document.querySelector("[role=timer]").textContent;
}"""


@pytest.fixture(scope="module")
def events(site):
    command = site.command("shell", "--no-imports", "-c", f"exec({EVENTS!r}, {{}})")
    said = subprocess.run(command, env=site.env, cwd=ROOT, check=True, stdout=subprocess.PIPE)
    swiss, cup, session = said.stdout.decode().split()
    return f"{site.url}/tournaments/{swiss}/", f"{site.url}/tournaments/{cup}/", session


@pytest.fixture
def desk(desktop, site, events):
    desktop.context.add_cookies([{"name": "carrom_session", "value": events[2], "url": site.url}])
    return desktop


def test_a_player_finds_their_table_in_any_script_and_is_remembered(phone, events):
    phone.goto(events[0])
    found = phone.locator(".found > :visible")
    for typed, table in [("jozef luk", 1), ("محمد", 2), ("player 4", 2), ("அருண்", 1)]:
        phone.get_by_label("Find my table").fill(typed)
        expect(found).to_have_text([re.compile(f"^Table {table}")])
    phone.reload()
    expect(found).to_contain_text(["Round 1, against Józef Łuk."])
    assert_fits(phone)
    assert_accessible(phone)

    found.click()
    expect(phone.get_by_role("heading", name="Why rank 1")).to_be_visible()
    assert_fits(phone)
    assert_accessible(phone)
    phone.get_by_role("link", name="Standings").click()
    expect(phone.locator(".mine")).to_have_text("அருண் குமார்")
    assert_fits(phone)


def test_the_clock_ignores_the_device_s_own_time(new_page, events):
    phone = new_page(**PHONE)
    phone.clock.install(time="2001-02-03T04:05:06")
    phone.goto(events[0] + "entries/")
    expect(phone.get_by_role("timer")).to_have_text(re.compile(r"^(30|2\d):\d\d$"))

    # With the server out of reach it counts on by itself, to the warning and the end.
    phone.route("**/now/", lambda route: route.abort())
    phone.clock.fast_forward("25:01")
    expect(phone.get_by_text("Last 5 minutes")).to_be_visible()
    phone.clock.fast_forward("05:00")
    expect(phone.get_by_text("Time is up")).to_be_visible()

    # A live update blanks the face, which is filled again with no tick of the clock.
    assert phone.evaluate(BLANK_THE_CLOCK) == "0:00"

    phone.unroute("**/now/")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.get_by_role("timer")).to_have_text(re.compile(r"^(30|2\d):\d\d$"))


def test_the_projector_cycles_through_screens_that_fit_and_leaves_nobody_out(desktop, events):
    desktop.set_viewport_size({"width": 1024, "height": 768})
    desktop.clock.install()
    desktop.goto(events[0] + "projector/")
    desktop.evaluate("document.fonts.ready")
    assert_accessible(desktop)
    names = defaultdict(list)
    for _ in range(int(desktop.locator("#count").inner_text().split("/")[1])):
        last = desktop.locator("#screen > :first-child").bounding_box()
        assert last["y"] + last["height"] <= 768
        title = desktop.locator("#title").inner_text()
        names[title] += desktop.locator("#screen :is(td > bdi, .entrant)").all_inner_texts()
        desktop.clock.fast_forward(12_000)
    shown = {title: len(set(listed)) for title, listed in names.items()}
    assert shown == {"On now": 14, "Next": 24, "By name": 38, "Standings": 40}


def test_sheets_come_out_on_a4_and_cards_and_codes_are_not_split(desk, events):
    def printed(link, event=0):
        desk.goto(events[event] + "print/")
        desk.get_by_role("link", name=link).click()
        desk.wait_for_load_state()
        pages = PdfReader(io.BytesIO(desk.pdf(prefer_css_page_size=True))).pages
        assert round(pages[0].mediabox.width) == 595
        return [page.extract_text() for page in pages]

    by_table, by_name, *_rest = printed("Pairings")
    assert ("by table" in by_table, "by name" in by_name) == (True, True)
    assert [page.count("Signed for A") for page in printed("Score cards")] == [2] * 10
    bracket = printed("Bracket", event=1)
    assert [len(set(re.findall(r"P\d+", page))) for page in bracket[:2]] == [32, 32]
    assert "Winner of 62" in bracket[-1]
    assert_accessible(desk)
    codes = printed("Table codes")
    assert [page.count("Scan to umpire") for page in codes] == [6, 1]
    assert "No phone can open these codes" in codes[0]
    assert_accessible(desk)


def test_a_bracket_of_64_folds_on_a_phone_and_a_result_arrives_without_moving_it(
    phone, desk, events
):
    phone.goto(events[1] + "bracket/")
    assert_fits(phone)
    assert_accessible(phone)
    tall = phone.locator(".tree").bounding_box()["height"]
    phone.get_by_role("button", name="Round 2").click()
    assert phone.locator(".tree").bounding_box()["height"] < 0.6 * tall
    expect(phone.locator(".box:visible").first).to_contain_text("Winner of 1")

    desk.goto(events[1] + "print/")
    api = events[1].replace("/tournaments/", "/api/v1/tournaments/")
    first = desk.request.get(api + "fixtures/").json()["results"][0]["id"]
    token = next(c["value"] for c in desk.context.cookies() if c["name"] == "csrftoken")
    scores = {"scores": [{"fixture": first, "games": [[3, 25]]}]}
    assert desk.request.post(api + "results/", data=scores, headers={"X-CSRFToken": token}).ok

    expect(phone.locator(".box:visible").first).to_contain_text("P64")
    expect(phone.get_by_role("button", name="Round 2")).to_be_focused()
