"""Everything that follows by itself from the results and the withdrawals."""

from collections import defaultdict
from collections.abc import Iterator

from scoring.draws import Outcome
from scoring.draws.bracket import Slot, State
from scoring.laws.facts import Fact
from scoring.tournaments.calling import call_to_tables
from scoring.tournaments.facts import fact, stored
from scoring.tournaments.models import Draw, Fixture
from scoring.tournaments.programme import Programme

COLUMNS = [field.attname for field in Fixture._meta.concrete_fields]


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
