"""Who did what at the desk, and a draw's notes: kept as facts, and worded with today's names.

A fact refers to no row but a player's or a team's, so it outlives entries and rounds.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.laws.facts import Fact
from scoring.laws.wording import fill
from scoring.matches.log import Author
from scoring.matches.models import Capacity, Match
from scoring.matches.results import Ending
from scoring.players.models import Player, User
from scoring.players.spellings import shown
from scoring.tournaments.catalogue import MESSAGES
from scoring.tournaments.models import (
    Change,
    Draw,
    Entry,
    Fixture,
    Program,
    Round,
    Stage,
    Team,
    Tournament,
)
from scoring.tournaments.namesakes import tag_namesakes
from scoring.tournaments.plans import Format


def fact(key: str, **values: Any) -> Fact:
    """A value may be one of a tournament's rows, a list of them, or None for an unknown side."""
    return {"key": key, **{name: stored(value) for name, value in values.items()}}


def stored(value: Any) -> Any:
    match value:
        case Entry(team_id=int()):
            return fact("team", team=value.team_id)
        case Entry():
            return fact("entry", players=value.player_ids)
        case Fixture():
            return fact("fixture", round=value.round, a=value.a, b=value.b)
        case Round():
            return value.called
        case Draw() if value.plan.format is Format.SWISS:
            return fact("round", number=value.number)
        case Draw() | Stage() if value.plan.is_band:
            return fact("band", format=value.plan.format.value, place=value.plan.from_place)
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
        self.entries = {entry.player_ids: entry for entry in entries if not entry.team_id}
        self.naming = {
            "players": self._entry,
            "team": lambda pk: self._teams[pk],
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
    def _teams(self) -> dict[int, str]:
        return dict(Team.objects.filter(club=self.tournament.club_id).values_list("pk", "name"))

    @cached_property
    def _records(self) -> dict[int, tuple[int, str]]:
        """The id and the name that each id stands for today, after any merges."""
        players = Player.objects.filter(club=self.tournament.club_id)
        rows = players.values_list("pk", "merged_records", "name", "other_name")
        return {was: (pk, shown(*names)) for pk, merged, *names in rows for was in (pk, merged)}


@dataclass(frozen=True, slots=True)
class Guest:
    """Somebody who umpired by a table's code, under one of that card's `author_names`."""

    card: Match
    number: int


#: None for an account that has been deleted since.
By = User | Guest | Program | None


@dataclass(frozen=True, slots=True)
class TrailLine:
    at: datetime
    by: str
    text: str


def author_of(card: Match, author: Author) -> By:
    """Of an event that has been written on that card."""
    if author.capacity == Capacity.MEMBER and author.identity:
        return author.identity.user
    return Guest(card, card.author_number(author.name))


def write(tournament: Tournament, by: By, facts: list[Fact]) -> None:
    change = Change(tournament=tournament, facts=facts)
    if isinstance(by, Guest):
        change.card, change.author_number = by.card, by.number
    elif isinstance(by, str):
        change.program = by
    else:
        change.user = by
    change.save()


def lines(tournament: Tournament, changes: Iterable[Change]) -> list[TrailLine]:
    entries = tournament.entries.select_related(*Entry.NAMED_BY)
    tag_namesakes(entries)
    return worded(Wording(tournament, entries), changes)


def worded(wording: Wording, changes: Iterable[Change]) -> list[TrailLine]:
    return [
        TrailLine(one.at, one.author_name, one.old_text or "\n".join(wording.each(one.facts)))
        for one in changes
    ]
