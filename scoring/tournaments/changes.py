"""The frame around every change to a tournament: lock, change, settle, tell everyone.

To settle is to do what follows by itself from results and withdrawals: brackets, walkovers, tables.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from django.db import models, transaction
from django.utils.translation import gettext as _

from scoring import live
from scoring.draws import Outcome
from scoring.draws.bracket import Slot, State
from scoring.laws import RefusedError
from scoring.laws.facts import Fact
from scoring.signals import tournament_changed
from scoring.tournaments import trail
from scoring.tournaments.models import Draw, Entry, Fixture, Tournament
from scoring.tournaments.programme import Programme
from scoring.tournaments.trail import Wording, fact, stored

M = TypeVar("M", bound=models.Model)
COLUMNS = [field.attname for field in Fixture._meta.concrete_fields]


class ConsequencesError(Exception):
    """The change reaches further than itself, and was not made. Repeat it with `confirmed`."""

    def __init__(self, consequences: list[str], may_redraw: bool = False) -> None:
        super().__init__(" ".join(consequences))
        self.consequences = consequences
        #: A later bracket was drawn from other standings, and could be drawn again.
        self.may_redraw = may_redraw


@dataclass
class Desk:
    """What a change has to work with, and what it reports."""

    programme: Programme
    #: For the trail.
    done: list[Fact] = field(default_factory=list)
    consequences: list[Fact] = field(default_factory=list)
    #: Lesser consequences. A page asks about them; a program's result or a signed card goes ahead.
    cautions: list[Fact] = field(default_factory=list)
    may_redraw: bool = False

    @property
    def tournament(self) -> Tournament:
        return self.programme.tournament

    def reread(self) -> None:
        self.programme = Programme(self.tournament)

    def own(self, rows: list[M], pk: int, name: str) -> M:
        """The row with that id among this tournament's own."""
        for row in rows:
            if row.pk == pk:
                return row
        raise RefusedError(name, _("That is no longer part of the tournament. Reload the page."))


@contextmanager
def changing(
    tournament: Tournament, by: trail.By, confirmed: bool = True, cautious: bool = False
) -> Iterator[Desk]:
    """One transaction under the tournament's lock.

    Unless `confirmed`, a change with consequences is rolled back and raises `ConsequencesError`.
    So what an organiser is shown first is what really happens, not a second reckoning of it. If
    `cautious`, the same goes for a change with `Desk.cautions`.
    """
    with transaction.atomic():
        locked = Tournament.objects.select_for_update(no_key=True).get(pk=tournament.pk)
        if locked.imported_from:
            raise RefusedError("tournament", locked.import_refusal)
        desk = Desk(Programme(locked))
        date, results = locked.date, _results(desk.programme)
        champions, annulled = desk.programme.champions(), _annulled(desk.programme)
        consoles = _consoles(desk.programme)
        tables = {f.pk: f.table for f in desk.programme.fixtures if f.being_umpired and f.at_table}
        yield desk
        desk.reread()
        desk.consequences += settle(desk.programme)
        programme = desk.programme
        locked.finished = bool(programme.published()) and not (
            programme.upcoming or programme.outstanding
        )
        desk.cautions += _table_changes(annulled, _annulled(programme))
        desk.cautions += _title_changes(champions, programme.champions())
        desk.cautions += _interruptions(tables, programme)
        reach = desk.consequences + desk.cautions
        if not confirmed and (to_confirm := reach if cautious else desk.consequences):
            wording = Wording(locked, programme.entries.values())
            raise ConsequencesError(wording.each(to_confirm), desk.may_redraw)
        locked.seq += 1
        locked.save()
        if desk.done:
            trail.write(locked, by, desk.done + reach)
        since = min(date, locked.date) if _results(programme) != results else None
        tournament_changed.send(Tournament, programme=programme, since=since)
        live.publish(locked.channel)
        now = _consoles(programme)
        for channel, was in consoles.items():
            if now.get(channel) != was:
                live.publish(channel)


def _consoles(programme: Programme) -> dict[str, object]:
    return {f.match.channel: f.for_the_umpire for f in programme.fixtures if f.match}


