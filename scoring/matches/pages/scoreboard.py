"""The one fragment that the scoreboard and the overlay both show."""

from django.template.loader import render_to_string

from scoring import live
from scoring.matches.models import Match
from scoring.matches.overview import Overview
from scoring.matches.pages.rows import rows

#: More boards than this would be too small to read across a hall, so the earliest drop off.
MOST_BOARDS = 10


def frame(match: Match) -> live.Frame:
    """The match as it stands. This runs after every tap, so it reads one event, not the log."""
    state = match.state
    last = match.events.in_force().filter(seq__lte=match.seq).last()
    context = {
        "match": match,
        "overview": Overview.of(match),
        "earlier": [game for game in state.games[: state.current] if not game.void],
        "boards": [row for row in rows(state, state.game) if row.counts][-MOST_BOARDS:],
        "call": last.call if last else None,
        "longest_name": max(map(len, match.lineup.players)),
    }
    return live.Frame(match.seq, render_to_string("matches/pages/_score.html", context))
