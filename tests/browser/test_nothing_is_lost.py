import json
from uuid import uuid4

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.console import Console
from tests.services import loopback
from tests.services.site import HALL, Site


def test_a_double_tap_on_a_key_counts_twice_and_says_so_and_one_on_a_sheet_counts_once(site, phone):
    umpire = Console.start(phone, site)
    umpire.button("Own man in").dblclick()
    umpire.warns("That was two taps").men(7, 9)
    umpire.tap("Other stroke", "Add a black man")
    umpire.button("Confirm").dblclick()
    umpire.tap("Entries", "Close").saved()
    assert umpire.logged(site) == ["Asha: one white man in."] * 2 + ["Asha: one black man in."]


def test_a_touch_that_slides_on_its_key_counts_once(site, phone):
    umpire = Console.start(phone, site)
    key, devtools = umpire.button("Two own").bounding_box(), phone.context.new_cdp_session(phone)
    for kind, along in (("touchStart", [10]), ("touchMove", [60]), ("touchEnd", [])):
        points = [{"x": key["x"] + x, "y": key["y"] + 20} for x in along]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    umpire.men(7, 9).button("Own man in").tap()
    assert len(umpire.saved().men(6, 9).logged(site)) == 2


def test_a_lost_answer_and_a_page_that_is_not_ours_are_no_receipts(site, phone):
    umpire = Console.start(phone, site)

    def lose_the_answer(route):
        request = route.request
        url = request.url.replace(HALL, "127.0.0.1")
        headers = request.all_headers() | {"host": f"{HALL}:{site.port}"}
        sent = loopback.post(url, content=request.post_data, headers=headers)
        assert sent.is_success
        route.abort()

    phone.route("**/log/", lose_the_answer, times=1)
    umpire.tap("Own man in", "Two own").saved()
    phone.route("**/log/", lambda route: route.fulfill(body="Log in to the Wi-Fi"), times=1)
    umpire.tap("Miss").saved().men(6, 9)
    assert umpire.logged(site) == [
        "Asha: one white man in.",
        "Asha: two white men in.",
        "Asha: miss.",
    ]


def test_unsaved_entries_outlive_the_tab_and_are_sent_from_the_home_page(site, phone):
    umpire = Console.start(phone, site).offline()
    context, console = phone.context, phone.url
    umpire.tap("Own man in", "Miss", "Opponent’s", "Undo", "Queen + own").unsaved(5).men(8, 8)
    phone.close()

    context.set_offline(False)
    page = context.new_page()
    with page.expect_response("**/log/"):
        page.goto(f"http://{HALL}:{site.port}/")
    expect(page.locator("#kept")).to_be_hidden()
    page.goto(console)
    assert Console(page).men(8, 8).logged(site)[3:] == [
        "Undone: Ben: one white man in.",
        "Ben: one black man and the queen in.",
    ]


def test_an_outbox_of_the_first_release_is_sent_and_its_refusals_are_reviewed(site, phone):
    umpire = Console.start(phone, site)
    taps = [
        ("type=stroke&white=8&queen=true", "Stroke: 8 white in, queen in"),
        ("type=stroke", "Miss"),
        ("type=undo", "Undo"),
        ("type=stroke&white=1", "White in"),
        ("type=board&winner=0&men=9&queen=0&award=", "Board: won by Asha"),
        ("type=stroke&white=2", "Stroke: 2 white in"),
    ]
    waiting = [
        {"id": str(uuid4()), "seq": seq, "since": 0, "fields": fields, "says": says}
        | {"endsBoard": "board" in fields, "tried": seq == 1}
        for seq, (fields, says) in enumerate(taps, 1)
    ]
    phone.evaluate(
        "([key, outbox]) => { localStorage.clear(); localStorage.setItem(key, outbox); }",
        [
            f"carrom.outbox.{umpire.slug}",
            json.dumps({"waiting": waiting, "held": [], "refusal": ""}),
        ],
    )
    phone.reload()
    expect(umpire.tap("Review").held).to_have_text(["Board: won by Asha", "Stroke: 2 white in"])
    expect(umpire.sheet).to_contain_text("already scored the board")
    umpire.sheet.get_by_label("Board: won by Asha").uncheck()
    umpire.choices(record="Asha 12, Ben 0. Asha 9 left, Ben 7 left.", discard="Asha 12, Ben 0.")
    umpire.resolve("record").saved().scores(12, 0).men(9, 7)
    assert len(umpire.logged(site)) == 5
    assert phone.evaluate(f"localStorage['carrom.outbox.{umpire.slug}']") is None


def test_a_phone_with_no_room_says_that_it_has_not_kept_a_tap(site, phone):
    umpire = Console.start(phone, site)
    phone.evaluate(
        """() => {
          for (let size = 2 ** 22, count = 0; size >= 1; ) {
            try { localStorage[count++] = "x".repeat(size); } catch { size >>= 1; }
          }
        }"""
    )
    umpire.tap("Own man in").warns("no room to keep the entry").men(9, 9)


def test_an_entry_that_the_server_keeps_failing_on_is_put_to_the_umpire(site, browser):
    with browser.new_context(**PHONE) as context:  # Unwatched, since a 500 is the point.
        umpire = Console.start(context.new_page(), site)
        umpire.page.route("**/log/", lambda route: route.fulfill(status=500))
        umpire.tap("Own man in").tap("Menu").sheet.get_by_role("button", name="Strokes").click()
        expect(umpire.button("Set it aside")).to_be_visible()
        umpire.tap("Two own").men(6, 9).tap("Set it aside", "Review")
        umpire.page.unroute("**/log/")
        umpire.sheet.get_by_label("one white man in").uncheck()
        umpire.resolve("record").saved().men(7, 9)


def test_a_killed_server_resumes_where_it_was(phone):
    with Site(CARROM_ALLOWED_HOSTS=HALL) as site:
        umpire = Console.start(phone, site)
        umpire.result("Ben", 4).tap("Own man in").saved()
        site.kill()
        umpire.tap("Own man in", "Miss").unsaved(2).men(9, 7)
        site.start()
        umpire.saved()
        phone.reload()
        umpire.scores(0, 7).men(9, 7).says("Asha to play")