def _interruptions(tables: dict[int, int | None], programme: Programme) -> Iterator[Fact]:
    """What the change does to matches that were being umpired at those tables."""
    for fixture in programme.fixtures:
        if (table := tables.get(fixture.pk)) is None:
            continue
        if fixture.automatic:
            yield fact("being_recorded", fixture=fixture)
        elif fixture.being_umpired and not fixture.at_table:
            yield fact("play_stops", fixture=fixture, table=table)
        elif fixture.being_umpired and fixture.table != table:
            yield fact("play_moves", fixture=fixture, table=table, number=fixture.table)


def _results(programme: Programme) -> list[tuple[object, ...]]:
    date = programme.tournament.date
    return [
        (date, f.pk, f.round_id, f.sides, f.outcome, f.winner, f.games, f.match_id)
        for f in programme.fixtures_of(*programme.published())
        if f.decided
    ]


def _annulled(programme: Programme) -> list[Entry]:
    ids = {pk for stage in programme.stages for pk in programme.annulled(stage)}
    return [programme.entries[pk] for pk in sorted(ids)]


def _table_changes(was: list[Entry], now: list[Entry]) -> list[Fact]:
    return [
        *(fact("annulled", entry=entry) for entry in now if entry not in was),
        *(fact("reinstated", entry=entry) for entry in was if entry not in now),
    ]


def _title_changes(was: list[Entry], now: list[Entry]) -> list[Fact]:
    if not was or set(was) == set(now):
        return []
    key = "title_moves" if now else "title_taken"
    return [fact(key, was=fact("entries", entries=was), now=fact("entries", entries=now))]


def settle(programme: Programme) -> list[Fact]:
    """Fill brackets, give walkovers and hand out tables. Returns what that undid or decided."""
    before = {fixture.pk: _columns(fixture) for fixture in programme.fixtures}
    consequences: list[Fact] = []
    for draw in programme.draws:
        if draw.stage.plan.is_bracket and draw.status != Draw.Status.WITHDRAWN:
            consequences += _fill(programme, draw)
    for fixture in programme.fixtures_of(*programme.published()):
        _walk_over(programme, fixture)
    call_to_tables(programme)
    for fixture in programme.fixtures:
        if _columns(fixture) != before.get(fixture.pk):
            fixture.save()
    return consequences


def _columns(fixture: Fixture) -> list[object]:
    return [getattr(fixture, name) for name in COLUMNS]


def _fill(programme: Programme, draw: Draw) -> Iterator[Fact]:
    rows: dict[str, list[Fixture]] = defaultdict(list)
    for fixture in programme.fixtures:
        if fixture.round.draw_id == draw.pk:
            rows[fixture.key].append(fixture)
    for key, slot in programme.slots(draw)[1].items():
        fixture = next(row for row in rows[key] if not row.set_aside)
        if not _holds(fixture, slot):
            was, played = stored(fixture), fixture.has_play
            ousted = set(fixture.sides) - {slot.a, slot.b, None}
            fixture = _reseat(programme, fixture, slot, rows[key])
            if played or fixture.has_play or (ousted and draw.published):
                yield _what_changed(was, played, fixture)
        fixture.skipped = slot.state is State.EMPTY
        if slot.state is State.BYE:
            _decide(fixture, Outcome.BYE, int(slot.a is None))
        elif None in fixture.sides:
            _decide(fixture, Outcome.UNPLAYED, None)


def _what_changed(was: Fact, played: bool, now: Fixture) -> Fact:
    said = [fact("set_aside", was=was)] if played else []
    if now.has_play:
        said.append(fact("counts_again", fixture=now))
    elif not played:
        said.append(fact("becomes", was=was, a=now.a, b=now.b))
    elif any(now.sides):
        said.append(fact("takes_place", a=now.a, b=now.b))
    return fact("together", sentences=said)


def _holds(fixture: Fixture, slot: Slot) -> bool:
    """A match that has been played stands, whichever way round its sides are now drawn."""
    sides = slot.a, slot.b
    return fixture.sides == sides or (fixture.has_play and fixture.sides == sides[::-1])


