"""A meet in play, for `load` and `faults`: its umpires, its desks and those who follow it.

`lay_on` runs this module in a process of its own, on the site's database.
"""

import asyncio
import json
import os
import random
import re
import subprocess
import sys
import time
from uuid import uuid4

import django
import msgspec

from scoring.laws.match import Match
from tests.benchmarks.hall import TOKEN, Spectator, Umpire, gathered
from tests.benchmarks.umpire import script_from
from tests.services.site import ROOT

LANGUAGES = "en", "hi", "ta"
#: Of every ten spectators.
FOLLOWING = ["score"] * 5 + ["standings"] * 3 + ["day"] * 2
#: Seconds after which Chrome gives a page up.
PATIENCE = 300
SEQ = re.compile(r'data-seq="(\d+)"')
EVENT = re.compile(r"Event \d")
FIXTURE = re.compile(r'name="fixture" value="(\d+)"')


def build(tables):
    """Three Swisses and two knockouts, with a quarter more matches ready than there are tables.

    A fourth Swiss has its first round drawn, for the desk to publish.
    """
    from django.test import Client
    from django.urls import reverse

    from tests.tournaments.cast import Championship, plan

    hall, size = Championship(tables), max(4, tables // 4 * 2)
    plans = [plan("swiss", rounds=3)] * 3 + [plan("knockout")] * 2
    events = [
        hall.event(f"Event {n}", " ".join(f"Player{n}x{i}" for i in range(size)), one)
        for n, one in enumerate(plans)
    ]
    for event in events:
        event.publish()
    players = [player.pk for player in hall.people.values()]
    late = hall.event("Event 5", " ".join(f"Player5x{i}" for i in range(size)), plans[0])
    desk = Client()
    desk.force_login(hall.user)
    return {
        "slug": hall.meet.slug,
        "codes": [table.code_url for table in hall.meet.tables.all()],
        "swisses": [event.tournament.slug for event in events[:3]],
        "events": {event.tournament.name: event.tournament.slug for event in events},
        "players": players,
        "publish": reverse("tournaments:publish", args=[late.tournament.slug, late.preview().pk]),
        "session": desk.session.session_key,
    }


def lay_on(site, tables):
    command = [sys.executable, "-m", __name__, str(tables)]
    return json.loads(subprocess.check_output(command, env=site.env, cwd=ROOT))


class TableUmpire(Umpire):
    """Scans a table's code, records its match, signs the card and waits for the next."""

    def __init__(self, hall, code, taps_left=None):
        super().__init__(hall)
        self.table, _hash, self.key = code.partition("#")
        self.taps_left, self.cards, self.tapped = taps_left, 0, {}
        self.listening, self.signed = None, []

    async def arrive(self):
        self.browser = await self.hall.visit(self.table)
        await self.sit_down()
        while self.taps_left and (many := len(self.script) - self.seq - self.taps_left) > 0:
            await self.deliver([uuid4() for _ in range(min(many, 40))])
        return self

    async def sit_down(self):
        answer, page = await self.hall.ask(self.browser, self.table)
        while not answer.url.path.endswith("/umpire/"):
            if called := FIXTURE.search(page):
                self.event = EVENT.search(page)[0]
                form = {"key": self.key, "name": "Uma", "fixture": called[1], "toss_winner": "0"}
                answer, page = await self.hall.ask(self.browser, self.table, data=form)
            else:
                await asyncio.sleep(5)
                answer, page = await self.hall.ask(self.browser, self.table)
        self.slug, self.seq = answer.url.parts[2], 0
        _, record = await self.hall.ask(self.browser, f"/matches/{self.slug}/umpire/log/")
        state = msgspec.convert(json.loads(record)["state"], Match)
        taps = script_from(random.Random(self.hall.rng.random()), state)
        self.script = await asyncio.to_thread(list, taps)  # while the crowd goes on listening
        self.script.append({"fields": "type=sign_off&umpire=Uma"})
        self.tapped_at = self.tapped[self.slug] = {}
        if self.listening:
            self.listening.cancel()
        self.listen()

    async def work(self, every):
        while True:
            await super().work(every)
            self.cards += 1
            self.signed.append((self.event, self.tapped_at[self.seq]))
            await self.sit_down()


class Follower:
    """Opens a page and stays on it."""

    def __init__(self, hall, browser, page, stream):
        self.hall, self.browser, self.page, self.stream = hall, browser, page, stream
        self.listening, self.changed_at = None, []

    async def open(self):
        if self.listening:
            self.listening.cancel()
        _, html = await self.hall.ask(self.browser, self.page, 2 * PATIENCE)
        self.seq, self.connected = int(SEQ.search(html)[1]), asyncio.Event()
        stream = self.hall.listen(self.browser, self.stream, self.heard, self.seq)
        self.listening = self.hall.run(stream)
        await self.connected.wait()
        return self

    def heard(self, seq):
        if seq != self.seq:
            self.seq = seq
            self.changed_at.append(time.perf_counter())
        self.connected.set()


class Stands:
    """The spectators. Each has one of three languages, whatever they follow."""

    def __init__(self, hall, meet, umpires):
        self.hall, self.meet, self.umpires = hall, meet, umpires
        self.browsers = [hall.browser(**{"Accept-Language": code}) for code in LANGUAGES]
        self.at_scoreboards, self.at_standings, self.at_days = [], [], []

    async def fill(self, count):
        await gathered(map(self.sit, range(count)), at_once=20)
        return self

    async def sit(self, index):
        hall, meet, rng = self.hall, self.meet, self.hall.rng
        browser, following = rng.choice(self.browsers), FOLLOWING[index % len(FOLLOWING)]
        if following == "score":
            umpire = rng.choice(self.umpires)
            page = f"/matches/{umpire.slug}/live/"
            _, html = await hall.ask(browser, page)
            spectator = Spectator(hall, browser, umpire, int(SEQ.search(html)[1]))
            self.at_scoreboards.append(spectator)
            await spectator.connected.wait()
        elif following == "standings":
            event = f"/tournaments/{rng.choice(meet['swisses'])}/"
            page = f"{event}standings/", f"{event}stream/?view=standings"
            self.at_standings.append(await Follower(hall, browser, *page).open())
        else:
            home, pk = f"/meets/{meet['slug']}/", rng.choice(meet["players"])
            page = f"{home}players/{pk}/", f"{home}stream/?view=day&pk={pk}"
            self.at_days.append(await Follower(hall, browser, *page).open())

    def lags(self, signed):
        """Milliseconds from each of those cards to the next change of each page of its event."""
        return [
            1000 * (next(later, time.perf_counter()) - at)
            for event, at in signed
            for follower in self.at_standings
            if self.meet["events"][event] in follower.page
            for later in [(then for then in follower.changed_at if then > at)]
        ]

    async def rush(self):
        """The desk publishes a round. All who wait for one reload, and open their streams again."""
        desk = at_the_desk(self.hall, self.meet)
        _, page = await self.hall.ask(desk, f"/meets/{self.meet['slug']}/desk/")
        form = {"csrfmiddlewaretoken": TOKEN.search(page)[1], "confirmed": "1"}
        answer, _ = await self.hall.ask(desk, self.meet["publish"], data=form)
        answer.raise_for_status()
        waiting = self.at_standings + self.at_days
        self.hall.rng.shuffle(waiting)
        loads = [self.hall.run(follower.open()) for follower in waiting]
        _loaded, late = await asyncio.wait(loads, timeout=PATIENCE)
        self.hall.errors["page never came"] += len(late)
        return len(waiting)


def at_the_desk(hall, meet):
    browser = hall.browser()
    browser.cookie_jar.update_cookies({"carrom_session": meet["session"]})
    return browser


async def open_desk(hall, meet):
    """Reads its page again after each change, and rests between readings as its script does."""
    browser, news, home = at_the_desk(hall, meet), asyncio.Event(), f"/meets/{meet['slug']}/"
    shown = 0
    hall.run(hall.listen(browser, f"{home}stream/", lambda seq: seq > shown and news.set()))
    while await news.wait():
        news.clear()
        began = time.perf_counter()
        _, page = await hall.ask(browser, f"{home}desk/")
        shown = int(SEQ.search(page)[1])
        await asyncio.sleep(min(10 * (time.perf_counter() - began), 5))


async def switch_on_projector(hall, meet):
    home = f"/meets/{meet['slug']}/"
    page = f"{home}projector/", f"{home}stream/?view=projector"
    await Follower(hall, hall.browser(), *page).open()


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "carrom_site.settings"
    django.setup()
    print(json.dumps(build(int(sys.argv[1]))))
