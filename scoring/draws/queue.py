"""Which match is called to which table, and why each of the others waits. Times are in seconds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

#: The share of a person's play in their other events that a match of theirs is taken to hold up.
#: They may be knocked out of those, and can play them while this event waits for others.
OTHER_EVENTS = 0.25


@dataclass(frozen=True, slots=True)
class Queued:
    """A match that is ready to be played, or is at a table."""

    id: int
    event: int
    players: tuple[int, ...]
    #: How long it is expected to take; and the same with all the rounds that have to follow it.
    length: float = 0
    depending: float = 0
    #: Where it is, if `at_table`. Otherwise where it once was, and would go back to.
    table: int | None = None
    at_table: bool = False
    called_at: float = 0
    #: Its place in the organiser's own order.
    turn: int | None = None
    not_before: float = 0
    streamed: bool = False
    #: Only in a forecast: the matches that it takes its players from.
    after: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Room:
    tables: frozenset[int]
    #: Those of them that are for the stream.
    kept: frozenset[int] = frozenset()
    rest: float = 0
    #: By player: when they last left a table.
    left_at: Mapping[int, float] = field(default_factory=dict)
    paused: bool = False
    #: What people have yet to play that is not ready, such as a match with no opponent so far.
    ahead: tuple[Queued, ...] = ()


class Cause(StrEnum):
    NOT_BEFORE = auto()
    PLAYING = auto()
    RESTING = auto()
    PAUSED = auto()
    STREAM = auto()
    NO_TABLE = auto()


@dataclass(frozen=True, slots=True)
class Wait:
    cause: Cause
    player: int | None = None
    #: The match that the player is in.
    busy_in: Queued | None = None
    until: float | None = None


@dataclass(frozen=True, slots=True)
class Calls:
    #: Both by the match's id, and in the order of the queue.
    tables: dict[int, int]
    waits: dict[int, Wait]
    #: When the mere passing of time may let another match start.
    next_at: float | None


def in_order(matches: Sequence[Queued], room: Room) -> list[Queued]:
    """The organiser's order, and then by the play that depends on each. Equals keep their places.

    That is the rest of its event, and a share of what its players have left in others.
    """
    left: dict[int, dict[int, float]] = defaultdict(dict)
    for match in (*matches, *room.ahead):
        for player in match.players:
            own = left[player]
            own[match.event] = max(own.get(match.event, 0), match.depending)

    def place(match: Queued) -> tuple[bool, int, float]:
        elsewhere = (sum(left[p].values()) - left[p][match.event] for p in match.players)
        held_up = match.depending + OTHER_EVENTS * sum(elsewhere)
        return match.turn is None, match.turn or 0, -held_up

    return sorted(matches, key=place)


def call(
    matches: Sequence[Queued],
    room: Room,
    now: float,
    sat: Callable[[Queued, int], int] | None = None,
) -> Calls:
    """Fill every table that can be filled. A match gets the one at which it has `sat` least."""
    free = set(room.tables) - {match.table for match in matches if match.at_table}
    # One that has had a table, in a round since restored say, goes back to it before all others.
    order = sorted(in_order(matches, room), key=lambda m: m.turn is None and m.table not in free)
    tables, playing = _fill(order, room, now, sat)
    waits = {
        match.id: _why(match, playing, room, now)
        for match in order
        if not match.at_table and match.id not in tables
    }
    times = [wait.until for wait in waits.values() if wait.until]
    idle = len(tables) < len(free)
    return Calls(tables, waits, min(times, default=None) if idle else None)


def _fill(
    order: Sequence[Queued], room: Room, now: float, sat: Callable[[Queued, int], int] | None = None
) -> tuple[dict[int, int], dict[int, Queued]]:
    """The table of each match that is called, and the match that each player is then in."""
    seated = [match for match in order if match.at_table]
    playing = {player: match for match in seated for player in match.players}
    free = set(room.tables) - {match.table for match in seated}
    tables: dict[int, int] = {}
    for match in order:
        if not free or room.paused:
            break
        if match.at_table or not playing.keys().isdisjoint(match.players):
            continue
        open_ = free & room.kept if match.streamed and room.kept else free - room.kept
        if not open_ or hindrance(match, playing, room, now):
            continue
        if match.table in open_:
            table = match.table
        else:
            table = min((sat(match, n), n) for n in open_)[1] if sat else min(open_)
        tables[match.id] = table
        free.remove(table)
        playing |= dict.fromkeys(match.players, replace(match, table=table, at_table=True))
    return tables, playing


def hindrance(match: Queued, playing: Mapping[int, Queued], room: Room, now: float) -> Wait | None:
    """What keeps it from starting, even on a free table."""
    if match.not_before > now:
        return Wait(Cause.NOT_BEFORE, until=match.not_before)
    for player in match.players:
        if player in playing:
            return Wait(Cause.PLAYING, player, playing[player])
    if room.rest:
        rests = [(room.left_at[p] + room.rest, p) for p in match.players if p in room.left_at]
        until, player = max(rests, default=(now, 0))
        if until > now:
            return Wait(Cause.RESTING, player, until=until)
    return None


def _why(match: Queued, playing: Mapping[int, Queued], room: Room, now: float) -> Wait:
    if room.paused:
        return Wait(Cause.PAUSED)
    for_a_table = Cause.STREAM if match.streamed and room.kept else Cause.NO_TABLE
    return hindrance(match, playing, room, now) or Wait(for_a_table)


def forecast(matches: Iterable[Queued], room: Room, now: float) -> dict[int, float]:
    """When each waiting match would be called, if all took their expected length.

    One that is overdue is given a tenth of its length more.
    """
    left = {match.id: match for match in in_order(list(matches), room)}
    ends = {
        match.id: max(match.called_at + match.length, now + match.length / 10)
        for match in left.values()
        if match.at_table
    }
    starts, left_at = {}, dict(room.left_at)
    room = replace(room, left_at=left_at)
    held = {match.not_before for match in left.values()}
    while len(ends) < len(left):
        ready = [m for m in left.values() if not m.after or left.keys().isdisjoint(m.after)]
        called = _fill(ready, room, now)[0] if any(not m.at_table for m in ready) else {}
        for pk, table in called.items():
            left[pk] = replace(left[pk], table=table, at_table=True)
            starts[pk], ends[pk] = now, now + left[pk].length
        free_at = held.union(at + room.rest for at in left_at.values()) if room.rest else held
        if not (times := [*ends.values(), *(at for at in free_at if at > now)]):
            break
        now = min(times)
        for pk in [pk for pk, end in ends.items() if end <= now]:
            del ends[pk]
            left_at |= dict.fromkeys(left.pop(pk).players, now)
    return starts
