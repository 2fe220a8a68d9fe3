"""What the API says of a tournament. None of it holds a table's key."""

import datetime
from dataclasses import dataclass

import msgspec

from scoring.draws import Outcome, TieBreak, ranking
from scoring.draws.bracket import Node, Section, Seed, Slot, State, Winner
from scoring.draws.ties import TieFormat
from scoring.laws import Options
from scoring.tournaments import models
from scoring.tournaments.plans import Plan
from scoring.tournaments.programme import Programme
from scoring.tournaments.stages import draws
from scoring.web import languages


@dataclass(frozen=True, slots=True)
class TournamentSummary:
    id: str
    name: str
    club: str
    example: bool
    date: datetime.date
    location: str
    doubles: bool
    finished: bool
    seq: int
    imported_from: str

    @classmethod
    def of(cls, one: models.Tournament) -> "TournamentSummary":
        club = one.club
        about = one.date, one.location, one.doubles
        state = one.finished, one.seq, one.imported_from
        return cls(one.slug, one.name, club.slug, club.example, *about, *state)


@dataclass(frozen=True, slots=True)
class ClockOut:
    """`seconds_left` is null while the clock is off, and `ends` unless it runs."""

    seconds_left: float | None
    ends: datetime.datetime | None
    warning_minutes: int

    @classmethod
    def of(cls, tournament: models.Tournament) -> "ClockOut":
        return cls(tournament.seconds_left, tournament.clock_ends, tournament.warning_minutes)


@dataclass(frozen=True, slots=True)
class DrawOut:
    """A Swiss round, or the whole of any other stage. `seats` are entries in seed order."""

    id: int
    number: int
    status: str
    seats: list[int]
    notes: list[str]

    @classmethod
    def of(cls, programme: Programme, draw: models.Draw) -> "DrawOut":
        return cls(draw.pk, draw.number, draw.status, draw.seats, draws.notes_on(programme, draw))


@dataclass(frozen=True, slots=True)
class StageOut:
    """`lot` is the recorded number of a random draw."""

    id: int
    plan: Plan
    lot: int | None
    draws: list[DrawOut]

    @classmethod
    def of(cls, programme: Programme, stage: models.Stage, shown: list[models.Draw]) -> "StageOut":
        own = [DrawOut.of(programme, draw) for draw in shown if draw.stage == stage]
        by_lot = stage == programme.stages[0] and own and stage.plan.seeding.uses_lot
        return cls(stage.pk, stage.plan, stage.lot if by_lot else None, own)


@dataclass(frozen=True, slots=True)
class TournamentOut(TournamentSummary):
    time_zone: str
    desk_accepts: bool
    recording: str
    tables: int
    clock: ClockOut
    stages: list[StageOut]
    meet: str
    tie: TieFormat | None


@dataclass(frozen=True, slots=True)
class PlayerOut:
    id: int
    name: str
    plays_for: str
    country: str
    other_name: str


@dataclass(frozen=True, slots=True)
class EntryOut:
    """A team has its one name in `names`, and its squad in `players`."""

    id: int
    names: list[str]
    players: list[PlayerOut]
    seed: int | None
    checked_in: bool
    withdrawn: bool

    @classmethod
    def of(cls, entry: models.Entry) -> "EntryOut":
        players = [
            PlayerOut(p.pk, p.name, p.plays_for, p.country, p.other_name) for p in entry.players
        ]
        return cls(entry.pk, entry.names, players, entry.seed, entry.checked_in, entry.withdrawn)


@dataclass(frozen=True, slots=True)
class RowOut:
    """`below_by` is what puts a row of a stage's table under the one above.

    No match of an entry that is `annulled` counts in the table.
    """

    rank: int
    entry: int
    names: list[str]
    withdrawn: bool
    below_by: str | None = None
    points: int = 0
    played: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    buchholz: int = 0
    median_buchholz: int = 0
    net: int = 0
    total: int = 0
    among_tied: int = 0
    annulled: bool = False
    matches: int = 0
    games: int = 0
    net_among_tied: int = 0

    @classmethod
    def of(
        cls, rank: int, entry: models.Entry, row: ranking.Row | None, below_by: str | None = None
    ) -> "RowOut":
        names = "points", "played", "draws", "losses", *TieBreak, "annulled"
        figures = {name: getattr(row, name) for name in names} if row else {}
        return cls(rank, entry.pk, entry.names, entry.withdrawn, below_by, **figures)


@dataclass(frozen=True, slots=True)
class StandingsOut:
    """`group` counts from 0."""

    stage: int
    group: int
    rows: list[RowOut]


@dataclass(frozen=True, slots=True)
class RoundOut:
    id: int
    name: str
    stage: int
    draw: int
    status: str
    number: int
    options: Options
    not_before: datetime.datetime | None

    @classmethod
    def of(cls, part: models.Round) -> "RoundOut":
        draw = part.draw
        place = draw.stage_id, draw.pk, draw.status, part.number
        with languages.unread():
            return cls(part.pk, str(part), *place, part.options, part.not_before)


@dataclass(frozen=True, slots=True)
class FixtureOut:
    """`sides` are entries, and `winner` is 0 or 1. `match` is its id under /matches/.

    `shoot_outs` has, for each game, the side that won its shoot-out. It is empty if none had one.
    A tie's one game is the matches that each team won. Each of those is a fixture with its `tie`
    and its `players`, and with the teams as its `sides`. A league's fixture is `put_off` until it
    is started. Only a tournament with a league gives `played_on`.
    """

    id: int
    round: int
    group: int
    sides: tuple[int | None, int | None]
    names: list[list[str]]
    outcome: Outcome
    winner: int | None
    games: list[tuple[int, int]]
    shoot_outs: list[int | None]
    table: int | None
    at_table: bool
    put_off: bool
    card_waiting: bool
    match: str | None
    revision: int
    tie: int | None
    players: list[tuple[int, ...]]
    called_at: datetime.datetime | None
    played_on: datetime.date | None

    @classmethod
    def of(cls, fixture: models.Fixture) -> "FixtureOut":
        worked_out = {
            "round": fixture.round_id,
            "sides": (fixture.tie or fixture).sides,
            "tie": fixture.tie_id,
            "players": [side.player_ids if side else () for side in (fixture.a, fixture.b)],
            "names": [side.names if side else [] for side in (fixture.a, fixture.b)],
            "match": fixture.match.slug if fixture.match else None,
        }
        return msgspec.convert(vars(fixture) | worked_out, cls)


@dataclass(frozen=True, slots=True)
class NodeOut:
    """A match of a bracket. A source is `seed:1`, `winner:KEY` or `loser:KEY`."""

    key: str
    section: Section
    position: int
    sources: list[str]
    state: State
    fixture: FixtureOut

    @classmethod
    def of(cls, node: Node, slot: Slot, fixture: models.Fixture) -> "NodeOut":
        sources = [
            f"seed:{source.index + 1}"
            if isinstance(source, Seed)
            else f"{'winner' if isinstance(source, Winner) else 'loser'}:{source.key}"
            for source in node.sources
        ]
        return cls(
            node.key, node.section, node.position, sources, slot.state, FixtureOut.of(fixture)
        )


@dataclass(frozen=True, slots=True)
class BracketOut:
    stage: int
    draw: int
    status: str
    places: list[NodeOut]
