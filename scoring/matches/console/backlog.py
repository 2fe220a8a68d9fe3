"""Rulings that the umpire has not seen, because several entries arrived in one go."""

from scoring.laws import Call
from scoring.matches.models import Event, Match

#: Far more than a game's strokes, and a bound on the work for one answer.
MOST_ENTRIES = 500


def unseen(match: Match, since: int) -> list[Call]:
    """The rulings after `since` that call for something, apart from the last entry's."""
    if since >= match.seq - 1:
        return []
    span = (max(since, match.seq - MOST_ENTRIES) + 1, match.seq)
    events = list(match.events.in_force().filter(seq__range=span))
    finishing = _finishes(match, events)
    return [
        event.call
        for event in events
        if event.seq < match.seq and (event in finishing or not _routine(event))
    ]


def _finishes(match: Match, events: list[Event]) -> list[Event]:
    """The entry that ended each board."""
    endings = [event for event in events if event.type in ("stroke", "board", "forfeit")]
    last = {(event.game, event.board): event for event in endings}
    state = match.state
    if state.play and not state.play.ended:
        last.pop((state.current + 1, len(state.game.boards) + 1), None)
    return list(last.values())


def _routine(event: Event) -> bool:
    call = event.call
    to_place = call.place.white or call.place.black
    return event.type == "stroke" and not (to_place or call.centre or call.notices)
