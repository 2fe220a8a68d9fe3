"""The one way in which a match changes: an entry is ruled on and appended, under a row lock."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring import live
from scoring.laws import Call, ImpossibleEventError
from scoring.laws import match as laws
from scoring.laws.match.progress import next_step
from scoring.matches.models import Event, Match
from scoring.matches.setup import Setup, amend
from scoring.players.models import Identity

#: A long match stroke by stroke has about a thousand.
MOST_EVENTS = 20_000


@dataclass(frozen=True, slots=True)
class Undo:
    #: Undo everything after this `seq`. By default, only the last entry.
    back_to: int | None = None


Action = laws.MatchEvent | Undo | Setup


@dataclass(frozen=True, slots=True)
class Entry:
    id: UUID
    #: The number that its author expects it to get, which shows what they had seen.
    seq: int
    type: str
    action: Action


@dataclass(frozen=True, slots=True)
class Author:
    name: str
    identity: Identity | None = None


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
def record(match: Match, entry: Entry, author: Author) -> Recorded:
    """Append an entry. Raises `StaleError`, or the Laws' `RefusedError`, and changes nothing."""
    match = Match.objects.select_for_update().get(pk=match.pk)
    if earlier := match.events.filter(uuid=entry.id).first():
        return Recorded(match, earlier, repeat=True)
    if entry.seq != match.seq + 1:
        raise StaleError(match.seq)
    if entry.seq > MOST_EVENTS:
        message = _("A match holds {most} entries at most.").format(most=MOST_EVENTS)
        raise ImpossibleEventError("seq", message)

    action, before, was = entry.action, match.state, msgspec.to_builtins(match.state)
    state, call = amend(match, action) if isinstance(action, Setup) else preview(match, action)
    match.take(state)
    match.seq, match.updated_at = entry.seq, timezone.now()
    match.save()

    event = Event(
        match=match,
        seq=entry.seq,
        uuid=entry.id,
        type=entry.type,
        data=msgspec.to_builtins(action),
        ruling=msgspec.to_builtins(call),
        author=author.identity,
        author_name=author.name,
        at=match.updated_at,
    )
    if isinstance(action, Undo):
        Event.objects.filter(pk__in=[taken.pk for taken in _taken_back(match, action)]).update(
            undone_by=entry.seq
        )
    elif not isinstance(action, Setup | laws.SignOff | laws.Reopen):
        event.replaced = {key: old for key, old in was.items() if match.snapshot[key] != old}
        event.game, event.board = _place(before, action)
    event.save()
    live.publish(match.channel)
    return Recorded(match, event)


def preview(match: Match, action: laws.MatchEvent | Undo) -> tuple[laws.Match, Call]:
    """What recording this would lead to. Nothing is stored."""
    if not isinstance(action, Undo):
        return laws.apply(match.state, action, match.lineup.players)
    if match.state.signed:
        raise ImpossibleEventError("type", _("The card is signed. Reopen it to change anything."))
    events = _taken_back(match, action)
    if not events:
        field = "type" if action.back_to is None else "back_to"
        raise ImpossibleEventError(field, _("There is nothing to undo."))
    snapshot: dict[str, Any] = dict(match.snapshot)
    for event in events:
        snapshot |= event.replaced or {}
    state = msgspec.convert(snapshot, laws.Match)
    happened = ngettext(
        "Undone: {entry}", "Undone: {count} entries, back to before “{entry}”", len(events)
    ).format(count=len(events), entry=events[-1].call.happened)
    return state, Call(happened, next_step(state, match.lineup))


def _taken_back(match: Match, undo: Undo) -> list[Event]:
    """The events that this undo takes back, the latest first."""
    events = match.events.in_force().order_by("-seq")
    return list(events[:1] if undo.back_to is None else events.filter(seq__gt=undo.back_to))


def _place(before: laws.Match, action: laws.MatchEvent) -> tuple[int, int | None]:
    """The game and the row of boards under which an event is filed."""
    match action:
        case laws.CorrectBoard():
            return action.game, action.board
        case laws.CorrectGame():
            return action.game, None
        case laws.Start() | laws.GameScore() | laws.TimeUp() | laws.Concede() | laws.Resolve():
            return before.current + 1, None
        case _:
            return before.current + 1, len(before.game.boards) + 1
