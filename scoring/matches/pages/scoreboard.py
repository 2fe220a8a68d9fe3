"""A match's scoreboard, which is drawn in each language after every tap.

So it is made of fragments. A stroke changes few of them, and most are the same in other matches.
"""

from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.template.loader import render_to_string

from scoring import live
from scoring.laws import Call
from scoring.laws.facts import Topic
from scoring.laws.match import Game, screen
from scoring.matches import game_clock
from scoring.matches.models import Event, Match
from scoring.matches.overview import MatchOverview, SideOverview
from scoring.matches.pages.boards import board_rows
from scoring.matches.results import DeskResult
from scoring.matches.slams import slam_on
from scoring.web.templatetags.fragments import fragment

#: More boards than this would be too small to read across a hall, so the earliest drop off.
MOST_BOARDS = 10
#: The characters that fit beside a full row of boards, in large type and in small.
ROOM, ROOM_IF_SMALL = 80, 160


@dataclass(frozen=True, slots=True)
class News:
    """The last call, or as much of it as a projector has room for."""

    notices: str
    happened: str
    do: str

    @classmethod
    def of(cls, call: Call) -> "News":
        notices = " ".join(each.text for each in call.notices if each.topic != Topic.RESCORED)
        happened, do = call.happened, call.do
        crowded = do and len(notices + happened + do) > ROOM_IF_SMALL
        return cls(notices, "" if crowded else happened, do)

    @property
    def size(self) -> str:
        length = len(self.notices + self.happened + self.do)
        return "" if length <= ROOM else "wordy" if length <= ROOM_IF_SMALL else "wordy wide"


class Occasion(NamedTuple):
    title: str
    round: str
    number: str


class SlamMade(NamedTuple):
    white: bool
    side: int
    player: str


class BoardWon(NamedTuple):
    number: int | None
    winner: int
    points: int
    #: Its name, if the board was one.
    slam: str


class SideRow(NamedTuple):
    standing: str
    players: tuple[str, ...]
    mover: str
    facts: str
    figures: str


def score_frame(match: Match, by_desk: bool = True) -> live.Frame:
    """The match as it stands. It reads one event, not the log.

    Without `by_desk`, it is known that no desk's result can stand over the card's.
    """
    board = Scoreboard(match, match.desk_result if by_desk else None)
    html = render_to_string("matches/pages/_score.html", {"match": match, "board": board})
    return live.Frame(match.seq, html)


class Scoreboard:
    def __init__(self, match: Match, desk: DeskResult | None) -> None:
        self.match, self.state, self.desk = match, match.state, desk
        self.overview = MatchOverview(match)
        self.fixture = getattr(match, "fixture", None) if match.club_id else None
        self.doubles = self.state.seats == 4
        self.by_games = not desk and self.state.over and self.state.options.games > 1
        self.news = self.slam = None
        if not desk and (last := live.read_once((match.channel, match.seq), self._last_call)):
            last = copy(last)  # An event keeps its call in the language of whoever first asks.
            self.news, self.slam = News.of(last.call), self._slam_made_by(last)

    def classes(self) -> str:
        longest = max(len(player) for side in self.overview.sides for player in side.players)
        applies = {
            "by-games": self.by_games,
            "very-long-names": longest > 30,
            "long-names": 16 < longest <= 30,
            "short-names": longest < 8,
            "doubles": self.doubles,
        }
        return "".join(f" {name}" for name in applies if applies[name])

    def heading(self) -> str:
        match, now = self.match, self.overview.screen
        return fragment(
            "matches/pages/_score_heading.html",
            match=Occasion(match.title, match.round, match.number),
            desk_outcome=self.desk and self.desk.outcome,
            put_off=self.fixture and self.fixture.stopped,
            over=self.state.over,
            drawn=match.winner is None,
            stage=now.stage,
            extra_board=now.extra_board,
            last_board=now.last_board,
            game=now.game,
            board=now.board,
        )

    def time_is_up(self) -> datetime | None:
        fixture = self.fixture
        round_ends = fixture.tournament.clock_ends if fixture and fixture.being_umpired else None
        return None if self.desk else game_clock.time_is_up_at(self.match) or round_ends

    def sides(self) -> list[SideRow]:
        """The desk's games stand in place of the card's, with the last one in large figures."""
        sides, state = self.overview.sides, self.state
        if self.desk:
            *earlier, last = [Game(score=(a, b)) for a, b in self.desk.games] or [Game()]
            won = self.desk.winner
            shown = [screen.Side(n, last.score[n], 0, won == n, False, "") for n in (0, 1)]
            sides = [replace(side, shown=shown[side.shown.index], mover="") for side in sides]
        else:
            before = state.games[: state.current + self.by_games]
            earlier = [game for game in before if not game.void and game != Game()]
        return [self._row(side, earlier) for side in sides]

    def _row(self, side: SideOverview, earlier: list[Game]) -> SideRow:
        shown, tracked, default = side.shown, self.overview.screen.tracked, side.default
        to_play = bool(side.mover and tracked)
        facts = fragment(
            "matches/pages/_score_facts.html",
            slam=self.slam if self.slam and self.slam.side == shown.index else None,
            doubles=self.doubles,
            colour=shown.colour,
            tracked=tracked,
            men=shown.men,
            owed=shown.owed,
            queen=shown.queen,
            queen_spent=shown.queen_spent,
            won=shown.won,
            default=default,
            to_play=to_play,
            mover=side.mover if self.doubles else "",
        )
        figures = fragment(
            "matches/pages/_score_figures.html",
            earlier=tuple((one.score[shown.index], one.winner == shown.index) for one in earlier),
            by_games=self.by_games,
            games=shown.games if self.state.options.games > 1 and not self.desk else None,
            score=None if self.desk and not self.desk.games else shown.score,
        )
        standing = "won" if shown.won else "defaulted" if default else "to-play" if to_play else ""
        return SideRow(standing, side.players, side.mover, facts, figures)

    def boards(self) -> str:
        rows = [] if self.desk else board_rows(self.state, self.state.game)
        boards = [
            BoardWon(row.number, won.winner, row.board.points, row.notes[0] if won.slam else "")
            for row in rows
            if row.counts
            for won in [row.board.result]
        ]
        if not boards:
            return ""
        sides, shown = tuple(side.name for side in self.overview.sides), boards[-MOST_BOARDS:]
        return fragment("matches/pages/_score_boards.html", sides=sides, boards=tuple(shown))

    def _last_call(self) -> Event | None:
        made = Q(game__isnull=False) | Q(type="undo")
        calls = self.match.events.filter(made, seq__lte=self.match.seq).order_by("-seq")
        return next(iter(calls.only("match", "game", "data", "ruling")[:1]), None)

    def _slam_made_by(self, last: Event) -> SlamMade | None:
        state = self.state
        if not (last.game and any(one.topic == Topic.SLAM for one in last.call.notices)):
            return None
        boards = state.games[last.game - 1].boards if last.game <= len(state.games) else ()
        if not (slam := slam_on(state, boards[-1]) if boards else None):
            return None
        return SlamMade(slam.white, state.side_of(slam.seat), self.match.shown_names[slam.seat])
