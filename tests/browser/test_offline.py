"""Pages that open with no connection. Localhost has a service worker, as HTTPS does."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.conftest import PHONE
from tests.browser.console import Console
from tests.services.process import wait_until
from tests.services.site import HALL, ROOT, Site

KEPT = "() => navigator.serviceWorker.controller?.state === 'activated'"


@pytest.fixture
def phone(new_page):
    return new_page(**PHONE, service_workers="allow")


def first_game(umpire):
    umpire.tap("Two own", "Queen", "Own man in", "Miss", "Striker").says("Ben owes one man")
    umpire.stroke(white=6).scores(12, 0)
    umpire.menu("Board forfeited")
    umpire.choose("By whom?", "Asha")
    umpire.confirm().scores(12, 12).tap("Undo", "Redo").says("toss")


def the_rest(umpire):
    umpire.tap("Ben").stroke(white=8).stroke("Striker", white=1).tap("+1")
    umpire.says("Game 1 to Asha, 16–12.")
    umpire.result("Ben", 5).result("Asha", 1).says("Game 2 to Ben, 8–4.")
    umpire.tap("Violation").choose("By whom?", "Ben")
    umpire.confirm("technical foul").result("Asha", 2).menu("Conceded")
    umpire.choose("Who loses by it?", "Ben")
    umpire.choose("They concede", "This game")
    umpire.confirm("Match to Asha").tap("Sign off").sheet.get_by_label("Umpire’s name").fill("Uma")
    umpire.tap("Confirm and sign").says("Card signed by Uma.")


def card_of(umpire):
    umpire.saved().page.get_by_role("link", name="Score card").click()
    umpire.page.wait_for_url("**/card/")  # and for its styles, which hide the empty rows
    return umpire.page.locator(".card-game tbody").all_inner_texts()


def test_a_whole_match_with_the_server_away_gives_the_same_card(phone):
    with Site() as site:
        phone.goto(f"{site.url}/matches/new/")
        phone.wait_for_function(KEPT)
        online = Console.set_up(phone, boards=2)
        for part in (first_game, the_rest):
            part(online)
        expected = card_of(online)

        site.kill()
        phone.goto(f"{site.url}/matches/new/")
        first_game(Console.set_up(phone, boards=2))
        context = phone.context
        phone.close()
        page = context.new_page()
        page.goto(site.url)
        assert_accessible(page)
        page.get_by_role("link", name="Asha – Ben 10 to save").click()
        page.reload()
        umpire = Console(page).scores(12, 12)
        the_rest(umpire)
        umpire.unsaved(20)

        page.goto(f"{site.url}/ruling/?before.men.white=4&before.men.black=7&stroke.white=1")
        expect(page.locator(".ask-after")).to_have_text("Men left: 3 white 7 black")
        page.locator("#answer .laws a").first.click()
        expect(page.locator(".law :target")).to_be_visible()
        page.get_by_role("link", name="Back to the console").click()

        site.start()
        assert card_of(umpire) == expected
        assert "ruled otherwise" not in site.output


def test_plain_http_starts_a_match_with_no_connection_and_takes_a_corrected_set_up(site, phone):
    with phone.expect_response("**/offline.json"):
        phone.goto(f"http://{HALL}:{site.port}/matches/new/")
    phone.wait_for_load_state("networkidle")
    phone.context.set_offline(True)
    phone.get_by_text("For the score card").click()
    phone.get_by_label("Event").fill("Club \u202enight")
    umpire = Console.set_up(phone).tap("Two own").men(7, 9).unsaved(2).offline(False)
    expect(phone.get_by_text("hidden control character")).to_be_visible()
    phone.get_by_role("link", name="Correct the set-up").click()
    phone.get_by_label("Event").fill("Club night")
    assert umpire.tap("Start the match").saved().logged(site) == ["Asha: two white men in."]


class Upgradable(Site):
    """Runs from a copy of the source."""

    def command(self, *arguments):
        if not (self.folder / "manage.py").exists():
            shutil.copy(ROOT / "manage.py", self.folder)
            for package in ("carrom_site", "scoring", "simulator", "templates"):
                shutil.copytree(ROOT / package, self.folder / package)
        python, _manage, *arguments = super().command(*arguments)
        return [python, self.folder / "manage.py", *arguments]


def test_a_new_version_replaces_the_old_whole_and_its_outbox_is_sent(phone):
    def versions():
        names = phone.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        return {name.split("/")[4] for name in names if "/static/" in name}

    with Upgradable() as site:
        phone.goto(f"{site.url}/matches/new/")
        phone.wait_for_function(KEPT)
        umpire = Console.set_up(phone).saved()
        site.kill()
        umpire.tap("Two own")
        phone.reload()
        umpire.men(7, 9).unsaved(1)
        [old], address = versions(), phone.url
        phone.goto(f"{site.url}/laws/")

        with (site.folder / "scoring/matches/static/matches/console/pad.js").open("a") as pad:
            pad.write("document.body.dataset.upgraded = 'yes';")
        site.start()
        phone.goto(address)
        assert umpire.saved().logged(site) == ["Asha: two white men in."]
        [new] = versions()
        assert new != old
        wait_until(lambda: phone.evaluate("caches.keys()") == [f"carrom-{new}-en"])

        site.kill()
        phone.reload()
        expect(phone.locator("body")).to_have_attribute("data-upgraded", "yes")
        assert versions() == {new}
        umpire.men(7, 9)
