"""A hall's matches and a player's day as plain values, which can be drawn as a `fragment`."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo


class TileSide(NamedTuple):
    name: str
    pair: bool
    scores: tuple[int, ...]
    won: bool


class Tile(NamedTuple):
    fixture_id: int
    title: str
    sides: tuple[TileSide, ...]
    #: At a table:
    table: int | None = None
    begun: bool = False
    called_at: datetime | None = None
    due_at: datetime | None = None
    zone: ZoneInfo | None = None
    #: Waiting:
    put_first: bool = False
    why: str = ""
    about: str = ""
    #: Decided:
    ending: str = ""


class OwnEntry(NamedTuple):
    url: str
    event: str
    name: str
    checked_in: bool
    withdrawn: bool


class PlayersDay(NamedTuple):
    paused: bool
    entries: tuple[OwnEntry, ...]
    now: Tile | None
    to_come: tuple[Tile, ...]
    played: tuple[Tile, ...]
