"""What the hall may know of a tournament: only what is published, worked out once for everyone."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from threading import Lock
from typing import Any, NamedTuple, TypeVar, cast

from django.http import Http404
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language

from scoring import live
from scoring.draws import Row
from scoring.players.name_search import words
from scoring.tournaments.floor import Floor
from scoring.tournaments.models import Draw, Entry, Fixture, Meet, Round, Stage, Tournament
from scoring.tournaments.namesakes import club_of, country_of
from scoring.tournaments.programme import Programme, RankedEntry
from scoring.web.text import isolate

#: A club can rename a player, or itself, without the tournament's `seq` going up.
KEEP_SECONDS = 20

T = TypeVar("T")


class EntryLink(NamedTuple):
    url: str
    text: str
    tag: str


@dataclass(frozen=True, slots=True)
class EntryName:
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
        """As on record, for a file."""
        tag = self.entry.written_tag if self.tag else ""
        return f"{self.entry.name} ({tag})" if tag else self.entry.name

    @property
    def link(self) -> EntryLink:
        return EntryLink(self.url, self.text, self.tag)

    @property
    def origin(self) -> str:
        return " · ".join(part for part in (self.club, self.country) if part not in ("", self.tag))


def names_of(programme: Programme) -> dict[int, EntryName]:
    """By entry id, in alphabetical order."""
    entrants = reverse("tournaments:entrants", args=[programme.tournament.slug])
    return {
        entry.pk: EntryName(
            entry,
            entry.shown_name,
            entry.tag,
            club_of(entry),
            country_of(entry),
            f"{entrants}{entry.pk}/",
        )
        for entry in sorted(
            programme.entries.values(), key=lambda entry: tuple(words(entry.shown_name))
        )
    }


def compact(template: str, context: dict[str, Any]) -> str:
    return on_one_line(render_to_string(template, context))


def on_one_line(html: str) -> str:
    """A stream is not compressed, and the hall's Wi-Fi carries it once for each phone."""
    return " ".join(filter(None, map(str.strip, html.split("\n"))))


class Written:
    """What is worked out once for all who ask."""

    def __init__(self) -> None:
        self._written: dict[object, Any] = {}
        self._writing: dict[object, Lock] = {}

    def once(self, key: object, write: Callable[[], T]) -> T:
        """The first to ask in a language does the work, and the rest of the hall waits for it."""
        key = key, get_language()
        with self._writing.setdefault(key, Lock()):
            if key not in self._written:
                self._written[key] = write()
            return cast("T", self._written[key])


class Noticeboard(Written):
    """Threads and languages share one: nothing may change it, and words are kept by `once`."""

    def __init__(self, tournament: Tournament) -> None:
        super().__init__()
        self.tournament = tournament
        self.programme = programme = Programme(tournament)
        self.draws = programme.published()
        self.fixtures = [f for f in programme.fixtures_of(*self.draws) if not f.skipped]
        self.by_round: dict[Round, list[Fixture]] = defaultdict(list)
        for fixture in self.fixtures:
            self.by_round[fixture.round].append(fixture)
        self.rounds = sorted(self.by_round, key=lambda r: (r.draw.stage_id, r.draw.number, r.pk))

    @cached_property
    def floor(self) -> Floor:
        return Floor(self.tournament.meet, self.tournament.meet.events.all())

    def name_of(self, side: Entry) -> EntryName:
        """One that a team fields leads to its team's page."""
        if side.plays_in_id is None:
            return self.names[side.pk]
        return EntryName(side, side.shown_name, "", "", "", self.names[side.plays_in_id].url)

    @property
    def names(self) -> dict[int, EntryName]:
        return self.once("names", lambda: names_of(self.programme))

    @cached_property
    def standings(self) -> dict[Stage, list[list[Row]]]:
        every = {stage: self.programme.standings(stage) for stage in self.programme.stages}
        return {stage: tables for stage, tables in every.items() if tables}

    @cached_property
    def ranking(self) -> list[RankedEntry]:
        return self.programme.ranking()

    @cached_property
    def champions(self) -> list[Entry]:
        return self.programme.champions()

    @cached_property
    def outstanding(self) -> set[Fixture]:
        return set(self.programme.outstanding)

    @property
    def in_play(self) -> bool:
        """People may be waiting to be told where to go."""
        return not (self.tournament.finished or self.tournament.imported_from)

    @property
    def brackets(self) -> list[Draw]:
        return [draw for draw in self.draws if draw.has_tree]

    @property
    def has_cross_table(self) -> bool:
        return any(stage.plan.all_play_all for stage in self.standings)

    @property
    def league_is_open(self) -> bool:
        league = self.programme.league
        return bool(league and not self.programme.is_closed(league))

    @cached_property
    def current(self) -> Round | None:
        """Of the latest draw, the first round that is being played or is to come, or its last."""
        latest = self.draws[-1:]
        if latest and latest[0].number == 1:  # and the bands that are played beside it
            latest += self.programme.drawn_beside(latest[0].stage)
        rounds = [part for part in self.rounds if part.draw in latest]
        open_ = (r for r in rounds if any(f.to_play and not f.put_off for f in self.by_round[r]))
        known = [r for r in rounds if any(f.a_id or f.b_id for f in self.by_round[r])]
        unfinished = (r for r in known if not all(f.decided for f in self.by_round[r]))
        return next(open_, None) or next(unfinished, None) or (known[-1] if known else None)

    @property
    def lot(self) -> int | None:
        """The number of the random draw, once that is published."""
        stage = self.draws[0].stage if self.draws else None
        return stage.lot if stage and stage.plan.seeding.uses_lot else None

    def round(self, pk: int) -> Round:
        for part in self.rounds:
            if part.pk == pk:
                return part
        raise Http404

    def title(self, part: Round) -> str:
        """A round's name, with its stage where there is more than one."""
        plain = len(self.programme.stages) == 1 or part.draw.plan.is_league
        return str(part) if plain else f"{part.draw.stage} · {part}"


class Peg:
    """Where the latest of a tournament's or a meet's boards hangs."""

    def __init__(self) -> None:
        self.board: Any = None
        self.seq, self.until = -1, 0.0
        self.lock = Lock()

    def latest(self, seq: int, write: Callable[[], T]) -> T:
        with self.lock:
            if self.seq < seq or time.monotonic() > self.until:
                self.board, self.seq = write(), seq
                self.until = time.monotonic() + KEEP_SECONDS
            return cast("T", self.board)


@lru_cache(maxsize=128)
def _peg(channel: str) -> Peg:
    return Peg()


def shared(of: Tournament | Meet, write: Callable[[], T]) -> T:
    return _peg(of.channel).latest(of.seq, write)


def noticeboard(slug: str) -> Noticeboard:
    """The tournament as it now stands. That takes one query unless it has changed."""
    every = Tournament.objects.select_related("club", "meet")
    tournament = live.read_once(slug, lambda: get_object_or_404(every, slug=slug))
    return shared(tournament, lambda: Noticeboard(tournament))
