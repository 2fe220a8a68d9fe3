"""The console in Chromium, against a real `carrom serve`.

`tap_to_ruling_p95_ms`: with the processor at a quarter of its speed, from the finger's lifting to
the end of the frame that shows its ruling. The taps are entries 501 to 600 of a doubles match.
Offline, the 500 before them are still in the outbox. With the delay, each request takes 2 s.

`first_load_kb`: every byte that a browser with an empty cache receives for that match's console,
headers included, until the network is quiet. The table also has what a service worker then adds.

`taps_per_stroke`: over the strokes of simulated ICF boards between Medium and Hard. A stroke costs
the fewest of the page's own keys that make it up.

`disagreements`: entries of seeded random matches, under random options, after which the twin's
state, verdict, screen or refusal is not the Python's.
"""

import random
import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from urllib.parse import parse_qs

import httpx
from playwright.sync_api import sync_playwright

from simulator.ai import Level
from simulator.games import computer, moves
from tests.benchmarks.report import p95, report
from tests.benchmarks.umpire import EVENTS, SAMPLE, taps_of_a_long_match
from tests.browser.conftest import PHONE
from tests.browser.console import Console
from tests.laws.twin.comparing import disagreements, random_match
from tests.services.process import program
from tests.services.site import Site

BOARDS = 200
ENTRIES = 1_000_000
MATCHES_AT_ONCE = 100
#: Much quicker than any umpire, so that answers arrive among the taps.
PAUSE_MS = 250
STOPWATCH = """() => {
  window.times = [];
  const call = document.querySelector(".now-call");
  let before, lifted;
  addEventListener("pointerdown", () => (before = call.dataset.drawn));
  addEventListener("touchend", (touch) => (lifted = touch.timeStamp), true);
  addEventListener("click", () => requestAnimationFrame(() => {
    const ruled = call.dataset.drawn !== before;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => times.push(ruled ? performance.now() - lifted : Infinity);
    port2.postMessage(null);
  }));
}"""


def key_for(tap):
    fields = parse_qs(tap["fields"])
    if fields["type"] != ["stroke"]:
        return f'[data-tap="{tap["fields"]}"]'
    fell = next((name for name in fields if name != "type"), "")
    return f'[data-fell="{"own" if fell in ("white", "black") else fell}"]'


def late_taps(umpire, offline):
    page, keys = umpire.page, [key_for(tap) for tap in taps_of_a_long_match(random.Random(1))]
    umpire.offline(offline)
    early = "keys => keys.forEach((key) => document.querySelector(key).click())"
    page.evaluate(early, keys[:-SAMPLE])
    devtools = page.context.new_cdp_session(page)
    if not offline:
        umpire.saved()
        delay = {
            "offline": False,
            "latency": 2000,
            "downloadThroughput": -1,
            "uploadThroughput": -1,
        }
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", delay)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.evaluate(STOPWATCH)
    for key in keys[-SAMPLE:]:
        box = page.locator(key).bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(PAUSE_MS)
    times = page.evaluate("times")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    devtools.detach()
    umpire.offline(False).page.wait_for_selector("[data-link=saved]", timeout=120_000)
    assert len(times) == SAMPLE
    assert page.request.get(f"{umpire.match_url}umpire/log/").json()["seq"] == EVENTS
    return times


def first_load(browser, umpire, site):
    """Kilobytes for the page, and for whatever else a worker keeps."""
    cookies = umpire.page.context.cookies()
    with browser.new_context(**PHONE, service_workers="block") as context:
        context.add_cookies(cookies)
        page, sizes = context.new_page(), {}
        page.on("requestfinished", lambda asked: sizes.update({asked.url: asked.sizes()}))
        page.goto(umpire.page.url)
        Console(page).saved().tap("Menu")
        page.wait_for_timeout(3000)
    loaded = sum(each["responseBodySize"] + each["responseHeadersSize"] for each in sizes.values())
    with httpx.Client(base_url=site.url, trust_env=False) as client:
        kept = [
            *client.get("/offline.json").json()["files"],
            "/offline/",
            "/ruling/",
            "/matches/new/",
        ]
        more = [client.get(path) for path in kept if site.url + path not in sizes]
    return loaded / 1000, sum(answer.num_bytes_downloaded for answer in more) / 1000


def simulated_strokes(seed):
    """What each stroke of a board pocketed, as the pad names it."""
    state, strokes = moves.opening("icf"), []
    levels = (Level.MEDIUM, Level.HARD)[:: 1 if seed % 2 else -1]
    for step in computer.board_steps(levels, state, seed):
        if stroke := step.data.get("stroke"):
            turn = state.play.position.turn
            fell = {"own": stroke.men[turn], "other": stroke.men[turn.other]}
            strokes.append(+Counter(fell, queen=int(stroke.queen), striker=int(stroke.striker)))
        state = step.state
    return strokes


def taps_for(fell, keys):
    """The nearest key, and one tap for each piece that it lacks."""
    return min(1 + (fell - key).total() for key in keys if key <= fell)


def compared(first_seed):
    seeds = range(first_seed, first_seed + MATCHES_AT_ONCE)
    pairs = [pair for seed in seeds for pair in random_match(seed)]
    return len(pairs), len(disagreements(pairs))


def differences(pool):
    entries = found = seed = 0
    while entries < ENTRIES:
        batches = range(seed, seed := seed + 4 * MATCHES_AT_ONCE, MATCHES_AT_ONCE)
        for count, differing in pool.map(compared, batches):
            entries, found = entries + count, found + differing
    return entries, found


def in_the_browser():
    chromium = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with Site(CARROM_RATE_LIMITS="off") as site, sync_playwright() as playwright:
        browser, times = (
            playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"]),
            {},
        )
        for name, offline in {"offline": True, "with a 2 s delay": False}.items():
            page = browser.new_page(**PHONE)
            page.goto(f"{site.url}/matches/new/")
            umpire = Console.set_up(page, partners=("Bala", "Dev")).saved()
            times[name] = late_taps(umpire, offline)
        assert "ruled otherwise" not in site.output
        keys = [key.get_attribute("data-fell") for key in page.locator("[data-fell]").all()]
        return times, first_load(browser, umpire, site), [Counter(key.split()) for key in keys]


def main():
    times, (page_kb, worker_kb), keys = in_the_browser()
    with ProcessPoolExecutor() as pool:
        boards = pool.map(simulated_strokes, range(BOARDS))
        taps = [taps_for(fell, keys) for strokes in boards for fell in strokes]
        entries, found = differences(pool)
    report(
        ("Figure", "Value"),
        [
            *(
                (f"Tap to ruling {name}, median ms", statistics.median(ms))
                for name, ms in times.items()
            ),
            *((f"Tap to ruling {name}, p95 ms", p95(ms)) for name, ms in times.items()),
            ("Kept afterwards by a service worker, kB", worker_kb),
            (f"Strokes in {BOARDS} boards", len(taps)),
            ("  of which one tap, %", 100 * taps.count(1) / len(taps)),
            ("Entries compared", entries),
        ],
        tap_to_ruling_p95_ms=max(map(p95, times.values())),
        first_load_kb=page_kb,
        taps_per_stroke=statistics.fmean(taps),
        disagreements=found,
    )


if __name__ == "__main__":
    main()
