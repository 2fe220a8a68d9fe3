"""The desk, worked as an organiser works it."""

from playwright.sync_api import expect

from tests.browser.entries import enter_by_paste
from tests.browser.people import sign_up


class Desk:
    def __init__(self, page):
        self.page = page
        self.url = page.url
        self.next = page.locator("#next h2")
        self.dialog = page.locator("dialog[open]")
        self.lines = page.locator("[data-fixture]")

    @classmethod
    def create(cls, page, name, preset, **numbers):
        """From the form for a new tournament, for somebody who has no club yet."""
        page.get_by_label("Tournament name").fill(name)
        page.get_by_label("Club name").fill(f"{name} Club")
        page.get_by_role("radio", name=preset).first.check()
        for field, number in numbers.items():
            page.locator(f"[name={field}]").fill(str(number))
        page.get_by_role("button", name="Create the tournament").click()
        page.wait_for_url("**/desk/")
        return cls(page)

    @classmethod
    def start(cls, page, site, organiser, preset, names, **numbers):
        """A new account's tournament, with its first draw published."""
        sign_up(page, site, organiser)
        page.goto(f"{site.url}/tournaments/new/")
        return cls.create(page, f"{organiser} Open", preset, **numbers).enter(names).draw()

    def tap(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).click()
        return self

    def tab(self, name):
        tabs = self.page.get_by_role("navigation", name="Organiser")
        tabs.get_by_role("link", name=name).click()
        self.page.wait_for_load_state()
        return self

    def says(self, words):
        expect(self.next).to_contain_text(words)
        return self

    def enter(self, names):
        enter_by_paste(self.tab("Entries").page, names)
        return self.tab("Desk")

    def preview(self):
        self.tap("Preview the draw").page.wait_for_url("**/draws/*/")
        return self

    def publish(self):
        self.tap("Publish").page.wait_for_url("**/desk/")
        return self

    def draw(self):
        return self.preview().publish()

    def show(self, round_name):
        self.page.get_by_text("Other rounds").click()
        self.page.get_by_role("link", name=round_name, exact=True).click()
        expect(self.page.locator("#round-title")).to_contain_text(round_name)
        self.page.wait_for_load_state()
        return self

    def line(self, name):
        return self.lines.filter(has=self.page.get_by_text(name, exact=True))

    def type(self, name, keys):
        """Start in that player's first box. A line end is the Enter key."""
        box = self.page.get_by_label(f"{name}, game 1", exact=True)
        box.select_text()
        self.page.keyboard.type(keys)
        return self

    def save(self):
        self.page.keyboard.press("Control+Enter")
        return self

    def saved(self):
        expect(self.page.locator(".typed, [aria-busy]")).to_have_count(0)
        return self

    def play_round(self):
        """Every match on the sheet that lacks a result goes 25–10 to the side named first."""
        for line in self.page.locator("[data-fixture]:not(.decided)").all():
            line.locator("input").first.focus()
            self.page.keyboard.type("25\n10")
        return self.save().saved()
