"""Whose time is running, and what the server does if nobody moves. Nothing here is stored."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from simulator.games import pacing
from simulator.online.models import Clock, Duel, Origin, Seat

FIRST_STRIKE = timedelta(minutes=1)
#: Whoever sent an invitation may still be in the app that they sent it with.
FIRST_STRIKE_BY_INVITE = timedelta(minutes=5)
#: Somebody who sat down longer ago than this may have walked away since.
STILL_THERE = timedelta(minutes=1)
#: With no clock: how long before the other player may be called, and how long they then have.
PATIENCE = timedelta(minutes=2)
LAST_CALL = timedelta(minutes=1)
#: With no clock, both have gone.
ABANDONED = timedelta(days=3)


class Lapse(StrEnum):
    NEXT_BOARD = "next_board"
    NO_SHOW = "no_show"
    FLAG = "flag"
    ABSENCE = "absence"
    ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class Deadline:
    lapse: Lapse
    at: datetime


def deadline(duel: Duel) -> Deadline | None:
    if duel.match.state.over or not duel.seated:
        return None
    seat = duel.to_act
    if seat is None:
        seen_by_both = max(s.ready_at for s in duel.sides)
        return Deadline(Lapse.NEXT_BOARD, seen_by_both + pacing.BETWEEN_BOARDS)
    if start := runs_from(duel):
        return Deadline(Lapse.FLAG, start + seat.left)
    if duel.called_at:
        return Deadline(Lapse.ABSENCE, duel.called_at + LAST_CALL)
    if not duel.friendly:
        return None
    if duel.abortable and not seat.strikes:
        return Deadline(Lapse.NO_SHOW, seat.ready_at + _grace(duel))
    return Deadline(Lapse.ABANDONED, seat.ready_at + ABANDONED)


def runs_from(duel: Duel) -> datetime | None:
    """When the clock of the side to act starts, or started. None if it stands still."""
    seat = duel.to_act
    if seat is None or not duel.timed or not duel.seated:
        return None
    if seat.strikes:
        return seat.ready_at
    # Where the match cannot be aborted, the wait for a first strike ends on the clock.
    return None if duel.abortable else seat.ready_at + _grace(duel)


def left(duel: Duel, seat: Seat, now: datetime) -> timedelta:
    start = runs_from(duel) if seat == duel.to_act else None
    return max(timedelta(), seat.left - (now - start)) if start and start < now else seat.left


def may_call_from(duel: Duel) -> datetime | None:
    """From when the side to act can be called on to move or lose."""
    seat = duel.to_act
    if seat is None or duel.timed or duel.called_at or not duel.seated:
        return None
    if seat.strikes:
        return seat.ready_at + PATIENCE
    return None if duel.abortable else seat.ready_at + _grace(duel)


def stop(duel: Duel, now: datetime) -> None:
    """Charge the side to act for its time so far. Call it before the turn changes."""
    if seat := duel.to_act:
        seat.left, seat.ready_at = left(duel, seat, now), now
    duel.called_at = None


def sit(duel: Duel, seat: Seat, now: datetime) -> None:
    """The match begins when both are there, so whoever has waited long must show that they are."""
    other = duel.sides[1 - seat.side]
    if not duel.seated:
        other.taken &= now - other.ready_at <= STILL_THERE
        watch(duel, timedelta(), now)
    seat.taken = True


def struck(duel: Duel, seat: Seat) -> None:
    """Give the increment, and the opponent time to see the strike aimed. Call it after `watch`."""
    seat.strikes += 1
    seat.left += Clock(duel.clock).increment
    duel.sides[1 - seat.side].ready_at += pacing.AIMING


def watch(duel: Duel, length: timedelta, now: datetime) -> None:
    """A screen that is still showing earlier moves comes to this one after them."""
    for seat in duel.sides:
        seat.ready_at = max(seat.ready_at, now) + length


def _grace(duel: Duel) -> timedelta:
    return FIRST_STRIKE_BY_INVITE if duel.origin == Origin.INVITE else FIRST_STRIKE
