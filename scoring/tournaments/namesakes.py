"""Telling apart entries that share a name."""

from collections import defaultdict
from collections.abc import Iterable

from django.utils.translation import gettext as _

from scoring.players.name_search import words
from scoring.tournaments.models import Entry


def tag_namesakes(entries: Iterable[Entry]) -> None:
    alike: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
    for entry in entries:
        alike[tuple(words(entry.name))].append(entry)
    for namesakes in alike.values():
        for entry, tag in zip(namesakes, _tags(namesakes), strict=True):
            entry.tag = tag


def _tags(namesakes: list[Entry]) -> list[str]:
    """Their clubs if those differ, or their countries, or else the order in which they entered."""
    if len(namesakes) == 1:
        return [""]
    for fact in (club_of, country_of):
        tags = [fact(entry) for entry in namesakes]
        if all(tags) and len({tag.casefold() for tag in tags}) == len(tags):
            return tags
    return [_("no. {number}").format(number=n + 1) for n in range(len(namesakes))]


def club_of(entry: Entry) -> str:
    return " / ".join(dict.fromkeys(p.plays_for for p in entry.players if p.plays_for))


def country_of(entry: Entry) -> str:
    return " / ".join(dict.fromkeys(p.country for p in entry.players if p.country))
