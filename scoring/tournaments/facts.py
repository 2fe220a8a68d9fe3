"""What the trail and a draw's notes keep, and its words with the names as they are now.

A fact refers to no row but a player's, so it outlives the entries and rounds that it tells of.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.laws.facts import Fact
from scoring.laws.wording import fill
from scoring.matches.endings import Ending
from scoring.players.models import Player
from scoring.tournaments.catalogue import MESSAGES
from scoring.tournaments.models import Draw, Entry, Fixture, Round, Stage, Tournament
from scoring.tournaments.plans import Format


def fact(key: str, **values: Any) -> Fact:
    """A value may be one of a tournament's rows, a list of them, or None for an unknown side."""
    return {"key": key, **{name: stored(value) for name, value in values.items()}}


def stored(value: Any) -> Any:
    match value:
        case Entry():
            return fact("entry", players=value.player_ids)
        case Fixture():
            return fact("fixture", round=value.round, a=value.a, b=value.b)
        case Round():
            return value.called
        case Draw() if value.plan.format is Format.SWISS:
            return fact("round", number=value.number)
        case Draw() | Stage():
            return fact("stage", format=value.plan.format.value)
        case list() | tuple():
            return [stored(item) for item in value]
        case None:
            return fact("unknown")
    return value


class Wording:
    """`entries` are known already, with their tags. Any other costs one query for them all."""

    def __init__(self, tournament: Tournament, entries: Iterable[Entry]) -> None:
        self.tournament = tournament
        self.entries = {entry.player_ids: entry for entry in entries}
        self.naming = {
            "players": self._entry,
            "format": lambda kind: Format(kind).label,
            "ending": lambda ending: Ending(ending).won,
            "card": lambda slug: reverse("matches:match", args=[slug]),
        }

    def say(self, told: Fact | str) -> str:
        """The first release stored its notes as text."""
        return told if isinstance(told, str) else fill(told, MESSAGES, self.naming)

    def each(self, facts: Iterable[Fact | str]) -> list[str]:
        return [self.say(told) for told in facts]

    def _entry(self, ids: list[int]) -> str:
        if entry := self.entries.get(tuple(ids)):
            return str(entry)
        kept, names = zip(*(self._records.get(pk, (0, "")) for pk in ids), strict=True)
        return str(self.entries.get(kept) or " & ".join(n or _("Deleted player") for n in names))

    @cached_property
    def _records(self) -> dict[int, tuple[int, str]]:
        """The id and the name that each id stands for today, after any merges."""
        players = Player.objects.filter(club=self.tournament.club_id)
        rows = players.values_list("pk", "merged_records", "name")
        return {was: (pk, name) for pk, merged, name in rows for was in (pk, merged)}
