"""Which fixture is played at which table."""

from collections import Counter

from scoring.tournaments.models import Fixture
from scoring.tournaments.programme import Programme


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
