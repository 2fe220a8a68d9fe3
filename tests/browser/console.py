"""The console, worked as an umpire works it: by what the buttons say."""

from playwright.sync_api import expect

from tests.services.site import HALL


class Console:
    def __init__(self, page):
        self.page = page
        self.sheet = page.locator("dialog[open]")
        self.call = page.locator(".now-call")
        self.ruling = self.sheet.locator(".preview")
        self.waiting = page.locator("#waiting li")
        self.held = page.locator("#review li span")

    @classmethod
    def start(cls, page, site, *choices, partners=(), **options):
        """Asha against Ben, with Asha to break, over plain HTTP as in a hall."""
        page.goto(f"http://{HALL}:{site.port}/matches/new/")
        page.get_by_label("Player", exact=True).first.fill("Asha")
        page.get_by_label("Opponent", exact=True).first.fill("Ben")
        if partners:
            page.get_by_role("radio", name="Doubles").check()
            for side, name in zip("ab", partners, strict=True):
                page.locator(f"[name={side}_partner]").fill(name)
        for choice in ("Asha", *choices):
            page.get_by_role("radio", name=choice).first.check()
        if options:
            page.get_by_text("Adjust the rules").click()
        for name, value in options.items():
            field = page.locator(f"[name={name}]")
            field.select_option(value) if isinstance(value, str) else field.fill(str(value))
        page.get_by_role("button", name="Start the match").click()
        return cls(page).saved()

    @property
    def match_url(self):
        return self.page.url.rpartition("umpire/")[0]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).click()
        return self

    def saved(self):
        expect(self.page.locator("[data-link=saved]")).to_be_visible(timeout=15_000)
        return self

    def choose(self, group, name):
        radios = self.sheet.get_by_role("group", name=group)
        radios.get_by_role("radio", name=name, exact=name.isdigit()).check()

    def menu(self, item):
        self.tap("Menu")
        self.sheet.get_by_role("button", name=item).click()

    def confirm(self, ruling=None):
        if ruling:
            expect(self.ruling).to_contain_text(ruling)
        return self.tap("Confirm")

    def stroke(self, *ticks, white=0, black=0, ruling=None):
        self.tap("Other stroke", *["Add a white man"] * white, *["Add a black man"] * black)
        for name in ticks:
            self.sheet.get_by_role("checkbox", name=name, exact=True).check()
        return self.confirm(ruling)

    def result(self, winner, men, queen=None, ruling=None):
        self.tap("Board result")
        self.choose("Who won?", winner)
        self.choose("men left", str(men))
        self.choose("Who covered the queen?", queen or winner)
        return self.confirm(ruling)

    def record_the_held(self):
        return self.tap("Review", "Record what is listed now")

    def says(self, *words):
        for part in words:
            expect(self.call).to_contain_text(part)

    def scores(self, first, second):
        expect(self.page.locator(".strip-score")).to_have_text([str(first), str(second)])

    def men(self, first, second):
        expect(self.page.locator(".strip-men")).to_have_text([f"{first} left", f"{second} left"])

    def hand_to(self, page):
        """Open the umpire link on another phone."""
        self.menu("Umpire link")
        page.goto(self.sheet.get_by_role("textbox", name="Link").input_value())
        self.tap("Close")
        page.get_by_label("Your name").fill("Vik")
        page.get_by_role("button", name="Open the console").click()
        return Console(page).saved()
