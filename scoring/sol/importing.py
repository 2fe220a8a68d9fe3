"""Bringing a sound export into a club, without keeping its umpires waiting.

SQLite has one writer at a time, so each tournament has a transaction of its own. Nothing in the
file can fail here, and after a crash the same import passes over what it has done.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import connection, transaction

from scoring.history import index
from scoring.players import clubs
from scoring.players.models import Club
from scoring.sol import people, storing
from scoring.sol.models import KnownTournament
from scoring.sol.records import Export
from scoring.sol.reports import Finding, Report
from scoring.sol.surveying import Survey

#: A writer who waits for SQLite looks again every 0.1 s, and would miss any shorter gap.
TURN_SECONDS, GAP_SECONDS = 0.15, 0.11


class Turns:
    def __init__(self) -> None:
        self.held = 0.0

    @contextmanager
    def writing(self) -> Iterator[None]:
        if self.held > TURN_SECONDS and connection.vendor == "sqlite":
            # A long turn shows a busy machine, where those who wait are slow too.
            time.sleep(min(max(GAP_SECONDS, self.held / 2), 1))
            self.held = 0
        started = time.monotonic()
        yield
        self.held += time.monotonic() - started


def bring_in(
    club: Club, export: Export, report: Report, by: str, done: int = 0
) -> Iterator[Finding]:
    """Carry out a `surveying.report`, but for its first `done` tournaments.

    Yields each tournament's finding when it is in, now with its id and any notes on its boards.
    """
    turns = Turns()
    met = people.known(club, export.people)
    strangers = [person for person in export.people if person.guid not in met]
    found = people.namesakes(club, strangers)
    for start in range(0, len(strangers), people.BATCH):
        with turns.writing(), transaction.atomic():
            clubs.hold(club)
            people.enrol(club, strangers[start : start + people.BATCH], found)

    for tourney, finding in zip(export.tourneys[done:], report.tournaments[done:], strict=True):
        if not finding.writes:
            yield finding
            continue
        survey = Survey(export, tourney)
        notes = [*finding.notes, *survey.notes_on_boards()]
        with turns.writing():
            storing.store(club, survey, [*notes, *map(str, finding.differences)], by)
        with turns.writing():
            index.catch_up()
        known = KnownTournament.objects.filter(club=club, guid=tourney.guid)
        yield replace(finding, id=known.values_list("tournament__slug").get()[0], notes=notes)
