"""A hall as its screens show it: what is on each table, what waits and why, and a person's day."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from itertools import islice
from math import ceil
from statistics import median

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.draws import Outcome, queue
from scoring.draws.queue import Queued
from scoring.matches.models import Match
from scoring.players.models import Player
from scoring.players.name_search import words
from scoring.tournaments.floor import Floor
from scoring.tournaments.models import Entry, Fixture, Meet, Table
from scoring.tournaments.pages import waiting
from scoring.tournaments.pages.noticeboard import Noticeboard, Written, shared
from scoring.tournaments.pages.tiles import OwnEntry, PlayersDay, Tile, TileSide
from scoring.tournaments.programme import Programme
from scoring.tournaments.stages import results

#: A round robin may have thousands of matches waiting, or put off.
MOST_LISTED, MOST_FORECAST = 12, 300
#: A hall with more tables than this shows its free ones as numbers alone.
MOST_TILES = 36
#: The day's own pace counts once so many matches have lasted at least so long.
LEAST_TIMED, SHORTEST_SECONDS = 5, 300
#: It is taken from so many of the latest.
MOST_TIMED = 50
ROUNDED_TO_SECONDS = 300


@dataclass(frozen=True)
class HallMatch:
    """A match as the hall's screens list it."""

    hall: "HallBoard"
    fixture: Fixture

    @property
    def title(self) -> str:
        fixture = self.fixture
        several = len(self.hall.programmes) > 1
        where = f"{fixture.tie.a} – {fixture.tie.b}" if fixture.tie else str(fixture.round)
        return f"{fixture.tournament} · {where}" if several else where

    @property
    def due_at(self) -> datetime | None:
        due = self.fixture.due_at
        return due if due and due > self.hall.floor.now else None

    @property
    def games(self) -> list[list[int]]:
        return self.hall.running.get(self.fixture.match_id or 0, self.fixture.games)

    @property
    def score(self) -> str:
        return ", ".join(f"{first}–{second}" for first, second in self.games)

    @property
    def sides(self) -> list[tuple[Entry | None, list[int], bool]]:
        """Each with its score in every game so far, and whether it has won."""
        fixture, games = self.fixture, self.games
        return [
            (entry, [game[side] for game in games], fixture.winner == side)
            for side, entry in enumerate((fixture.a, fixture.b))
        ]

    @property
    def why(self) -> str:
        fixture = self.fixture
        if None in fixture.sides:
            return _("Opponent to be decided")
        if fixture.in_league and fixture.put_off:
            return _("On any evening")
        if fixture.is_tie:
            return _("Waiting for line-ups")
        if fixture.put_off:
            return _("Put off until the desk calls it")
        return _("Online") if fixture.online else waiting.reason(self.hall.floor, fixture)

    @property
    def ending(self) -> str:
        """Unless the score says how it ended."""
        return "" if self.fixture.outcome == Outcome.PLAYED else results.in_words(self.fixture)

    @property
    def about(self) -> str:
        """When it should be called, if that can be told."""
        start = self.hall.forecast.get(self.fixture.pk)
        rounded = start and ceil(start / ROUNDED_TO_SECONDS) * ROUNDED_TO_SECONDS
        return waiting.clock_time(self.hall.floor, rounded) if rounded else ""

    @property
    def tile(self) -> Tile:
        fixture = self.fixture
        sides = tuple(
            TileSide(str(entry or "?"), bool(entry and entry.partner_id), tuple(scores), won)
            for entry, scores, won in self.sides
        )
        tile = Tile(fixture.pk, self.title, sides)
        if fixture.at_table:
            return tile._replace(
                table=fixture.table,
                begun=bool(fixture.match_id),
                called_at=fixture.called_at,
                due_at=fixture.due_at,
                zone=self.hall.meet.zone,
            )
        if fixture.decided:
            return tile._replace(ending=self.ending)
        return tile._replace(put_first=fixture.turn is not None, why=self.why, about=self.about)


