"""Translation for a package that may not import Django.

The Laws speak English until an application hands them its catalogue with `translate_with`.
"""

from collections.abc import Iterable, Sequence
from gettext import NullTranslations
from typing import Protocol


class Translator(Protocol):
    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


_translator: Translator = NullTranslations()


def translate_with(translator: Translator) -> None:
    global _translator
    _translator = translator


def gettext(message: str) -> str:
    return _translator.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translator.ngettext(singular, plural, count)


def translated(message: str | tuple[str, str], count: int) -> str:
    """A catalogue's message, which may have one form for one and another for several."""
    return gettext(message) if isinstance(message, str) else ngettext(*message, count)


def gettext_noop(message: str) -> str:
    """Mark a table's text for the catalogue; it is translated when it is said."""
    return message


def ngettext_noop(singular: str, plural: str) -> tuple[str, str]:
    return singular, plural


_SPELT = {
    1: gettext_noop("one"),
    2: gettext_noop("two"),
    3: gettext_noop("three"),
    4: gettext_noop("four"),
    5: gettext_noop("five"),
    6: gettext_noop("six"),
    7: gettext_noop("seven"),
    8: gettext_noop("eight"),
    9: gettext_noop("nine"),
}


def listed(items: Iterable[object]) -> str:
    """Join items as "a, b and c" is written in the reader's language."""
    said = [str(item) for item in items]
    if len(said) < 2:
        return "".join(said)
    return gettext("{items} and {last}").format(items=", ".join(said[:-1]), last=said[-1])


def joined(placeholder: str, items: Sequence[str]) -> str:
    """A list, in the way that goes with its placeholder. Any other takes whole sentences."""
    if placeholder in ("pieces", "entries"):
        return listed(items)
    if placeholder == "in_order":
        return gettext(", then ").join(items)
    return {"parts": ", ", "steps": "; "}.get(placeholder, " ").join(items)


def number(count: int) -> str:
    """Spell out a count of men, as an umpire would say it."""
    return gettext(_SPELT[count]) if count in _SPELT else str(count)
