"""Bringing a sound export into a club, without keeping its umpires waiting.

SQLite has one writer at a time, so each tournament has a transaction of its own. Nothing in the
file can fail here, and after a crash the same import passes over what it has done.
"""

from collections.abc import Iterator
from dataclasses import replace

from scoring.history import index
from scoring.players import clubs
from scoring.players.models import Club
from scoring.sol import people, storing
from scoring.sol.models import KnownTournament
from scoring.sol.records import Export
from scoring.sol.reports import Finding, Report
from scoring.sol.surveying import Survey
from scoring.tournaments.trail import By
from scoring.web.tasks import WriteTurns


def bring_in(
    club: Club, export: Export, report: Report, by: By, done: int = 0
) -> Iterator[Finding]:
    """Carry out a `surveying.report`, but for its first `done` tournaments.

    Yields each tournament's finding when it is in, now with its id and any notes on its boards.
    """
    turns = WriteTurns()
    met = people.known(club, export.people)
    strangers = [person for person in export.people if person.guid not in met]
    found = people.namesakes(club, strangers)
    for start in range(0, len(strangers), people.BATCH):
        with turns.writing():
            clubs.hold(club)
            people.enrol(club, strangers[start : start + people.BATCH], found)

    for tourney, finding in zip(export.tourneys[done:], report.tournaments[done:], strict=True):
        if not finding.writes:
            yield finding
            continue
        survey = Survey(export, tourney)
        notes = [*survey.notes(), *survey.notes_on_boards()]
        remarks = notes + [one.told | {"entrant": n} for n, one in survey.differences]
        with turns.writing():
            storing.store(club, survey, remarks, by)
        index.catch_up(turns)
        known = KnownTournament.objects.filter(club=club, guid=tourney.guid)
        slug = known.values_list("tournament__slug").get()[0]
        yield replace(finding, id=slug, notes=survey.said(notes))
