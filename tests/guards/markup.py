"""What is wrong with a piece of HTML, as far as a browser's safety goes."""

import re
from html.parser import HTMLParser

FETCHED = {"src", "action", "formaction", "data-stream", "hx-get", "hx-post"}
#: The world's markup with some of it unescaped (JSON has its own way), or escaped twice.
MANGLED = re.compile(r"""<x-ss|(?<!\\)"x-ss|x-ss='&lt;|&amp;lt;x-ss""")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.faults = []
        #: What a browser would ask a server for, were it to follow every link and form.
        self.addresses = []
        self.feed(html)
        self.close()
        if found := MANGLED.search(html):
            self.faults.append(html[max(0, found.start() - 120) : found.end() + 30])

    def handle_starttag(self, tag, attrs):
        given = {name: value or "" for name, value in attrs}
        is_data = given.get("type") == "application/json"
        if tag == "style" or (tag == "script" and "src" not in given and not is_data):
            self.faults.append(f"an inline {tag}")
        for name, value in given.items():
            is_code = name.startswith(("on", "hx-on")) or value.startswith(("javascript:", "js:"))
            if is_code or name in ("style", "referrerpolicy"):
                self.faults.append(f"<{tag} {name}={value}>")
            if name in FETCHED or name == "href":
                self.addresses.append(value.partition("#")[0])
            if (name in FETCHED or (tag, name) == ("link", "href")) and "//" in value:
                self.faults.append(f"<{tag} {name}={value}> is on another site")
