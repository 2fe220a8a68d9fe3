"""A best-of-three doubles match from the toss to the card, with a second browser watching."""

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.console import Console
from tests.services.site import HALL

A, B = "Asha & Bala", "Dev & Chitra"


def set_up(phone, site):
    phone.goto(f"http://{HALL}:{site.port}/matches/new/")
    assert not phone.evaluate("isSecureContext")
    phone.get_by_role("radio", name="Doubles").check()
    for field, name in {
        "a_player": "Asha",
        "a_partner": "Bala",
        "b_player": "Chitra",
        "b_partner": "Dev",
    }.items():
        phone.locator(f"[name={field}]").fill(name)
    phone.get_by_role("radio", name="Chitra & Dev").check()
    phone.get_by_role("radio", name="The side").check()
    phone.get_by_role("group", name="on the breaker’s right").get_by_label("Dev").check()
    expect(phone.locator(".seating li")).to_have_text(["Asha", "Dev", "Bala", "Chitra"])
    assert_accessible(phone)
    assert_fits(phone)
    phone.get_by_role("button", name="Start the match").click()
    return Console(phone).saved()


def board_with_a_debt_a_technical_foul_a_jump_and_an_undo(umpire, hall):
    umpire.says("Asha to break")
    umpire.stroke("Striker", ruling=f"{A} owe one man; Dev to play.")
    expect(umpire.page.locator(".strip-flags").first).to_have_text("Owes 1", use_inner_text=True)

    umpire.tap("Violation")
    umpire.choose("By whom?", "Dev")
    umpire.sheet.get_by_label("What was it?").select_option(label="Signalled to their partner")
    expect(umpire.ruling).to_contain_text("technical foul")
    assert_accessible(umpire.page)
    umpire.confirm().says(f"{B} owe one man; Dev to play.", "63")

    umpire.tap("Own man in").says("Bala places one black man", "Dev plays on")
    umpire.men(9, 9)
    umpire.stroke("White jumped", black=1, ruling="Put one white man in the centre")
    expect(umpire.call.get_by_role("img")).to_be_visible()
    expect(hall).to_contain_text("Put one white man in the centre")
    assert_accessible(umpire.page)
    assert_fits(umpire.page)

    umpire.tap("Miss").says("Bala to play")
    umpire.tap("Undo").says("Undone: Dev: miss.", "Dev to play")
    umpire.stroke("Queen", ruling="Dev must cover the queen")
    expect(umpire.page.locator(".strip-queen")).to_contain_text("Queen awaits cover")
    umpire.tap("Own man in").men(9, 7)
    umpire.tap("Miss").says("Bala to play")
    umpire.tap("Miss").says("Chitra to play")
    umpire.stroke(black=7, ruling=f"Board to {B}: 12 points")
    umpire.says("Dev to break")


def board_lost_at_22(umpire):
    expect(umpire.page.locator(".strip-flags").last.get_by_text("No queen points")).to_be_visible()
    umpire.stroke(white=8, ruling="Bala plays on")
    umpire.stroke("Striker", white=1, ruling=f"Board to {B}: 1 point.")
    umpire.says("108", "54")
    assert_accessible(umpire.page)
    umpire.tap("+1").says(f"Board to {B}: 2 points", "Chitra to break")


def board_offline(umpire):
    umpire.offline().tap("Own man in", "Miss", "Own man in").result("Dev", 2).unsaved(4)
    umpire.says(f"Game 1 to {B}, 26–0.", "everyone moves one seat to the right")
    umpire.offline(False).saved()


def test_a_doubles_match_is_umpired_on_a_phone_and_watched_live(site, phone, desktop):
    umpire = set_up(phone, site)
    desktop.goto(f"{umpire.match_url}live/")
    hall, hall_scores = desktop.locator("main"), desktop.locator(".score-points b")

    board_with_a_debt_a_technical_foul_a_jump_and_an_undo(umpire, hall)
    expect(hall_scores).to_have_text(["0", "12"])
    umpire.result("Dev", 7).scores(0, 22)
    board_lost_at_22(umpire)
    expect(hall_scores).to_have_text(["0", "24"])
    board_offline(umpire)
    expect(hall).to_contain_text(f"Game 1 to {B}")

    umpire.result("Asha", 9).result("Asha", 9).result("Asha", 1, ruling="1 point")
    umpire.says(f"Game 2 to {A}, 25–0.", "comes before the deciding game")
    expect(phone.locator(".now-interval")).to_contain_text(":")

    umpire.tap("Start game 3 now").says("Asha to break")
    umpire.result("Asha", 9).result("Dev", 5, queen="Asha").result("Asha", 4).says("Change sides")
    umpire.result("Asha", 6).says(f"Match to {A}")
    expect(hall).to_contain_text(f"Match to {A}")
    assert_accessible(desktop)

    umpire.tap("Sign off")
    phone.get_by_label("Umpire’s name").fill("Uma")
    phone.get_by_label("Remarks").fill("A fair match.")
    assert_accessible(phone)
    umpire.tap("Confirm and sign").says("Card signed by Uma.").saved()
    phone.get_by_role("link", name="Score card").click()

    expect(phone.locator("main")).to_contain_text("A fair match.")
    rows = phone.locator(".card-game tbody tr:not(.blank)")
    card = [[cell.strip() for cell in row.locator("td").all_text_contents()] for row in rows.all()]
    # The breaker; then the queen, men, demand and total of each side.
    assert [" ".join(cell or "." for cell in row) for row in card] == [
        "A1 . . . 0 3 9 . 12",
        "B1 . . . 0 3 7 . 22",
        "A2 . . . 0 1 – 1 24",
        "B2 . . . 0 – 2 . 26",
        "B1 3 9 . 12 . . . 0",
        "A2 3 9 . 24 . . . 0",
        "B2 – 1 . 25 . . . 0",
        "A1 3 9 . 12 . . . 0",
        "B1 . . . 12 – 5 . 5",
        "A2 3 4 . 19 . . . 5",
        "B2 3 6 . 28 . . . 5",
    ]
    assert_accessible(phone)
