"""How a match stands.

Seats are numbered in the order of play, each to the right of the one before, and seat 0 breaks
first. When sides change everyone moves together (59), so the order holds for the whole match.

Points and winners are kept as they were ruled, not worked out afresh, so that a later change to
the engine never rewrites a match.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from scoring.laws.errors import ImpossibleEventError
from scoring.laws.match.events import BoardResult, Concede, Score, SignOff
from scoring.laws.options import ICF, LevelGame, Options
from scoring.laws.position import ByColour, Colour, Position
from scoring.laws.ruling import Bonus

SIDES = (0, 1)
#: What the score card calls the sides.
LETTERS = "AB"
BREAK = Position(broken=False)


def check_side(field: str, side: int | None) -> None:
    if side is not None and side not in SIDES:
        raise ImpossibleEventError.because(field, "no_such_side")


class Standing(StrEnum):
    COUNTS = "counts"
    #: Played after what a correction has made the end of its game.
    VOID = "void"
    STRUCK_OUT = "struck_out"


class Stage(StrEnum):
    """What the match is waiting for."""

    PLAY = "play"
    DEMAND = "demand"
    TOSS = "toss"
    SHOOT_OUT = "shoot_out"
    #: A correction has left a game unfinished.
    QUERY = "query"
    SIGN_OFF = "sign_off"
    SIGNED = "signed"


@dataclass(frozen=True, slots=True)
class Board:
    """A finished board."""

    result: BoardResult
    bonus: Bonus
    #: The seat that broke; None for an extra board whose toss was not recorded.
    breaker: int | None
    #: Recorded stroke by stroke to its end.
    strokes: bool = False
    points: int = 0
    #: The part of `points` that came on demand.
    demanded: int = 0
    standing: Standing = Standing.COUNTS
    #: Only under `casual`.
    loser_points: int = 0

    @property
    def queen_points(self) -> int:
        """The part of `points` that is the queen, or a fixed award."""
        return self.points - self.demanded - self.result.men


@dataclass(frozen=True, slots=True)
class Play:
    """A board in play."""

    #: An index into `Match.games`.
    game: int
    breaker: int
    position: Position = BREAK
    #: How often the turn has passed.
    turns: int = 0
    #: The board has ended like this, and its winner may demand `on_demand` more.
    ended: Board | None = None
    on_demand: int = 0


@dataclass(frozen=True, slots=True)
class Game:
    boards: tuple[Board, ...] = ()
    score: Score = (0, 0)
    over: bool = False
    #: None while in play, and for a draw.
    winner: int | None = None
    started: bool = False
    #: Recorded by its score alone.
    declared: bool = False
    conceded: Concede | None = None
    #: Boards after which it ends early: time was called, or the umpire let it stand.
    limit: int | None = None
    extra_breaker: int | None = None
    sides_changed: bool = False
    queried: bool = False
    #: Played after what a correction has made the end of the match.
    void: bool = False
    #: The side that won the shoot-out of a level game.
    shoot_out: int | None = None
    #: The umpire gave a break to the partner, and the game's later breaks follow on from there.
    partner_breaks: bool = False

    @property
    def played(self) -> int:
        return sum(board.standing is Standing.COUNTS for board in self.boards)

    def number(self, row: int) -> int:
        """The number that the board at this index goes by. A struck-out row takes none."""
        return 1 + sum(board.standing is not Standing.STRUCK_OUT for board in self.boards[:row])

    def board_limit(self, options: Options) -> int | None:
        limits = [limit for limit in (self.limit, options.boards) if limit is not None]
        return min(limits, default=None)

    def played_out(self, options: Options) -> bool:
        """It has had all its boards."""
        limit = self.board_limit(options)
        return self.declared or (limit is not None and self.played >= limit)

    def on_extra_board(self, options: Options) -> bool:
        return self._tied(options) and options.level_game is LevelGame.EXTRA_BOARD

    def awaits_shoot_out(self, options: Options) -> bool:
        return self._tied(options) and options.level_game is LevelGame.SHOOT_OUT

    def _tied(self, options: Options) -> bool:
        return not self.over and self.played_out(options)


@dataclass(frozen=True, slots=True)
class Match:
    options: Options = ICF
    #: 2 for singles, 4 for doubles.
    seats: int = 2
    #: The side in seat 0.
    first_break: int = 0
    games: tuple[Game, ...] = (Game(),)
    #: At most one for each game: a correction can send play back to an earlier game.
    plays: tuple[Play, ...] = ()
    conceded: Concede | None = None
    over: bool = False
    #: None while in play, and for a draw.
    winner: int | None = None
    signed: SignOff | None = None
    #: A key of `RULE_SETS`. Only the ICF's can be umpired.
    rules: str = "icf"
    simulated: bool = False
    #: It is over without a result.
    aborted: bool = False
    #: The umpire gave the first break to seat 2, and every later break follows on from there.
    partner_opened: bool = False

    @property
    def current(self) -> int:
        """The index of the game in play, or of the last that counts."""
        counting = [index for index, game in enumerate(self.games) if not game.void]
        return next((index for index in counting if not self.games[index].over), counting[-1])

    @property
    def game(self) -> Game:
        return self.games[self.current]

    @property
    def games_won(self) -> Score:
        winners = [game.winner for game in self.games if not game.void]
        return winners.count(0), winners.count(1)

    @property
    def stage(self) -> Stage:
        if self.over:
            return Stage.SIGNED if self.signed else Stage.SIGN_OFF
        if self.game.queried:
            return Stage.QUERY
        play = self.play
        if play is None:
            return Stage.SHOOT_OUT if self.game.awaits_shoot_out(self.options) else Stage.TOSS
        return Stage.DEMAND if play.ended else Stage.PLAY

    @property
    def begun(self) -> Play | None:
        """The board in play, once something has been recorded on it."""
        current = self.current
        return next((play for play in self.plays if play.game == current), None)

    @property
    def play(self) -> Play | None:
        """The board in play or set up for the break; None if there is none, or no toss yet."""
        current, play = self.current, self.begun
        game = self.games[current]
        if self.over or game.awaits_shoot_out(self.options):
            return None
        if play is None:
            extra = self.rules == "icf" and game.on_extra_board(self.options)
            breaker = game.extra_breaker if extra else self.breaker(current, game.played)
            if breaker is None:
                return None
            play = self.set_up(current, breaker)
        white = self.side_playing(Colour.WHITE, play)
        score = ByColour(game.score[white], game.score[1 - white])
        return replace(play, position=replace(play.position, score=score, doubles=self.seats == 4))

    def set_up(self, game: int, breaker: int) -> Play:
        """A board before its break."""
        play = Play(game, breaker)
        return replace(play, position=replace(BREAK, turn=self.colour_of(breaker, play)))

    def breaker(self, game: int, played: int) -> int:
        """The seat to break: the sides open games in turn, and the break passes right (49)."""
        to_partners = self.partner_opened + self.games[game].partner_breaks
        return (game % 2 + played + 2 * to_partners) % self.seats

    def side_of(self, seat: int) -> int:
        return (self.first_break + seat) % 2

    def seat_of(self, side: int) -> int:
        """The seat of the side's first player."""
        return (side - self.first_break) % 2

    def by_side(self, players: tuple[str, ...]) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """From the order of play to each side's players."""
        return players[self.seat_of(0) :: 2], players[self.seat_of(1) :: 2]

    def label(self, seat: int) -> str:
        """A or B, and in doubles A1, A2, B1 or B2."""
        letter = LETTERS[self.side_of(seat)]
        return f"{letter}{seat // 2 + 1}" if self.seats == 4 else letter

    def mover(self, play: Play) -> int:
        return (play.breaker + play.turns) % self.seats

    def side_playing(self, colour: Colour, play: Play) -> int:
        """The side that breaks plays white (43); under `classic`, side 0 always does."""
        white = 0 if self.rules == "classic" else self.side_of(play.breaker)
        return white if colour is Colour.WHITE else 1 - white

    def colour_of(self, seat: int, play: Play) -> Colour:
        white = self.side_of(seat) == self.side_playing(Colour.WHITE, play)
        return Colour.WHITE if white else Colour.BLACK

    def check_seat(self, field: str, seat: int) -> None:
        if not 0 <= seat < self.seats:
            raise ImpossibleEventError.because(field, "empty_seat")

    def with_game(self, index: int, game: Game) -> Self:
        return replace(self, games=(*self.games[:index], game, *self.games[index + 1 :]))

    def with_play(self, play: Play) -> Self:
        return replace(self, plays=(*self.without_play(play.game).plays, play))

    def without_play(self, game: int) -> Self:
        return replace(self, plays=tuple(play for play in self.plays if play.game != game))
