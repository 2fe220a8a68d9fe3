"""Mistakes, second phones and the desk, as the umpire meets them."""

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.console import Console
from tests.services.site import ROOT


def test_an_earlier_stroke_is_changed_or_removed_and_the_later_ones_stay(site, phone):
    umpire = Console.start(phone, site).tap("Own man in", "Miss", "Two own").saved().offline()
    umpire.tap("Miss", "Own man in").men(7, 7).tap("Entries")
    rows = umpire.sheet.locator(".entries button")
    expect(rows.locator(".entry-number")).to_have_text(["5", "4", "3", "2", "1"])
    times = rows.locator("time").all_text_contents()

    umpire.tap("Close").entry("Ben: two black men").tap("Add a black man")
    assert_accessible(phone)
    umpire.confirm("Asha 7 left, Ben 6 left. Asha to play.").men(7, 6).tap("Entries")
    expect(rows.locator("time")).to_have_text(times)

    # Asha's miss was a slip of the thumb, so the three men were hers.
    umpire.tap("Close").entry("Asha: miss").choose("What is to be done?", "Remove it")
    expect(umpire.ruling).to_contain_text("Asha 7 left, Ben 6 left. Asha to play.")
    umpire.sheet.get_by_label("Later strokes change colour").check()
    umpire.confirm("Asha 5 left, Ben 8 left. Ben to play.").offline(False).saved()
    phone.reload()
    umpire.men(5, 8).says("Ben plays on")


def test_a_change_that_a_later_stroke_cannot_follow_is_refused_by_name(site, phone):
    umpire = Console.start(phone, site).tap("Two own", "Own man in", "Queen + own")
    umpire.entry("one white man in").sheet.get_by_role("checkbox", name="Queen", exact=True).check()
    expect(umpire.ruling).to_have_text(
        "“Asha: one white man and the queen in.” would no longer fit. "
        "The queen is already in a pocket."
    )
    expect(umpire.button("Confirm")).to_be_disabled()


def test_undo_goes_back_to_any_entry_and_redo_comes_forward_until_play_goes_on(site, phone):
    umpire = Console.start(phone, site).result("Asha", 3).result("Ben", 2).tap("Two own", "Miss")
    umpire.entry("Won by Ben").confirm("Undone: 3 entries").scores(6, 0).saved()
    phone.reload()
    umpire.offline().tap("Redo", "Redo").scores(6, 5).men(7, 9).says("Asha plays on")
    umpire.tap("Undo", "Own man in", "Redo").warns("nothing to redo").men(8, 9)


def test_a_phone_that_returns_is_shown_both_records_and_where_each_choice_leads(
    site, phone, new_page
):
    first = Console.start(phone, site)
    second = first.hand_to(new_page(**PHONE))
    assert second.page.evaluate("location.hash") == ""
    first.offline().tap("Own man in", "Two own", "Miss").unsaved(3)
    second.stroke(black=1).stroke(black=2).saved()
    first.offline(False)
    expect(first.held).to_have_count(3)
    expect(first.sheet.locator("[data-theirs] .entry-text")).to_have_text(
        ["Asha: one black man in.", "Ben: two black men in."]
    )
    first.choices(
        mine_first="Asha 6 left, Ben 6 left. Ben to play.",
        theirs_first="Asha 6 left, Ben 6 left. Ben to play.",
        mine="Asha 6 left, Ben 9 left. Ben to play.",
        theirs="Asha 9 left, Ben 6 left. Ben to play.",
    )
    assert_accessible(phone)
    first.tap("Close", "Miss").warns("First choose which entries stand.")
    first.tap("Review").resolve("mine_first").saved()
    expect(phone.locator("#held")).to_be_hidden()
    second.men(6, 6).says("Ben: two black men in.")


def test_a_held_undo_names_its_target_and_takes_back_no_other(site, phone, new_page):
    first = Console.start(phone, site).tap("Two own", "Own man in").saved()
    second = first.hand_to(new_page(**PHONE))
    first.offline().tap("Undo")
    second.tap("One of each").saved()
    expect(first.offline(False).held).to_have_text(["Undo: Asha: one white man in."])
    first.resolve("mine_first").saved()
    second.men(6, 8).says("Asha: one white man and one black man in.")


def test_an_open_sheet_tells_of_what_another_phone_records(site, phone, new_page):
    first = Console.start(phone, site)
    second = first.hand_to(new_page(**PHONE))
    first.tap("Other stroke", "Add a white man")
    second.tap("Miss")
    first.confirm("Recorded meanwhile: Asha: miss.")
    second.men(8, 9).says("Ben: one white man in.")

    # A corrected name is no conflict.
    second.offline().tap("Two own")
    phone.goto(f"{first.match_url}set-up/")
    phone.get_by_label("Opponent", exact=True).first.fill("Benno")
    first.tap("Save").saved()
    second.offline(False).tap("Miss").says("Benno to play").saved()
    first.men(6, 9)


def test_a_phone_that_is_shut_out_says_so_at_once_and_sends_the_rest_when_let_back_in(
    site, phone, new_page
):
    first = Console.start(phone, site)
    second = first.hand_to(new_page(**PHONE))
    first.menu("Umpire link")
    first.tap("Replace it, and shut out other phones")
    expect(second.page.get_by_text("This phone may no longer record")).to_be_visible()
    expect(second.page.get_by_text("Saved", exact=True)).to_be_hidden()
    second.tap("Two own")
    first.saved().hand_to(second.page).men(7, 9)
    expect(second.page.get_by_text("This phone may no longer record")).to_be_hidden()
    first.men(7, 9)


def test_the_server_overrules_a_phone_that_rules_otherwise(site, phone):
    laws = ROOT / "scoring/rulings/static/laws/options.js"
    wrong = laws.read_text().replace("score < queen_stops_at", "score < 0")
    phone.route(
        "**/laws/options.js", lambda r: r.fulfill(body=wrong, content_type="text/javascript")
    )
    umpire = Console.start(phone, site).offline().result("Ben", 4).scores(0, 4)
    umpire.offline(False).saved().scores(0, 7)
    expect(phone.locator("#overruled")).to_contain_text("Board to Ben: 7 points")
    assert f"A phone ruled otherwise on entry 1 of match {umpire.slug}" in site.output
    umpire.tap("Got it")
    expect(phone.locator("#overruled")).to_be_hidden()


def test_a_phone_that_was_locked_learns_on_waking_that_it_is_shut_out(site, phone, new_page):
    first = Console.start(phone, site)
    second = first.hand_to(new_page(**PHONE)).tap("Miss").saved()
    lock = """hidden => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    second.page.evaluate(lock, True)
    first.menu("Umpire link")
    first.tap("Replace it, and shut out other phones")
    expect(phone.get_by_text("The umpire link is replaced.")).to_be_visible()
    second.page.evaluate(lock, False)
    expect(second.page.get_by_text("This phone may no longer record")).to_be_visible()
