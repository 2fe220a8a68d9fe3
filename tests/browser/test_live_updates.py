"""What a reader keeps when a page is brought up to date."""

import pytest
from playwright.sync_api import expect

MORPH = """async html => {
  const { morph, parse } = await import("/static/site/morph.js");
  morph(parse(`<main id="part">${html}</main>`).children);
}"""


@pytest.fixture
def update(site, desktop):
    desktop.goto(site.url)
    desktop.locator("main").evaluate("main => { main.id = 'part'; }")
    return lambda html: desktop.evaluate(MORPH, html)


def test_what_was_typed_chosen_or_opened_stays_and_the_rest_follows_the_server(desktop, update):
    def sheet(saved, *names):
        options = "".join(f"<option>{name}</option>" for name in names)
        return f"""<input id="mine" value="{saved}"><input id="theirs" value="{saved}">
            <select id="who">{options}</select><details><summary>{saved}</summary></details>"""

    update(sheet(1, "Asha", "Ben", "Chitra"))
    desktop.locator("#part summary").click()
    desktop.locator("#who").select_option("Ben")
    desktop.locator("#mine").fill("25")
    desktop.keyboard.press("ArrowLeft")
    update(sheet(7, "Dev", "Asha", "Ben"))
    desktop.keyboard.type("0")
    expect(desktop.locator("#mine")).to_have_value("205")
    expect(desktop.locator("#mine")).to_have_attribute("value", "7")
    expect(desktop.locator("#theirs")).to_have_value("7")
    expect(desktop.locator("#who")).to_have_value("Ben")
    expect(desktop.locator("#part details[open]")).to_have_text("7")


@pytest.mark.parametrize("rows", [5, 300])
def test_the_focus_follows_its_link_and_never_passes_to_another(desktop, update, rows):
    def links(numbers):
        return "\n".join(f'<p><a href="/{number}/">P{number}</a></p>' for number in numbers)

    update(links(range(rows)))
    desktop.get_by_role("link", name="P1", exact=True).focus()
    update(links(reversed(range(rows))))
    expect(desktop.locator(":focus")).to_have_text("P1")
    update(links(range(2, rows)))
    expect(desktop.locator("#part a")).to_have_count(rows - 2)
    expect(desktop.locator(":focus")).to_have_count(0)


def test_a_long_list_keeps_the_rows_that_did_not_change(desktop, update):
    def roll(numbers):
        return "\n".join(f'<p id="row-{number}">P{number}</p>' for number in numbers)

    update(roll(range(1, 300)))
    row = desktop.locator("#row-200").element_handle()
    update(roll(range(250)))
    assert row.evaluate("row => row.isConnected")
    assert desktop.locator("#part p").all_inner_texts() == [f"P{n}" for n in range(250)]
