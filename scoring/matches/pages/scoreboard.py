"""The one fragment that the scoreboard and the overlay both show."""

from dataclasses import dataclass, replace

from django.template.loader import render_to_string
from django.utils.text import Truncator

from scoring import live
from scoring.laws import Call
from scoring.laws.facts import Topic
from scoring.laws.match import Game, screen
from scoring.matches.models import Match
from scoring.matches.overruling import DeskResult
from scoring.matches.overview import Overview, Side
from scoring.matches.pages.rows import rows
from scoring.web.text import isolate, rewrite

#: More boards than this would be too small to read across a hall, so the earliest drop off.
MOST_BOARDS = 10
#: The names stand in full above the news, so there they give way to the instruction.
NAME_IN_THE_NEWS = 20
#: The characters that fit beside a full row of boards, in large type and in small.
ROOM, ROOM_IF_SMALL = 80, 160


@dataclass(frozen=True, slots=True)
class News:
    """The last call, cut to what a projector has room for."""

    notices: str
    happened: str
    do: str

    @classmethod
    def of(cls, call: Call, players: tuple[str, ...]) -> "News":
        notices = " ".join(each.text for each in call.notices if each.topic != Topic.RESCORED)
        long = [name for name in players if len(name) > NAME_IN_THE_NEWS]
        notices, happened, do = (
            rewrite(text, long, _shortened) for text in (notices, call.happened, call.do)
        )
        crowded = do and len(notices + happened + do) > ROOM_IF_SMALL
        return cls(notices, "" if crowded else happened, do)

    @property
    def size(self) -> str:
        length = len(self.notices + self.happened + self.do)
        return "" if length <= ROOM else "wordy" if length <= ROOM_IF_SMALL else "wordy wide"


def _shortened(name: str) -> str:
    return isolate(Truncator(name).chars(NAME_IN_THE_NEWS))


def frame(match: Match) -> live.Frame:
    """The match as it stands. This runs after every tap, so it reads one event, not the log."""
    state, overview = match.state, Overview(match)
    last = match.events.in_force().filter(seq__lte=match.seq).last()
    by_games = state.over and state.options.games > 1
    earlier = state.games[: state.current + by_games]
    context = {
        "match": match,
        "overview": overview,
        "sides": overview.sides,
        "by_games": by_games,
        "earlier": [game for game in earlier if not game.void and game != Game()],
        "boards": [row for row in rows(state, state.game) if row.counts][-MOST_BOARDS:],
        "news": News.of(last.call, match.lineup.players) if last else None,
        "longest_name": max(map(len, match.lineup.players)),
    }
    if desk := match.desk_result:
        context |= _overruled(desk, overview.sides)
    return live.Frame(match.seq, render_to_string("matches/pages/_score.html", context))


def _overruled(desk: DeskResult, sides: list[Side]) -> dict[str, object]:
    """The desk's games in place of the card's, with the last one in large figures."""
    *earlier, last = [Game(score=(a, b)) for a, b in desk.games] or [Game()]
    shown = [screen.Side(n, last.score[n], 0, desk.winner == n, False, "") for n in (0, 1)]
    return {
        "desk": desk,
        "sides": [replace(side, shown=shown[side.shown.index], mover="") for side in sides],
        "by_games": False,
        "earlier": earlier,
        "boards": [],
        "news": None,
    }
