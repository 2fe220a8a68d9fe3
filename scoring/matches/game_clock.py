"""The clock of a timed game. It only ever warns: the umpire calls time."""

from datetime import datetime, timedelta

from scoring.laws.facts import Topic
from scoring.laws.match.progress import INTERVAL_MINUTES
from scoring.matches.models import Match, Recording


def time_is_up_at(match: Match) -> datetime | None:
    """None unless the clock is running.

    It runs from the game's first entry. A board's result is given only once the board is over, so
    by results it runs from the toss, or from the end of the last game and of any interval.
    """
    state = match.state
    minutes = state.options.minutes
    if minutes is None or state.over or state.game.limit is not None:
        return None
    play = match.events.in_force().exclude(type__startswith="correct_").filter(seq__lte=match.seq)
    first = play.filter(game=state.current + 1).first()
    if first and first.type != "board":
        return first.at + timedelta(minutes=minutes)
    if first is None and match.recording != Recording.BOARDS:
        return None
    last = play.filter(game__lte=state.current).last()
    if last and any(notice.topic is Topic.INTERVAL for notice in last.call.notices):
        minutes += INTERVAL_MINUTES
    return (last.at if last else match.created_at) + timedelta(minutes=minutes)
