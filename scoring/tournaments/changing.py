"""The frame around every change to a tournament: lock, change, settle, tell everyone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from django.db import models, transaction
from django.utils.translation import gettext as _

from scoring import live
from scoring.laws import RefusedError
from scoring.laws.facts import Fact
from scoring.signals import tournament_changed
from scoring.tournaments import settling, trail
from scoring.tournaments.facts import Wording, fact
from scoring.tournaments.models import Entry, Tournament
from scoring.tournaments.programme import Programme

M = TypeVar("M", bound=models.Model)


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
        yield desk
        desk.reread()
        desk.consequences += settling.settle(desk.programme)
        programme = desk.programme
        locked.finished = bool(programme.published()) and not (
            programme.upcoming or programme.outstanding
        )
        desk.cautions += _table_changes(annulled, _annulled(programme))
        desk.cautions += _title_changes(champions, programme.champions())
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
