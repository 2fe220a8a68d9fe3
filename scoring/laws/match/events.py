"""What an umpire can record in a match, besides what happens on a board.

Sides are 0 and 1. Games and boards are counted from 1.
"""

from dataclasses import dataclass
from enum import StrEnum

from scoring.laws.events import BoardEvent
from scoring.laws.position import Position

Score = tuple[int, int]


class Award(StrEnum):
    """The ways to win a board other than by pocketing one's last man."""

    #: The loser pocketed their last man with the queen on the board.
    QUEEN_LEFT = "queen_left"
    #: The loser pocketed the winner's last man.
    LAST_MAN_GIVEN = "last_man_given"
    BOTH_LAST_MEN = "both_last_men"
    FORFEIT = "forfeit"


class Stake(StrEnum):
    GAME = "game"
    MATCH = "match"


@dataclass(frozen=True, slots=True)
class BoardResult:
    """A whole board at once."""

    winner: int
    #: The loser's men left on the board.
    men: int = 0
    #: The side that covered the queen.
    queen: int | None = None
    award: Award | None = None
    demanded: int = 0
    slam: bool = False
    #: The forfeit was for scattering the men, so a queen that the winner had covered counts.
    scattered: bool = False
    #: The forfeit came while the queen awaited cover, so she counts for nobody.
    queen_pending: bool = False


@dataclass(frozen=True, slots=True)
class GameScore:
    """A whole game at once."""

    score: Score
    #: Of its shoot-out, if it was level. Left out, a `ShootOut` has to follow.
    winner: int | None = None


@dataclass(frozen=True, slots=True)
class ShootOut:
    """That side won the shoot-out of a level game."""

    winner: int


@dataclass(frozen=True, slots=True)
class Demand:
    """The winner's answer to points on demand; 0 lets them go."""

    points: int


@dataclass(frozen=True, slots=True)
class Toss:
    """The toss for an extra board gave the break to that seat."""

    breaker: int


@dataclass(frozen=True, slots=True)
class Start:
    """The umpire calls "Play" for a game. Its first stroke or result does as well."""


@dataclass(frozen=True, slots=True)
class TimeUp:
    #: A board has begun, though none of its strokes was recorded.
    board_in_play: bool = False


@dataclass(frozen=True, slots=True)
class SetPosition:
    position: Position
    reason: str
    #: The seat to play. Only doubles needs it. Before the break, this names the breaker.
    mover: int | None = None


@dataclass(frozen=True, slots=True)
class Concede:
    by: int
    stake: Stake = Stake.MATCH
    #: A key of `offences.concessions()`.
    what: str = "conceded"


@dataclass(frozen=True, slots=True)
class CorrectBoard:
    game: int
    #: Its row among the game's boards, void and struck-out rows included.
    board: int
    #: None strikes out a board that was never played.
    result: BoardResult | None
    reason: str


@dataclass(frozen=True, slots=True)
class CorrectGame:
    """Correct a game that was recorded by its score alone, or the winner of any shoot-out."""

    game: int
    score: Score
    reason: str
    winner: int | None = None


@dataclass(frozen=True, slots=True)
class Resolve:
    """The umpire's decision on a game that a correction left unfinished."""

    play_on: bool


@dataclass(frozen=True, slots=True)
class SignOff:
    umpire: str
    remarks: str = ""


@dataclass(frozen=True, slots=True)
class Reopen:
    reason: str


MatchEvent = (
    BoardEvent
    | BoardResult
    | GameScore
    | ShootOut
    | Demand
    | Toss
    | Start
    | TimeUp
    | SetPosition
    | Concede
    | CorrectBoard
    | CorrectGame
    | Resolve
    | SignOff
    | Reopen
)
