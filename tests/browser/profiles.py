"""Browser contexts that are used again, with nothing left in them but the site's static files.

Fetching those afresh would be half of what a short test costs.
"""

from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit

from tests.browser.checks import watch_for_faults

#: How long a test waits for a page. Playwright's 5 s would be a test of the machine's speed: a desk
#: alone may rest that long before it follows another.
PATIENCE_MS = 30_000
OLDEST_BROWSERS = Path(__file__).with_name("oldest_browsers.js")
#: A clock that a test has installed cannot be taken out again.
HAS_ITS_OWN_CLOCK = "performance instanceof Performance"


class Profile:
    def __init__(self, browser, options):
        self.options, self.origins = options, set()
        self.context = browser.new_context(**options)
        self.context.add_init_script(path=OLDEST_BROWSERS)
        self.faults = watch_for_faults(self.context)
        self.context.on("page", lambda page: page.on("framenavigated", self._visited))

    def _visited(self, frame):
        address = urlsplit(frame.url)
        if address.scheme == "http":
            self.origins.add(f"http://{address.netloc}")

    def new_page(self):
        """As a first visitor's, or None if a test has left it beyond cleaning."""
        self.context.set_default_timeout(PATIENCE_MS)
        page = self.context.new_page()
        if self.origins:
            if not page.evaluate(HAS_ITS_OWN_CLOCK):
                return None
            devtools = self.context.new_cdp_session(page)
            while self.origins:
                stored = {"origin": self.origins.pop(), "storageTypes": "local_storage,indexeddb"}
                devtools.send("Storage.clearDataForOrigin", stored)
            devtools.detach()
            self.context.clear_cookies()
            self.context.set_offline(False)
        return page


class Profiles:
    def __init__(self, browser):
        self.browser, self.idle = browser, defaultdict(list)

    def take(self, options):
        idle = self.idle[repr(options)]
        while True:
            profile = idle.pop() if idle else Profile(self.browser, options)
            if page := profile.new_page():
                return profile, page
            profile.context.close()

    def give_back(self, profile):
        """Gives the faults that its pages had."""
        for page in profile.context.pages:
            page.close()
        faults, profile.faults[:] = profile.faults[:], []
        if profile.options["service_workers"] == "block":
            self.idle[repr(profile.options)].append(profile)
        else:
            profile.context.close()
        return faults
