"""Every change to an online match: lock it, let what is overdue happen, and settle what follows."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from scoring import live
from scoring.laws import RefusedError
from scoring.laws import match as laws
from scoring.matches import log
from scoring.matches.models import Match
from scoring.ratings import online as ratings
from scoring.tournaments.hall import cards
from scoring.tournaments.models import Program
from simulator.games import pacing, playing, table
from simulator.online import clocks, outages
from simulator.online.clocks import Lapse
from simulator.online.models import Duel, Seat

SERVER = log.Author()


@contextmanager
def changing(match: Match) -> Iterator[tuple[Duel, datetime]]:
    """Gives the locked duel and the time. A flag that has fallen stays so, whatever is refused."""
    outages.make_good()
    refusal = None
    with transaction.atomic():
        match = log.lock(match)
        duel, now = Duel.objects.get(match=match), timezone.now()
        duel.match = match
        if (deadline := clocks.deadline(duel)) and deadline.at <= now:
            with _settling(duel):
                _lapse(duel, deadline.lapse, now)
        try:
            with transaction.atomic(), _settling(duel):
                yield duel, now
        except (RefusedError, log.StaleError) as error:
            refusal = error
    if refusal:
        raise refusal


def catch_up(match: Match) -> None:
    """Do what is overdue, if anything is. It is safe to repeat."""
    with changing(match):
        pass


def duels() -> QuerySet[Duel]:
    return Duel.objects.select_related("match__simulated")


def current(duel: Duel) -> Duel:
    """For whoever looks: they need not wait for the sweep to see a flag fall."""
    if duel.due_at is None or duel.due_at > timezone.now():
        return duel
    catch_up(duel.match)
    return duels().get(pk=duel.pk)


def concede(duel: Duel, side: int, what: str, now: datetime, author: log.Author = SERVER) -> None:
    clocks.stop(duel, now)
    decree(duel, "concede", laws.Concede(side, what=what), author)


def abort(duel: Duel, now: datetime, author: log.Author = SERVER) -> None:
    clocks.stop(duel, now)
    playing.abort(duel.game, author)


def decree(duel: Duel, kind: str, event: laws.MatchEvent, author: log.Author = SERVER) -> None:
    match = duel.match
    step = table.decree(kind, event, match.state, duel.game.table)
    playing.advance(duel.game, step, uuid4(), author)


def _lapse(duel: Duel, lapse: Lapse, now: datetime) -> None:
    match, seat = duel.match, duel.to_act
    if seat is None:
        step = table.make(table.NextBoard(), match.state, duel.game.table)
        playing.advance(duel.game, step, uuid4(), SERVER)
        clocks.watch(duel, pacing.SETTLING, now)
    elif lapse is Lapse.FLAG:
        concede(duel, seat.side, "time", now)
    elif lapse is Lapse.ABSENCE and not duel.abortable:
        concede(duel, seat.side, "absent", now)
    else:
        abort(duel, now)


@contextmanager
def _settling(duel: Duel) -> Iterator[None]:
    before, was_over = _outline(duel), duel.match.state.over
    yield
    if _outline(duel) == before:
        return
    deadline = clocks.deadline(duel)
    duel.due_at = deadline.at if deadline else None
    duel.revision += 1
    duel.save()
    # Not the identity, which a guest who signs in changes without the match's lock.
    Seat.objects.bulk_update(duel.sides, ["taken", "ready_at", "left", "strikes", "offer_until"])
    live.publish(duel.match.channel)
    if duel.match.state.over and not was_over:
        _end(duel)


def _outline(duel: Duel) -> object:
    """Whatever else changes, one of these does too."""
    seats = [(seat.identity_id, seat.taken, seat.offer_until) for seat in duel.sides]
    return duel.match.seq, duel.called_at, duel.rematch_id, seats


def _end(duel: Duel) -> None:
    if duel.rated and duel.counts and duel.two_people and not duel.match.state.aborted:
        ratings.count(duel.match)
    if not duel.match.state.aborted and (fixture := cards.fixture_of(duel.match)):
        cards.deliver(fixture, Program.ONLINE)
