"""Who did what at the desk: written as facts, and read in words."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from scoring.laws.facts import Fact
from scoring.matches.log import Author
from scoring.matches.models import Capacity, Match
from scoring.players.models import User
from scoring.tournaments.facts import Wording
from scoring.tournaments.models import Change, Entry, Program, Tournament
from scoring.tournaments.namesakes import tag_namesakes


@dataclass(frozen=True, slots=True)
class Guest:
    """Somebody who umpired by a table's code, under one of that card's `author_names`."""

    card: Match
    number: int


#: None for an account that has been deleted since.
By = User | Guest | Program | None


@dataclass(frozen=True, slots=True)
class Line:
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


def lines(tournament: Tournament, changes: Iterable[Change]) -> list[Line]:
    entries = tournament.entries.select_related(*Entry.SEATS)
    tag_namesakes(entries)
    wording = Wording(tournament, entries)
    return [
        Line(one.at, one.author_name, one.old_text or "\n".join(wording.each(one.facts)))
        for one in changes
    ]
