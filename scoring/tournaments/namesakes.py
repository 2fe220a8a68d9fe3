"""Tells apart the entries of a tournament that have the same name."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from scoring.players.name_search import words
from scoring.tournaments.models import Entry
from scoring.web import languages


def tag_namesakes(entries: Iterable[Entry]) -> None:
    """Those who are alike in either spelling, so that a tag is there for every reader."""
    first: dict[tuple[str, ...], Entry] = {}
    alike: dict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        keys = [_folded(name) for name in dict.fromkeys((entry.name, entry.other_name))]
        leader = next((first[key] for key in keys if key in first), entry)
        first |= {key: leader for key in keys if key not in first}
        alike[id(leader)].append(entry)
        entry.written_tag, entry.namesake = "", 0
    for namesakes in (found for found in alike.values() if len(found) > 1):
        _tag(namesakes)


@lru_cache(maxsize=2**12)
def _folded(name: str) -> tuple[str, ...]:
    return tuple(words(name))


def _tag(namesakes: list[Entry]) -> None:
    """By their clubs if those differ, or their countries, or else the order of their entry."""
    for fact in (club_of, country_of):
        tags = [fact(entry) for entry in namesakes]
        if all(tags) and len({tag.casefold() for tag in tags}) == len(tags):
            for entry, tag in zip(namesakes, tags, strict=True):
                entry.written_tag = tag
            return
    with languages.unread():
        for number, entry in enumerate(namesakes, 1):
            entry.namesake = number
            entry.written_tag = entry.tag


def club_of(entry: Entry) -> str:
    if entry.team_id:
        return ""
    return " / ".join(dict.fromkeys(p.plays_for for p in entry.players if p.plays_for))


def country_of(entry: Entry) -> str:
    if entry.team_id:
        return ""
    return " / ".join(dict.fromkeys(p.country for p in entry.players if p.country))
