"""What every page must pass."""

import re

from axe_playwright_python.sync_playwright import Axe

# Chromium and htmx log a lost connection or a refusal as an error, though tests cause both on
# purpose, and 503 for a database that they have killed. Any other 5xx answer is a fault.
EXPECTED = re.compile(
    r"Failed to load resource: net::ERR_(INTERNET_DISCONNECTED|CONNECTION_|EMPTY_RESPONSE|FAILED"
    r"|INCOMPLETE_CHUNKED_ENCODING|CONTENT_LENGTH_MISMATCH|SOCKET_NOT_CONNECTED|NETWORK_CHANGED)"
    r"|Failed to load resource: the server responded with a status of (4\d\d|503)"
    r"|Response Status Error Code 4\d\d"
    r"|htmx:(afterRequest|sendError|sendAbort)\b"
)

REPORT_VIOLATIONS = """
document.addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP violation: ${event.violatedDirective} by ${event.blockedURI}`));
"""


def watch_for_faults(context):
    """A list that gains each console error, uncaught exception and CSP violation in any tab."""
    faults = []

    def on_console(message):
        if message.type == "error" and not EXPECTED.match(message.text):
            faults.append(f"{message.text} ({message.location['url']})")

    context.add_init_script(REPORT_VIOLATIONS)
    context.on("console", on_console)
    context.on("weberror", lambda uncaught: faults.append(str(uncaught.error)))
    return faults


def assert_accessible(page):
    """Axe finds no serious or critical fault in the page as it stands."""
    faults = [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not faults, "\n".join(faults)


def assert_fits(page):
    """Nothing makes the page scroll sideways."""
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"The page is {width} px wide"
