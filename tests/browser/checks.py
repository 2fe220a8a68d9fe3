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


# Each kind of element on a page, with what axe judges it by, whatever its text and its number.
SCREEN = """() => {
  const kinds = new Set([`${innerWidth} by ${innerHeight}`]);
  const visit = (element, within) => {
    const { color, backgroundColor, display, visibility, opacity } = getComputedStyle(element);
    const attributes = [...element.attributes].map(({ name, value }) =>
      /^(href|src|action|value|hx-.*|data-.*)$/.test(name) ? [name, !value] : [name, value]);
    const hasText = [...element.childNodes].some((node) => node.data?.trim());
    const scrolls = element.scrollHeight > element.clientHeight
      || element.scrollWidth > element.clientWidth;
    const kind = [within, element.tagName, element.childElementCount > 0, hasText, scrolls];
    kinds.add([kind, attributes, color, backgroundColor, display, visibility, opacity].join());
    for (const child of element.children) visit(child, element.tagName + element.className);
  };
  visit(document.documentElement, "");
  return [...kinds].sort().join("\\n");
}"""
VIOLATIONS = "async () => (await axe.run({ resultTypes: ['violations'] })).violations"
_passed = set()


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
    """Axe finds no serious or critical fault in the page as it stands.

    A screen that has passed is not checked again when only its text differs.
    """
    screen = page.evaluate(SCREEN)
    if screen in _passed:
        return
    if page.evaluate("typeof axe") == "undefined":
        page.evaluate(Axe().axe_script)
    faults = [
        f"{violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in page.evaluate(VIOLATIONS)
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
    assert not faults, "\n".join(faults)
    _passed.add(screen)


def assert_fits(page):
    """Nothing makes the page scroll sideways."""
    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"The page is {width} px wide"
