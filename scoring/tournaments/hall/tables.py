"""What the desk decides about the tables, their codes and the round clock."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.matches.access import shut_out
from scoring.matches.models import Umpire, new_key
from scoring.tournaments.changes import Desk, changing, leave_table
from scoring.tournaments.models import Fixture, Table, Tournament
from scoring.tournaments.trail import By, fact
from scoring.web.checks import check_range

MOST_TABLES = 256
LONGEST_ROUND_MINUTES = 600


def set_tables(tournament: Tournament, by: By, count: int, confirmed: bool = True) -> None:
    """Tables 1 to `count`. One that goes takes its code along, and its fixture waits."""
    check_range("tables", count, 1, MOST_TABLES)
    with changing(tournament, by, confirmed, cautious=True) as desk:
        going = desk.tournament.tables.filter(number__gt=count)
        codes = list(going.values_list("key", flat=True))
        going.delete()
        Table.objects.bulk_create(
            Table(tournament=desk.tournament, number=number)
            for number in range(len(desk.programme.tables) + 1, count + 1)
        )
        desk.done.append(fact("tables", count=count))
    _end_codes(tournament, codes)


def revoke_code(tournament: Tournament, by: By, number: int) -> None:
    """Give a table a new code, and shut out whoever came by the old one, wherever they are now."""
    with changing(tournament, by) as desk:
        table = desk.tournament.tables.filter(number=number).first()
        if table is None:
            raise RefusedError("table", _("There is no such table."))
        old, table.key = table.key, new_key()
        table.save()
        desk.done.append(fact("code_replaced", number=number))
    _end_codes(tournament, [old])


def _end_codes(tournament: Tournament, codes: list[str]) -> None:
    """After the tournament's lock: signing a card takes the match's lock first, and then that."""
    shut_out(Umpire.objects.filter(match__club=tournament.club_id, code__in=codes))


def put_off(tournament: Tournament, by: By, fixture_id: int, confirmed: bool = True) -> None:
    """Free a fixture's table and players until it is called again."""
    with changing(tournament, by, confirmed, cautious=True) as desk:
        fixture = _to_play(desk, fixture_id)
        fixture.put_off = True
        fixture.save()
        desk.done.append(fact("put_off", fixture=fixture))


def call(
    tournament: Tournament,
    by: By,
    fixture_id: int,
    table: int | None = None,
    confirmed: bool = True,
) -> None:
    """Send a fixture to that table, or to the next free one. Any that is there makes way."""
    with changing(tournament, by, confirmed, cautious=True) as desk:
        fixture = _to_play(desk, fixture_id)
        fixture.put_off = False
        if table is not None:
            _move(desk, fixture, table)
        fixture.save()
        desk.done.append(fact("called", fixture=fixture))


def _move(desk: Desk, fixture: Fixture, table: int) -> None:
    if not 1 <= table <= len(desk.programme.tables):
        raise RefusedError("table", _("There is no such table."))
    for other in desk.programme.fixtures:
        if other.at_table and other is not fixture:
            if other.table == table:
                if fixture.at_table:
                    other.table = fixture.table
                else:
                    leave_table(other)
                other.save()
            elif not set(other.sides).isdisjoint(fixture.sides):
                message = _("One of them is playing at table {number}.").format(number=other.table)
                raise RefusedError("fixture", message)
    fixture.table, fixture.at_table = table, True


def _to_play(desk: Desk, fixture_id: int) -> Fixture:
    fixture = desk.own(desk.programme.fixtures, fixture_id, "fixture")
    if not (fixture.to_play and fixture.round.draw.published):
        raise RefusedError("fixture", _("That match is not waiting to be played."))
    if fixture.online:
        raise RefusedError("fixture", _("That match is being played online. Call that off first."))
    return fixture


def start_clock(tournament: Tournament, by: By, minutes: int, warning_minutes: int = 5) -> None:
    check_range("minutes", minutes, 1, LONGEST_ROUND_MINUTES)
    check_range("warning_minutes", warning_minutes, 0, LONGEST_ROUND_MINUTES)
    with changing(tournament, by) as desk:
        desk.tournament.warning_minutes = warning_minutes
        _set_clock(desk.tournament, minutes * 60, running=True)
        desk.done.append(fact("clock_started", count=minutes))


def run_clock(tournament: Tournament, by: By, running: bool) -> None:
    """Pause the clock, or let it go on."""
    with changing(tournament, by) as desk:
        _set_clock(desk.tournament, desk.tournament.seconds_left, running)


def clear_clock(tournament: Tournament, by: By) -> None:
    with changing(tournament, by) as desk:
        _set_clock(desk.tournament, None, running=False)


def _set_clock(tournament: Tournament, seconds: float | None, running: bool) -> None:
    tournament.clock_ends = tournament.clock_stands = None
    if seconds is not None and running:
        tournament.clock_ends = timezone.now() + timedelta(seconds=seconds)
    elif seconds is not None:
        tournament.clock_stands = round(seconds)
