import httpx
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.console import Console
from tests.services.site import HALL, Site


def logged(site, umpire):
    slug = umpire.match_url.split("/")[-2]
    events = httpx.get(f"{site.url}/api/v1/matches/{slug}/events/", trust_env=False).json()
    return [event["ruling"]["happened"] for event in events["results"]]


def cut_off(umpire):
    umpire.page.context.set_offline(True)
    expect(umpire.button("White in")).to_be_visible()


def test_a_double_tap_counts_once(site, phone):
    umpire = Console.start(phone, site)
    umpire.button("Own man in").dblclick()
    umpire.tap("Other stroke", "Add a white man")
    umpire.button("Confirm").dblclick()
    umpire.tap("Miss").says("Ben to play")
    assert logged(site, umpire) == ["Asha: one white man in."] * 2 + ["Asha: miss."]


def test_an_entry_whose_answer_is_lost_is_recorded_once(site, phone):
    umpire = Console.start(phone, site)

    def lose_the_answer(route):
        request = route.request
        url = request.url.replace(HALL, "127.0.0.1")
        headers = request.all_headers() | {"host": f"{HALL}:{site.port}"}
        assert httpx.post(
            url, content=request.post_data, headers=headers, trust_env=False
        ).is_success
        route.abort()

    phone.route("**/entries/", lose_the_answer, times=1)
    umpire.tap("Own man in")
    expect(umpire.waiting).to_have_text(["White in"])
    umpire.saved().men(8, 9)
    assert logged(site, umpire) == ["Asha: one white man in."]


def test_a_page_that_is_not_ours_is_no_receipt(site, phone):
    umpire = Console.start(phone, site)
    phone.route("**/entries/", lambda route: route.fulfill(body="Log in to the Wi-Fi"), times=1)
    umpire.tap("Own man in")
    expect(umpire.waiting).to_have_text(["White in"])
    umpire.saved().men(8, 9)


def test_unsaved_entries_outlive_the_tab_and_arrive_in_order(site, phone):
    umpire = Console.start(phone, site)
    context, url = phone.context, phone.url
    cut_off(umpire)
    umpire.tap("White in", "Miss", "White in", "Undo", "Black in")
    umpire.tap("Other stroke")
    expect(umpire.sheet.get_by_text("the ruling must wait")).to_be_visible()
    umpire.tap("Close").stroke("Queen", black=2)
    expect(umpire.waiting).to_have_text(
        ["Stroke: 2 black in, queen in", "Black in", "Miss", "White in"]
    )
    phone.close()

    context.set_offline(False)
    umpire = Console(context.new_page())
    umpire.page.goto(url)
    umpire.men(8, 6)
    assert logged(site, umpire) == [
        "Asha: one white man in.",
        "Asha: miss.",
        "Ben: one black man in.",
        "Ben: two black men and the queen in.",
    ]


def test_delivery_stops_at_a_refusal_and_keeps_the_rest_for_review(site, phone):
    umpire = Console.start(phone, site)
    cut_off(umpire)
    umpire.stroke(white=5).stroke(white=5).tap("Miss", "Black in")
    phone.context.set_offline(False)
    expect(phone.locator("#held")).to_contain_text("Only 4 white men are on the board.")
    phone.reload()
    umpire.tap("Black in")
    expect(umpire.held).to_have_text(["Stroke: 5 white in", "Miss", "Black in", "Black in"])
    umpire.men(4, 9)

    umpire.tap("Review")
    for entry in umpire.held.all():
        expect(entry).to_be_in_viewport(ratio=1)
    assert_accessible(phone)
    umpire.button("Discard").first.click()
    umpire.tap("Record what is listed now").saved().men(4, 7)
    assert len(logged(site, umpire)) == 4


def test_each_undo_offline_goes_one_further_back(site, phone):
    umpire = Console.start(phone, site).stroke(white=3).tap("Own man in").saved()
    cut_off(umpire)
    umpire.result("Asha", 9).tap("Miss", "Undo", "Undo")
    expect(umpire.waiting).to_have_count(0)
    umpire.tap("Undo")
    expect(umpire.waiting).to_have_text(["Undo"])
    phone.context.set_offline(False)
    umpire.saved().men(6, 9)
    umpire.scores(0, 0)


