import base64
from io import BytesIO
from uuid import uuid4

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.conftest import DESKTOP, PHONE
from tests.matches.pages.samples import (
    FINAL,
    IN_PLAY,
    MARATHON,
    MISS,
    SINGLES,
    Sample,
    board,
    twenty_boards,
)
from tests.services import loopback

A4_POINTS = (595, 842)
STROKES = IN_PLAY.entries[3:]
TANGLE = {"type": "stroke", "white": 1, "queen": True, "striker": True, "jumped": ["black"]}


def two_games(boards, **signature):
    """The marathon's long texts around fewer boards, which are set in larger type."""
    game = [*twenty_boards(0)[: boards - 2], *[board(0, 9, queen=0)] * 2]
    return Sample(MARATHON.setup, [*game, *game, MARATHON.entries[-1] | signature])


SAMPLES = {
    "final": FINAL,
    "in play": IN_PLAY,
    "marathon": MARATHON,
    "crowded": Sample(MARATHON.setup, [*MARATHON.entries[:59], *STROKES]),
    "wordy": Sample(MARATHON.setup, [*MARATHON.entries[:59], *STROKES[:1], TANGLE]),
    "unplayed": Sample(SINGLES, []),
    "eight boards": two_games(8),
    "ten boards": two_games(10, remarks=""),
    "fourteen boards": two_games(14, remarks=""),
    "five games": Sample(
        MARATHON.setup | {"options": {"games": 5, "boards": None}},
        [*MARATHON.entries[:60], *MARATHON.entries[20:60], *MARATHON.entries[60:]],
    ),
}


class Umpired:
    """A match on the running site, written to through the API."""

    def __init__(self, api, sample):
        self.api = api
        self.match = self.post("", sample.setup)
        self.url, self.seq = str(api.base_url.join(self.match["url"])), 0
        for entry in sample.entries:
            self.enter(entry)

    def post(self, path, body, **headers):
        response = self.api.post(path, json=body, headers=headers)
        assert response.status_code == 201, response.text
        return response.json()

    def enter(self, entry):
        self.seq += 1
        event = {"id": str(uuid4()), "seq": self.seq, **entry}
        self.post(f"{self.match['id']}/events/", event, Authorization=f"Bearer {self.match['key']}")


@pytest.fixture(scope="module")
def api(site):
    with loopback.client(base_url=f"{site.url}/api/v1/matches/") as client:
        yield client


@pytest.fixture(scope="module")
def urls(api):
    return {name: Umpired(api, sample).url for name, sample in SAMPLES.items()}


