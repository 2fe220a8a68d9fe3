"""Names in running text. One that is written from right to left would pull the scores and names
beside it out of order, so it is isolated as it is shown. What is stored stays plain."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from unicodedata import bidirectional

OPEN, CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


def right_to_left(name: str) -> bool:
    return any(bidirectional(character) in ("R", "AL") for character in name)


def isolate(name: str) -> str:
    """Unlike `<bdi>`, these marks also work in an attribute and in a page's title."""
    return f"{OPEN}{name}{CLOSE}" if right_to_left(name) else name


def isolate_runs(text: str) -> str:
    """For a text whose names are not known: isolate each stretch of right-to-left words."""
    runs = groupby(text.split(" "), right_to_left)
    return " ".join(
        re.sub(r"^(.*\w)", lambda run: isolate(run[1]), " ".join(run)) for _rtl, run in runs
    )


def rewrite(text: str, names: Iterable[str], change: Callable[[str], str]) -> str:
    """Change each of those names where it stands whole, and is not isolated already."""
    choice = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    if not choice:
        return text
    pattern = rf"{OPEN}[^{CLOSE}]*{CLOSE}|(?<!\w)({choice})(?!\w)"
    return re.sub(pattern, lambda found: change(found[1]) if found[1] else found[0], text)