def test_undoing_an_entry_that_is_then_refused_takes_back_no_other(site, phone):
    umpire = Console.start(phone, site).stroke(white=3).tap("Own man in").saved()
    cut_off(umpire)
    umpire.stroke(white=9).tap("Miss", "Undo", "Undo", "Undo", "Miss")
    phone.context.set_offline(False)
    umpire.saved().men(6, 9)
    assert logged(site, umpire)[2:] == ["Undone: Asha: one white man in.", "Asha: miss."]


def test_undo_goes_back_through_held_entries_and_never_cancels_another_undo(site, phone):
    umpire = Console.start(phone, site).stroke(white=3).tap("Own man in").saved()
    cut_off(umpire)
    umpire.tap("Undo").stroke(white=9).tap("Miss")
    phone.context.set_offline(False)
    expect(umpire.held).to_have_count(2)
    umpire.tap("Undo", "Undo").saved().men(6, 9)

    umpire.tap("Own man in").men(5, 9)
    phone.route("**/entries/", lambda route: route.fulfill(status=403), times=1)
    umpire.tap("Undo", "Undo")
    expect(umpire.held).to_have_text(["Undo", "Undo"])
    umpire.record_the_held().men(9, 9)


def test_what_was_ruled_meanwhile_is_shown_until_the_next_entry(site, phone):
    umpire = Console.start(phone, site)
    cut_off(umpire)
    umpire.tap("White in").stroke("Striker").tap("Black in", "Miss")
    phone.context.set_offline(False)
    umpire.saved().says("Ben places one white man", "Asha to play")
    expect(phone.locator(".now-unseen li")).to_be_in_viewport(ratio=1)
    assert_accessible(phone)
    umpire.tap("Miss").says("Ben to play")
    expect(phone.locator(".now-unseen")).to_have_count(0)


def test_a_board_finished_offline_is_not_scored_again_by_its_result(site, phone):
    umpire = Console.start(phone, site).stroke("Queen", white=8).saved()
    cut_off(umpire)
    umpire.tap("White in").result("Asha", 9)
    phone.context.set_offline(False)
    expect(phone.locator("#held")).to_contain_text("already scored the board")
    umpire.scores(12, 0)
    umpire.record_the_held().scores(24, 0)


def test_an_entry_that_the_server_keeps_failing_on_is_put_to_the_umpire(site, browser):
    with browser.new_context(**PHONE) as context:  # Unwatched, since a 500 is the point.
        umpire = Console.start(context.new_page(), site)
        umpire.page.route("**/entries/", lambda route: route.fulfill(status=500), times=3)
        umpire.tap("Own man in")
        expect(umpire.page.locator("#held")).to_contain_text("keeps failing", timeout=20_000)
        umpire.record_the_held().men(8, 9)


def test_two_phones_follow_each_other_and_never_overwrite(site, phone, new_page):
    first = Console.start(phone, site)
    second = first.hand_to(new_page(**PHONE))
    assert second.page.evaluate("location.hash") == ""
    first.tap("Other stroke", "Add a white man")
    second.tap("Own man in").men(8, 9)
    first.men(8, 9)

    first.confirm()
    expect(phone.locator("#held")).to_contain_text("recorded first")
    assert logged(site, first) == ["Asha: one white man in."]
    first.record_the_held()
    second.men(7, 9)


def test_a_killed_server_resumes_where_it_was(phone):
    with Site(CARROM_ALLOWED_HOSTS=HALL) as site:
        umpire = Console.start(phone, site)
        umpire.result("Ben", 4).tap("Own man in").men(9, 8)
        site.kill()
        umpire.tap("White in", "Miss")
        expect(umpire.waiting).to_have_count(2)
        site.start()
        umpire.saved().men(9, 7)
        phone.reload()
        umpire.scores(0, 7)
        umpire.says("Asha to play")
