"""The console, worked as an umpire works it: by what the buttons say."""

from playwright.sync_api import expect

from tests.services import loopback
from tests.services.site import HALL


class Console:
    def __init__(self, page):
        self.page = page
        self.sheet = page.locator("dialog[open]")
        self.call = page.locator(".now-call")
        self.ruling = self.sheet.locator(".preview")
        self.held = self.sheet.locator("[data-mine] .entry-text")

    @classmethod
    def start(cls, page, site, *choices, **more):
        """Asha against Ben, with Asha to break, over plain HTTP as in a hall."""
        page.goto(f"http://{HALL}:{site.port}/matches/new/")
        return cls.set_up(page, *choices, **more).saved()

    @classmethod
    def set_up(cls, page, *choices, partners=(), **options):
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
        return cls(page)

    @property
    def match_url(self):
        return self.page.url.rpartition("umpire/")[0]

    @property
    def slug(self):
        return self.match_url.split("/")[-2]

    def logged(self, site):
        """What the server has, in words."""
        events = loopback.get(f"{site.url}/api/v1/matches/{self.slug}/events/")
        return [event["ruling"]["happened"] for event in events.json()["results"]]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.button(name).click()
        return self

    def saved(self):
        expect(self.page.locator("[data-link=saved]")).to_be_visible()
        return self

    def unsaved(self, count):
        expect(self.page.locator("[data-link=unsaved]:visible")).to_have_text(f"{count} to save")
        return self

    def offline(self, cut=True):
        self.page.context.set_offline(cut)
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

    def choices(self, **positions):
        """The review offers just these, each with the end of the position that it would leave."""
        offered = self.sheet.locator("[data-choices] label")
        expect(offered).to_have_count(len(positions))
        for key, position in positions.items():
            expect(offered.filter(has=self.page.locator(f"[value=choice_{key}]"))).to_contain_text(
                position
            )
        return self

    def resolve(self, choice):
        self.sheet.locator(f"[value=choice_{choice}]").check()
        return self.tap("Confirm")

    def entry(self, text):
        """Open the latest entry that says so."""
        self.tap("Entries").sheet.get_by_role("button", name=text).first.click()
        return self

    def warns(self, text):
        expect(self.page.locator("#warning")).to_contain_text(text)
        return self

    def says(self, *words):
        for part in words:
            expect(self.call).to_contain_text(part)
        return self

    def scores(self, first, second):
        expect(self.page.locator(".strip-score")).to_have_text([str(first), str(second)])
        return self

    def men(self, first, second):
        expect(self.page.locator(".strip-men")).to_have_text([f"{first} left", f"{second} left"])
        return self

    def hand_to(self, page):
        """Open the umpire link on another phone."""
        self.menu("Umpire link")
        page.goto(self.sheet.get_by_role("textbox", name="Link").input_value())
        self.tap("Close")
        page.get_by_label("Your name").fill("Vik")
        page.get_by_role("button", name="Open the console").click()
        return Console(page).saved()
