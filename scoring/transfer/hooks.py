"""Where the simulator's apps, which this one may not import, add their part."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from django.db.models import Model
from django.dispatch import Signal

from scoring.laws import match as laws
from scoring.matches.models import Kind, Match
from scoring.transfer.document import Document, Entry

#: Sent with `identity`, perhaps twice, before its account is deleted: end what it has in play.
leaving = Signal()


class Simulation(Protocol):
    """Follows the log of one file. Each method raises a `RefusedError` for what cannot be."""

    @staticmethod
    def describe(match: Match) -> dict[str, Any]:
        """The `simulation` of a stored match's file."""

    def __init__(self, document: Document) -> None: ...

    def opening(self) -> laws.Match: ...

    def follow(self, state: laws.Match, entry: Entry) -> laws.Match: ...

    def store(self, match: Match) -> None:
        """Save what the match has besides its log."""


simulations: dict[Kind, type[Simulation]] = {}


@dataclass(frozen=True, slots=True)
class Holding:
    """Rows that point at a person. Deleting the account does to them what `on_delete` says."""

    model: type[Model]
    #: A reference to `User` or to `Identity`.
    field: str
    #: Its key in the download.
    name: str
    #: Each column's lookup. None may be a secret.
    columns: dict[str, str] | Callable[[Any], list[dict[str, Any]]]


holdings: list[Holding] = []
