"""What users may type where other people will read it, and their names in running text.

A name that is written from right to left would pull the scores and names beside it out of order,
so it is isolated as it is shown. What is stored stays plain.
"""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from unicodedata import bidirectional

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

#: Controls, lone surrogates, and the embeddings, overrides and isolates that would reorder the text
#: around them, scores included.
HIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
OPEN, CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"


def plain_text(text: str) -> None:
    """A validator that refuses control characters other than tabs and line ends."""
    if found := HIDDEN.search(text):
        message = _("This has a hidden control character ({code}). Type it afresh.")
        raise ValidationError(message.format(code=f"U+{ord(found[0]):04X}"), "control")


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