class HallBoard(Written):
    """`own` stands in for the programme of its event, which is otherwise the noticeboard's."""

    def __init__(
        self, meet: Meet, own: Programme | None = None, floor: Floor | None = None
    ) -> None:
        super().__init__()
        self.meet, played_here = meet, meet.events.filter(imported_from="")
        self.programmes = [
            own
            if own and own.tournament == event
            else shared(event, lambda event=event: Noticeboard(event)).programme  # type: ignore[misc]
            for event in played_here.select_related("club", "meet").order_by("date", "pk")
        ]
        self.floor = floor or Floor(meet, [programme.tournament for programme in self.programmes])

    @cached_property
    def matches(self) -> dict[int, Fixture]:
        every = (fixture for programme in self.programmes for fixture in programme.matches)
        return {fixture.pk: fixture for fixture in every if not fixture.off_the_programme}

    @cached_property
    def now(self) -> list[HallMatch]:
        seated = (fixture for fixture in self.matches.values() if fixture.at_table)
        return [HallMatch(self, fixture) for fixture in sorted(seated, key=lambda f: f.table or 0)]

    @cached_property
    def running(self) -> dict[int, list[list[int]]]:
        """By a card's id. A programme is not read again for each board that is won."""
        cards = Match.objects.filter(pk__in=[slot.fixture.match_id for slot in self.now])
        return dict(cards.values_list("pk", "games"))

    @cached_property
    def _tables(self) -> list[tuple[Table, HallMatch | None]]:
        seated = {slot.fixture.table: slot for slot in self.now}
        return [(table, seated.get(table.number)) for table in self.floor.tables]

    @property
    def tiles(self) -> list[tuple[Table, HallMatch | None]]:
        return [tile for tile in self._tables if tile[1] or len(self._tables) <= MOST_TILES]

    @property
    def other_tables(self) -> list[Table]:
        many = len(self._tables) > MOST_TILES
        return [table for table, slot in self._tables if many and not slot]

    @cached_property
    def waiting(self) -> list[HallMatch]:
        """In the order in which they should be called."""
        calls = self.floor.calls
        ids = [pk for pk in (*calls.tables, *calls.waits) if pk in self.matches]
        ids.sort(key=lambda pk: self.forecast.get(pk, float("inf")))
        return [HallMatch(self, self.matches[pk]) for pk in ids if not self.matches[pk].at_table]

    @property
    def queue_length(self) -> int:
        return sum(not match.at_table for match in self.floor.matches) + self.floor.unread.total()

    @property
    def next(self) -> list[HallMatch]:
        return self.waiting[:MOST_LISTED]

    @cached_property
    def put_off(self) -> list[HallMatch]:
        unseated = (f for f in self.matches.values() if f.put_off and f.to_play)
        return [HallMatch(self, f) for f in unseated if f.stopped or not f.in_league]

    @cached_property
    def cards(self) -> list[Fixture]:
        return [fixture for fixture in self.matches.values() if fixture.card_waiting]

    @cached_property
    def played(self) -> list[HallMatch]:
        """On a table, the latest first."""
        done = [f for f in self.matches.values() if f.left_at and f.decided]
        done.sort(key=lambda fixture: fixture.left_at or self.floor.now, reverse=True)
        return [HallMatch(self, fixture) for fixture in done]

    @property
    def latest(self) -> list[HallMatch]:
        return self.played[:MOST_LISTED]

    # When

    @cached_property
    def forecast(self) -> dict[int, float]:
        ready = queue.in_order(self.floor.matches, self.floor.room)
        ready.sort(key=lambda match: not match.at_table)
        matches = islice([*ready, *self._awaiting_winners()], MOST_FORECAST)
        paced = (replace(match, length=match.length * self._pace) for match in matches)
        return queue.forecast(paced, self.floor.room, self.floor.now.timestamp())

    @cached_property
    def _pace(self) -> float:
        """How long matches are taking, against what was expected of them."""
        timings = self.floor.timings
        ratios = [
            took / timings[f.round_id].length
            for f in (one.fixture for one in self.played[:MOST_TIMED])
            if f.called_at and f.left_at and f.outcome == Outcome.PLAYED and f.round_id in timings
            if (took := (f.left_at - f.called_at).total_seconds()) >= SHORTEST_SECONDS
        ]
        return median(ratios) if len(ratios) >= LEAST_TIMED else 1

    def _awaiting_winners(self) -> Iterator[Queued]:
        for programme in self.programmes:
            for fixture, after in programme.awaiting_winners:
                if timing := self.floor.timings.get(fixture.round_id):
                    yield replace(timing, id=fixture.pk, players=fixture.player_ids, after=after)

    # Who

    @cached_property
    def entered(self) -> dict[Player, list[Entry]]:
        entered = defaultdict(list)
        for programme in self.programmes:
            for entry in programme.entries.values():
                for player in entry.players:
                    entered[player].append(entry)
        return dict(entered)

    @property
    def people(self) -> list[Player]:
        """In the reader's alphabetical order."""
        return self.once(
            "people", lambda: sorted(self.entered, key=lambda player: words(player.shown_name))
        )

    @property
    def by_name(self) -> list[tuple[Player, HallMatch]]:
        """Those who are at a table, or in one of the next matches."""
        slots = reversed([*self.now, *self.next])
        where = {pk: slot for slot in slots for pk in slot.fixture.player_ids}
        return [(player, where[player.pk]) for player in self.people if player.pk in where]

    @cached_property
    def _fixtures_by_player(self) -> dict[int, list[Fixture]]:
        own = defaultdict(list)
        for programme in self.programmes:
            ties = programme.outstanding if programme.tournament.tie else []
            unseated = [f for f in ties if f.is_tie and not f.parts]
            for fixture in (*programme.matches, *unseated):
                if not (fixture.off_the_programme or fixture.skipped):
                    for pk in fixture.player_ids:
                        own[pk].append(fixture)
        return own

    @cached_property
    def _by_id(self) -> dict[int, Player]:
        return {player.pk: player for player in self.entered}

    def day_of(self, player_id: int) -> PlayersDay | None:
        player = self._by_id.get(player_id)
        if player is None:
            return None
        own = self._fixtures_by_player.get(player_id, [])
        to_come = [f for f in own if not (f.decided or f.card_waiting or f.at_table)]
        to_come.sort(key=lambda fixture: self.forecast.get(fixture.pk, float("inf")))
        played = [f for f in reversed(own) if f.decided and None not in f.sides]
        return PlayersDay(
            self.meet.paused,
            tuple(map(self._own_entry, self.entered[player])),
            next((HallMatch(self, fixture).tile for fixture in own if fixture.at_table), None),
            tuple(HallMatch(self, fixture).tile for fixture in to_come[:MOST_LISTED]),
            tuple(HallMatch(self, fixture).tile for fixture in played),
        )

    def _own_entry(self, entry: Entry) -> OwnEntry:
        event = entry.tournament
        assert event
        entrants = self.once(event, lambda: reverse("tournaments:entrants", args=[event.slug]))
        url = f"{entrants}{entry.pk}/"
        return OwnEntry(url, str(event), str(entry), entry.checked_in, entry.withdrawn)


def hall_board(meet: Meet) -> HallBoard:
    return shared(meet, lambda: HallBoard(meet))
