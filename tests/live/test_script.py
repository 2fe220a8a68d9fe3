"""live.js in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.live.listeners import enter, figures
from tests.services.process import wait_until
from tests.services.sample import sample_site

LISTEN = """async ([url, since]) => {
    const { listen } = await import("/static/site/live.js");
    const shown = document.body.dataset;
    shown.frames = shown.statuses = "";
    listen(url, {
        since: since ?? undefined,
        onFrame(data, seq) { shown.frames += seq; shown.data = data; },
        onStatus(live) { shown.statuses += live ? "+" : "-"; },
    });
}"""
SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def hall():
    with sample_site() as site:
        yield site


@pytest.fixture
def page(browser, hall):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{hall.url}/sample/blank")
        yield page
    wait_until(lambda: figures(hall)["streams"] == 0)


def listen(page, room, since=None):
    page.evaluate(LISTEN, [f"/sample/{room}/stream/", since])


def shows(page, **values):
    for name, value in values.items():
        expect(page.locator("body")).to_have_attribute(f"data-{name}", value, timeout=30_000)


def test_a_page_gets_what_it_does_not_have_yet(page, hall):
    listen(page, "plain", since=0)
    shows(page, statuses="+", frames="")
    enter(hall, "plain")
    shows(page, frames="1", data="1 in plain\nen")


def test_a_hidden_tab_lets_go_of_its_stream_and_resumes_where_it_was(page, hall):
    listen(page, "tab")
    shows(page, frames="0")
    page.evaluate(SET_HIDDEN, True)
    wait_until(lambda: figures(hall)["streams"] == 0)
    enter(hall, "tab", times=3)
    with page.expect_request("**/stream/?*since=0"):
        page.evaluate(SET_HIDDEN, False)
    shows(page, frames="03", statuses="+")


def test_a_page_keeps_one_stream(page, hall):
    listen(page, "before")
    shows(page, data="0 in before\nen")
    listen(page, "after")
    shows(page, data="0 in after\nen")
    wait_until(lambda: figures(hall)["streams"] == 1)


def test_a_page_comes_back_after_the_server_is_killed(page, hall):
    listen(page, "crash")
    shows(page, frames="0")
    hall.kill()
    shows(page, statuses="+-")
    hall.start()
    enter(hall, "crash")
    shows(page, statuses="+-+", frames="01")


def test_a_page_tries_again_after_a_refusal(page):
    page.route("**/stream/*", lambda route: route.fulfill(status=503), times=1)
    listen(page, "busy")
    shows(page, statuses="-+", frames="0")


def test_a_link_that_falls_silent_is_replaced(page):
    page.clock.install()
    listen(page, "silent")
    shows(page, statuses="+")
    page.clock.fast_forward(40_000)
    shows(page, statuses="+-+", frames="0")


def test_eight_windows_in_sight_all_keep_up_and_leave_connections_free(page, hall):
    pages = [page, *(page.context.new_page() for _ in range(7))]
    for number, window in enumerate(pages):
        window.goto(f"{hall.url}/sample/blank")
        listen(window, f"screen{number}")
        shows(window, frames="0")
    wait_until(lambda: figures(hall)["streams"] == 4)
    for number in range(8):
        enter(hall, f"screen{number}", times=number + 1)
    for number, window in enumerate(pages):
        shows(window, frames=f"0{number + 1}", data=f"{number + 1} in screen{number}\nen")
    with pages[4].expect_request("**/stream/?*since=5"):  # The next in line takes its stream.
        page.close()
    for window in pages[1:]:
        shows(window, statuses="+")
