"""How entries are named in public, so that no two can be taken for each other."""

from collections import defaultdict
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.matches.names import isolate
from scoring.players.likeness import words
from scoring.tournaments.models import Entry
from scoring.tournaments.programme import Programme


@dataclass(frozen=True, slots=True)
class Name:
    entry: Entry
    text: str
    #: What tells it from a namesake; empty if it has none.
    tag: str
    club: str
    country: str
    url: str

    def __str__(self) -> str:
        """For running text."""
        return isolate(self.text) + (f" ({isolate(self.tag)})" if self.tag else "")

    @property
    def plain(self) -> str:
        return f"{self.text} ({self.tag})" if self.tag else self.text

    @property
    def origin(self) -> str:
        return " · ".join(part for part in (self.club, self.country) if part not in ("", self.tag))


def names_of(programme: Programme) -> dict[int, Name]:
    """By entry id, in alphabetical order."""
    alike: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for entry in programme.entries.values():
        alike[tuple(words(str(entry)))].append(entry)
    entrants = reverse("tournaments:entrants", args=[programme.tournament.slug])
    return {
        entry.pk: Name(
            entry, str(entry), tag, _club(entry), _country(entry), f"{entrants}{entry.pk}/"
        )
        for _words, namesakes in sorted(alike.items())
        for entry, tag in zip(namesakes, _tags(namesakes), strict=True)
    }


def _tags(namesakes: list[Entry]) -> list[str]:
    """Their clubs if those differ, or their countries, or else the order in which they entered."""
    if len(namesakes) == 1:
        return [""]
    for fact in (_club, _country):
        tags = [fact(entry) for entry in namesakes]
        if all(tags) and len({tag.casefold() for tag in tags}) == len(tags):
            return tags
    return [_("no. {number}").format(number=n + 1) for n in range(len(namesakes))]


def _club(entry: Entry) -> str:
    return " / ".join(dict.fromkeys(p.plays_for for p in entry.players if p.plays_for))


def _country(entry: Entry) -> str:
    return " / ".join(dict.fromkeys(p.country for p in entry.players if p.country))