def _reseat(programme: Programme, old: Fixture, slot: Slot, rows: list[Fixture]) -> Fixture:
    """The fixture for a node's new pairing: one set aside earlier, a new one, or the old one."""
    new = next((row for row in rows if row.set_aside and _holds(row, slot)), None)
    if old.has_play:
        old.set_aside = True
        if new is None:
            new = Fixture(
                tournament=old.tournament, round=old.round, position=old.position, key=old.key
            )
            programme.fixtures.insert(programme.fixtures.index(old), new)
    elif new is None:
        new = old
        new.table, new.at_table, new.put_off = None, False, False
        new.revision += 1
    else:
        programme.fixtures.remove(old)
        old.delete()
    new.set_aside = False
    if not new.has_play:
        programme.seat(new, slot.a, slot.b)
        _decide(new, Outcome.UNPLAYED, None)
    return new


def _walk_over(programme: Programme, fixture: Fixture) -> None:
    a, b = fixture.sides
    if (
        a is None
        or b is None
        or fixture.card_waiting
        or (fixture.decided and not fixture.automatic)
    ):
        return
    result = programme.by_withdrawal(a, b, fixture)
    games = fixture.match.state.games if result and fixture.match else ()
    begun = [game for game in games if not game.void and (game.started or any(game.score))]
    if result is None:
        _decide(fixture, Outcome.UNPLAYED, None)
    elif result.outcome is Outcome.WALKOVER and begun:
        _decide(fixture, Outcome.RETIRED, result.winner)
        fixture.games = [list(game.score) for game in begun]
        shoot_outs = [game.shoot_out for game in begun]
        fixture.shoot_outs = shoot_outs if {0, 1}.intersection(shoot_outs) else []
    else:
        _decide(fixture, result.outcome, result.winner)


def _decide(fixture: Fixture, outcome: Outcome, winner: int | None) -> None:
    if (fixture.outcome, fixture.winner) != (outcome, winner):
        fixture.outcome, fixture.winner = outcome, winner
        fixture.games, fixture.shoot_outs = [], []
        fixture.target = fixture.round.options.game_points
        fixture.automatic = outcome is not Outcome.UNPLAYED
        fixture.revision += 1


def call_to_tables(programme: Programme) -> None:
    """Give each free table to the earliest fixture whose players are free.

    Of the free tables, a fixture gets the one at which its players have sat least.
    """
    numbers = {table.number for table in programme.tables}
    ready = [
        fixture
        for fixture in programme.fixtures_of(*programme.published())
        if fixture.to_play and not (fixture.put_off or fixture.online)
    ]
    still_ready = {id(fixture) for fixture in ready}
    for fixture in programme.fixtures:
        if fixture.at_table and not (id(fixture) in still_ready and fixture.table in numbers):
            leave_table(fixture)

    seated = [fixture for fixture in ready if fixture.at_table]
    free = numbers - {fixture.table for fixture in seated}
    busy = {side for fixture in seated for side in fixture.sides}
    sat = Counter(
        (side, f.table)
        for f in programme.fixtures
        if f.table and f.round.draw.published
        for side in f.sides
    )
    # One that has had a table, in a round since restored say, goes back to it before all others.
    for fixture in sorted(ready, key=lambda fixture: fixture.table not in free):
        if free and not fixture.at_table and busy.isdisjoint(fixture.sides):
            least = min((sum(sat[side, n] for side in fixture.sides), n) for n in free)[1]
            table = fixture.table if fixture.table in free else least
            fixture.table, fixture.at_table = table, True
            free.remove(table)
            busy.update(fixture.sides)


def leave_table(fixture: Fixture) -> None:
    """A fixture keeps its table's number only if it was played there, or may be restored."""
    fixture.at_table = False
    if not fixture.has_play and fixture.round.draw.published:
        fixture.table = None


def discard_draft(desk: Desk) -> None:
    if draft := desk.programme.draft:
        desk.cautions.append(fact("draft_discarded", draw=draft))
        Draw.objects.filter(pk=draft.pk).delete()