@pytest.mark.parametrize(("device", "theme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_every_page_is_accessible_and_fits(new_page, site, urls, device, theme):
    page = new_page(**device, color_scheme=theme)
    pages = [f"{site.url}/", f"{site.url}/matches/", urls["final"], urls["final"] + "card/"]
    for url in [*pages, urls["in play"] + "live/", urls["in play"] + "overlay/"]:
        page.goto(url)
        assert_accessible(page)
        assert_fits(page)


def test_the_longest_names_fit_a_phone(phone, urls):
    for path in ["", "card/", "live/", "overlay/"]:
        phone.goto(urls["crowded"] + path)
        assert_fits(phone)


def test_a_visitor_finds_a_match_and_opens_a_boards_rulings(phone, site, urls):
    phone.goto(site.url)
    phone.get_by_role("link", name="Look up a match").click()
    phone.get_by_label("Player or event").fill("bina club doubles")
    phone.keyboard.press("Enter")
    expect(phone.locator(".lines li")).to_have_count(1)
    phone.get_by_role("link", name="Asha & Anil").click()
    phone.locator("#game-3").get_by_text("Board 2").click()
    expect(phone.locator("#game-3 .undone")).to_contain_text("Undone by no. 9")
    expect(phone.locator("h1")).to_have_count(1)
    assert_accessible(phone)


def test_a_matchs_page_follows_play_and_keeps_open_what_was_opened(phone, api):
    match = Umpired(api, Sample(SINGLES, [board(0, 3, queen=1), MISS]))
    phone.goto(match.url)
    phone.get_by_text("Board 2").click()
    entries = phone.locator("#board-1-2 .entries li")
    expect(entries).to_have_count(1)
    match.enter(board(1, 5, queen=1))
    expect(phone.locator("#standing td")).to_have_text(["3", "8"])
    expect(entries.last).to_contain_text("Board to Ben: 8 points")
    expect(entries.last).to_be_visible()
    phone.context.set_offline(True)
    expect(phone.get_by_text("Connection lost")).to_be_visible()


@pytest.mark.parametrize("path", ["live/", "overlay/"])
def test_the_score_follows_play_and_says_when_it_cannot(desktop, api, path):
    match = Umpired(api, Sample(SINGLES, []))
    desktop.goto(match.url + path)
    points, lost = desktop.locator(".score-points b"), desktop.get_by_text("Connection lost")
    match.enter(board(1, 5, queen=1))
    expect(points).to_have_text(["0", "8"])
    expect(desktop.get_by_role("status")).to_contain_text("Board to Ben")
    expect(lost).to_be_hidden()

    desktop.context.set_offline(True)
    expect(lost).to_be_visible()
    match.enter(MISS)
    desktop.context.set_offline(False)
    expect(desktop.locator(".to-play h2")).to_have_text("Asha")
    expect(lost).to_be_hidden()


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
@pytest.mark.parametrize("name", ["in play", "crowded", "wordy", "five games"])
def test_the_scoreboard_fills_a_projector_and_cuts_off_no_name(new_page, urls, name, size):
    page = new_page(viewport={"width": size[0], "height": size[1]})
    page.goto(urls[name] + "live/")
    extent = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert tuple(page.evaluate(extent)) == size
    spills = "(box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth"
    for box in page.locator("main, .score-who").all():
        assert not box.evaluate(spills)
    assert not page.locator(".score-call").evaluate(
        "(box) => box.scrollHeight > box.clientHeight + 4"
    )
    for side in page.locator(".score-side").all():
        assert side.locator(".score-who").bounding_box()["height"] <= side.bounding_box()["height"]


def test_a_long_title_gives_way_to_the_round(desktop, api):
    setup = SINGLES | {"title": MARATHON.setup["title"], "round": "Quarter-final"}
    desktop.goto(Umpired(api, Sample(setup, [])).url + "live/")
    round_ = desktop.get_by_text("Quarter-final")
    expect(round_).to_be_in_viewport(ratio=1)
    assert round_.evaluate("(box) => box.scrollWidth <= box.clientWidth")


def test_a_pair_with_a_right_to_left_name_reads_in_order(desktop, api):
    match = Umpired(api, Sample({"sides": [["محمد", "علي"], ["Ben", "Bina"]]}, [board(0, 5, 0)]))
    desktop.goto(match.url + "live/")
    lefts = """(call) => ["محمد", "علي", "8 points"].map((words) => {
      const text = call.lastChild, range = new Range(), at = text.data.indexOf(words);
      range.setStart(text, at);
      range.setEnd(text, at + 1);
      return range.getBoundingClientRect();
    }).map(({ x, y }) => [Math.round(y / 20), x])"""
    places = desktop.locator(".score-call").evaluate(lefts)
    assert places == sorted(places)


def test_the_scoreboard_goes_full_screen(desktop, urls):
    desktop.goto(urls["in play"] + "live/")
    desktop.get_by_role("button", name="Full screen").click()
    expect(desktop.locator(":root:fullscreen")).to_have_count(1)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_overlay_lets_the_video_through(new_page, urls, theme):
    page = new_page(**DESKTOP, color_scheme=theme)
    page.goto(urls["in play"] + "overlay/")
    alphas = """async (png) => {
      const bytes = Uint8Array.from(atob(png), (character) => character.charCodeAt(0));
      const image = await createImageBitmap(new Blob([bytes]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
      canvas.drawImage(image, 0, 0);
      return [[700, 300], [200, 850]].map(([x, y]) => canvas.getImageData(x, y, 1, 1).data[3]);
    }"""
    png = base64.b64encode(page.screenshot(omit_background=True)).decode()
    assert page.evaluate(alphas, png) == [0, 255]


@pytest.mark.parametrize("name", SAMPLES)
def test_the_card_prints_on_one_a4_page(desktop, urls, name):
    desktop.goto(urls[name] + "card/")
    (sheet,) = PdfReader(BytesIO(desktop.pdf(prefer_css_page_size=True))).pages
    assert (sheet.mediabox.width, sheet.mediabox.height) == pytest.approx(A4_POINTS, abs=1)
    assert urls[name] in "".join(sheet.extract_text().split())


def test_tamil_is_not_printed_as_boxes_from_the_grantha_font(desktop, urls):
    desktop.goto(urls["marathon"] + "card/")
    (sheet,) = PdfReader(BytesIO(desktop.pdf())).pages
    fonts = [
        font.get_object().get("/BaseFont", "") for font in sheet["/Resources"]["/Font"].values()
    ]
    assert "Grantha" not in " ".join(fonts)


def test_the_card_prints_black_on_white_from_the_dark_theme(new_page, urls):
    page = new_page(**DESKTOP, color_scheme="dark")
    page.goto(urls["marathon"] + "card/")
    page.emulate_media(media="print")
    expect(page.locator(".remarks dd")).to_contain_text("Last word.")
    expect(page.locator(".remarks dd")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator(".score-card")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("html")).to_have_css("color-scheme", "light")
    expect(page.get_by_role("button", name="Print")).to_be_hidden()
