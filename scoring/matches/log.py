"""The one way in which a match changes: an entry is ruled on and appended, under a row lock."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring import live
from scoring.laws import ImpossibleEventError
from scoring.laws import match as laws
from scoring.matches.models import Capacity, Event, Match, fixture_columns
from scoring.matches.setup import Setup, amend
from scoring.matches.step import Earlier, RuledStep, Undo, as_stored, replaced, step
from scoring.players.models import Identity
from scoring.signals import card_changed, match_changed
from scoring.web.prepared import EVERY_COLUMN, Prepared

#: A long match stroke by stroke has about a thousand.
MOST_EVENTS = 20_000
#: What an event changes on its match, unless it changes the set-up.
SUMMARY = ("snapshot", "seq", "status", "winner", "games", "author_names", "updated_at")

_with_fixture = Prepared(
    lambda: Match.objects.filter(fixture__isnull=False), ["id"], {"": (), **fixture_columns()}
)
# `no_key` lets others go on referring to the row; without it they would deadlock with us.
_locked = Prepared(lambda: Match.objects.select_for_update(no_key=True), ["id"], {"": EVERY_COLUMN})

Action = laws.MatchEvent | Undo | Setup


@dataclass(frozen=True, slots=True)
class NewEvent:
    id: UUID
    #: The number that its author expects it to get, which shows what they had seen.
    seq: int
    type: str
    action: Action
    #: When it was made, if it has waited on a phone.
    at: datetime | None = None


#: Its name in the first release.
Entry = NewEvent


@dataclass(frozen=True, slots=True)
class Author:
    #: Empty for what follows by itself.
    name: str = ""
    identity: Identity | None = None
    #: Of the club whose match it is.
    organiser: bool = False
    capacity: Capacity = Capacity.NAMED
    seat: int | None = None

    @classmethod
    def player(cls, seat: int, identity: Identity | None) -> "Author":
        return cls(identity=identity, capacity=Capacity.PLAYER, seat=seat)

    def sign(self, event: Event, match: Match) -> None:
        """The caller saves both."""
        event.author, event.capacity, event.author_number = self.identity, self.capacity, self.seat
        if self.capacity in (Capacity.NAMED, Capacity.GUEST):
            event.capacity = self.capacity if self.name else ""
            event.author_number = match.author_number(self.name) if self.name else None


@dataclass(frozen=True, slots=True)
class Recorded:
    match: Match
    event: Event
    #: This entry had been recorded before.
    repeat: bool = False


class StaleError(Exception):
    """The entry is not the next one: its author has not seen the match as it stands."""

    def __init__(self, last: int) -> None:
        super().__init__(f"The next event is number {last + 1}.")
        self.last = last


@transaction.atomic
def record(match: Match, entry: NewEvent, author: Author) -> Recorded:
    """Append an entry. Raises `StaleError`, or the Laws' `RefusedError`, and changes nothing."""
    match = lock(match)
    if earlier := earlier_event(match, entry.id, entry.seq):
        return Recorded(match, earlier, repeat=True)
    return Recorded(match, write(match, entry, author))


def write(match: Match, entry: NewEvent, author: Author) -> Event:
    """Rule on an entry and append it to a locked match. The caller looks out for repeats."""
    _require_next(match, entry.seq)
    action = entry.action
    if match.club_id:
        _ask_fixture(match, action, author)
    ruled = amend(match, action) if isinstance(action, Setup) else preview(match, action)
    event = Event(uuid=entry.id, type=entry.type, data=msgspec.to_builtins(action))
    if isinstance(action, Undo):
        taken_back = [taken.pk for taken in _taken_back(match, action)]
        Event.objects.filter(pk__in=taken_back).update(undone_by=entry.seq)
    elif not isinstance(action, Setup | laws.SignOff | laws.Reopen):
        event.game, event.board = place(match.state, action)
    append(match, event, ruled, author, entry.at)
    if match.club_id and isinstance(action, laws.SignOff | laws.Reopen):
        card_changed.send(Match, match=match, author=author)
    return event


def _ask_fixture(match: Match, action: Action, author: Author) -> None:
    """It is read after the match is locked. A card that the desk has rejected has none."""
    for card in _with_fixture(match.pk):
        card.fixture.match = match
        card.fixture.check_event(action, author)


def lock(match: Match) -> Match:
    """The match as it stands, held until the transaction ends."""
    for locked in _locked(match.pk):
        return locked
    raise Match.DoesNotExist


def earlier_event(match: Match, uuid: UUID, seq: int) -> Event | None:
    """The event with that id, if a locked match has it. Otherwise `seq` has to be the next."""
    if earlier := match.events.filter(uuid=uuid).first():
        return earlier
    _require_next(match, seq)
    return None


def _require_next(match: Match, seq: int) -> None:
    if seq != match.seq + 1:
        raise StaleError(match.seq)
    if seq > MOST_EVENTS:
        message = _("A match holds {most} entries at most.").format(most=MOST_EVENTS)
        raise ImpossibleEventError("seq", message)


def append(
    match: Match, event: Event, ruled: RuledStep, author: Author, at: datetime | None = None
) -> None:
    """Write a ruled event, and the state that it leads to, on a locked match.

    An event that belongs to a game is part of the score, and keeps what it takes to undo it.
    """
    before = match.state
    was = msgspec.to_builtins(before)
    match.take(ruled.state)
    author.sign(event, match)
    match.seq, match.updated_at = match.seq + 1, timezone.now()
    match.save(update_fields=None if event.type == "setup" else SUMMARY)
    if event.game is not None:
        event.replaced = replaced(was, match.snapshot)
    event.match, event.seq = match, match.seq
    event.at = max(at, match.created_at) if at else match.updated_at
    event.ruling = as_stored(ruled.verdict)
    event.save()
    match_changed.send(Match, match=match, event=event, before=before)
    live.publish(match.channel, partial(_for_scoreboards, match, event))


def _for_scoreboards(match: Match, event: Event) -> dict[object, object]:
    """As `access.follower` and `score_frame` would read them, unless the match has moved on."""
    if match.simulated_board or event.game is None or event.seq != match.seq:
        return {}
    unworded = Event(match=match, game=event.game, data=event.data, ruling=event.ruling)
    return {match.channel: match, (match.channel, match.seq): unworded}


def preview(match: Match, action: laws.MatchEvent | Undo) -> RuledStep:
    """What recording this would lead to. Nothing is stored."""
    events = _taken_back(match, action) if isinstance(action, Undo) else []
    return step(match.state, action, [Earlier(e.happened, e.replaced or {}) for e in events])


def _taken_back(match: Match, undo: Undo) -> list[Event]:
    """The events that this undo takes back, the latest first."""
    events = match.events.in_force().order_by("-seq")
    return list(events[:1] if undo.back_to is None else events.filter(seq__gt=undo.back_to))


def place(before: laws.Match, action: laws.MatchEvent) -> tuple[int, int | None]:
    """The game and the row of boards under which an event is filed."""
    match action:
        case laws.CorrectBoard():
            return action.game, action.board
        case laws.CorrectGame():
            return action.game, None
        case laws.Start() | laws.GameScore() | laws.TimeUp() | laws.Concede() | laws.Resolve():
            return before.current + 1, None
        case laws.ShootOut():
            return before.current + 1, None
        case _:
            return before.current + 1, len(before.game.boards) + 1
