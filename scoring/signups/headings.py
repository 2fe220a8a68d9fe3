"""How an entry sheet names an event, and how it says yes."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache

from scoring.players.lists.rows import NOTHING
from scoring.players.name_search import words
from scoring.signups.models import EventTerms

YES = {"x", "y", "yes", "true", "ok", "ja", "oui", "si", "*", "+", "×", "✓", "✔", "☑", "✅", "√"}
NO = {"", "n", "no", "false", "nein", "non", "nil", "na", "☐", *(NOTHING - {"?"})}
SETTLED = {"paid", "cash", "upi", "online", "card", "cheque", "transfer", "received", "done"}
UNSETTLED = {"unpaid", "not paid", "due", "pending", "owes"}
PAYMENT = {"paid", "payment", "fee paid", "fees paid", "amount paid", "payment status", "bezahlt"}
EVENTS = {"event", "events", "category", "categories", "events entered"}
AMOUNT = re.compile(
    r"(?:[^\w\s]|rs\.?|inr|eur|gbp|usd)?\s?(\d{1,7}|\d{1,3},\d{3})([.,]\d\d?)?(?:/-)?"
)
SEPARATOR = re.compile(r"[,;/+&|\n]|\band\b")


def bare(heading: str) -> str:
    """Without a remark in brackets at its end, such as the fee."""
    return " ".join(words(re.sub(r"\([^()]*\)$", "", heading[:120])))


@lru_cache(maxsize=1024)
def _stems(text: str) -> tuple[str, ...]:
    """Alike for "Men's U-18" and "men under 18"."""
    parts = re.findall(r"\d+|[^\d\s]+", " ".join(words(text)))
    return tuple("u" if part == "under" else part.removesuffix("s") or part for part in parts)


def event_called(text: str, events: Sequence[EventTerms]) -> EventTerms | None:
    """By its name, a part of it, or its initials, provided that no other event fits as well."""
    names = [(terms, _stems(terms.event.name)) for terms in events]
    tests: list[Callable[[Sequence[str], Sequence[str]], bool]] = [
        lambda said, name: said == name,
        lambda said, name: set(said) <= set(name),
        lambda said, name: len(name) > 1 and said == _stems("".join(word[0] for word in name)),
    ]
    readings = _stems(text[:120]), _stems(bare(text))
    for test in tests:
        for said in filter(None, readings):
            if fitting := [terms for terms, name in names if test(said, name)]:
                return fitting[0] if len(fitting) == 1 else None
    return None


def amount_in(cell: str) -> Decimal | None:
    if not (found := AMOUNT.fullmatch(cell.casefold())) or cell.startswith("-"):
        return None
    return Decimal(found[1].replace(",", "") + (found[2] or "").replace(",", "."))


def ticked(cell: str) -> bool | None:
    """None if it is neither a tick nor a blank. A number, such as the fee, is a tick."""
    text = cell.casefold().replace("\N{VARIATION SELECTOR-16}", "")
    if text in YES or text in NO:
        return text in YES
    amount = amount_in(text)
    return None if amount is None else amount > 0
