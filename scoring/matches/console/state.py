"""The part of the console that is drawn again after every entry."""

from datetime import datetime, timedelta
from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone

from scoring.laws.facts import Topic, Verdict
from scoring.laws.match import Stage
from scoring.laws.match.progress import INTERVAL_MINUTES, next_step
from scoring.laws.wording import word
from scoring.matches.console.backlog import unseen
from scoring.matches.models import Event, Match, Recording
from scoring.matches.overview import Overview

#: Entries shown before the last.
EARLIER = 4


def draw(match: Match, since: int | None = None) -> str:
    """`since` is the last entry whose ruling the umpire saw, if others have followed unseen."""
    state, overview = match.state, Overview(match)
    recent = match.latest_events(EARLIER + 1)
    call = recent[0].call if recent else word(Verdict((), next_step(state)), match.lineup)
    context: dict[str, Any] = {
        "match": match,
        "state": state,
        "overview": overview,
        "call": call,
        "earlier": recent[1:],
        "unseen": [] if since is None else unseen(match, since),
        "recording": Recording.STROKES if state.begun else match.recording,
        "demands": range(overview.screen.on_demand + 1),
    }
    if overview.screen.stage is Stage.PLAY:
        context |= {
            "interval": _interval(recent[0]) if recent else None,
            "time_left": _time_left(match),
        }
    return render_to_string("matches/console/_state.html", context)


def _interval(last: Event) -> int | None:
    if any(notice.topic is Topic.INTERVAL for notice in last.call.notices):
        return _seconds_left(last.at, INTERVAL_MINUTES)
    return None


def _time_left(match: Match) -> int | None:
    state = match.state
    minutes = state.options.minutes
    if minutes is None or state.game.limit is not None:
        return None
    first = match.events.in_force().filter(game=state.current + 1).first()
    return _seconds_left(first.at, minutes) if first else None


def _seconds_left(since: datetime, minutes: int) -> int:
    return round((since + timedelta(minutes=minutes) - timezone.now()).total_seconds())
