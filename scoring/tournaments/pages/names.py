"""How entries are named in public, so that no two can be taken for each other."""

from dataclasses import dataclass

from django.urls import reverse

from scoring.players.name_search import words
from scoring.tournaments.models import Entry
from scoring.tournaments.namesakes import club_of, country_of
from scoring.tournaments.programme import Programme
from scoring.web.text import isolate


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
    entrants = reverse("tournaments:entrants", args=[programme.tournament.slug])
    return {
        entry.pk: Name(
            entry,
            entry.name,
            entry.tag,
            club_of(entry),
            country_of(entry),
            f"{entrants}{entry.pk}/",
        )
        for entry in sorted(programme.entries.values(), key=lambda entry: tuple(words(entry.name)))
    }
