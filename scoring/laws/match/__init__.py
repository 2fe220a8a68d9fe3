"""A whole match, as one pure step: `apply` takes a match and an event to a match and a call.

>>> match, call = apply(Match(), BoardResult(winner=1, men=5, queen=1), ("Asha", "Ben"))
>>> match.game.score
(0, 8)
>>> call.do
'Board to Ben: 8 points (5 for men, 3 for the queen). Ben to break.'
"""

from scoring.laws.errors import ImpossibleEventError
from scoring.laws.events import Stroke, Void
from scoring.laws.facts import Verdict
from scoring.laws.match import boards, corrections, games
from scoring.laws.match.events import (
    Award,
    BoardResult,
    Concede,
    CorrectBoard,
    CorrectGame,
    Demand,
    GameScore,
    MatchEvent,
    Reopen,
    Resolve,
    Score,
    SetPosition,
    ShootOut,
    SignOff,
    Stake,
    Start,
    TimeUp,
    Toss,
)
from scoring.laws.match.lineup import Lineup
from scoring.laws.match.state import SIDES, Board, Game, Match, Play, Stage, Standing
from scoring.laws.wording import Call, word

__all__ = [
    "SIDES",
    "Award",
    "Board",
    "BoardResult",
    "Concede",
    "CorrectBoard",
    "CorrectGame",
    "Demand",
    "Game",
    "GameScore",
    "Lineup",
    "Match",
    "MatchEvent",
    "Play",
    "Reopen",
    "Resolve",
    "Score",
    "SetPosition",
    "ShootOut",
    "SignOff",
    "Stage",
    "Stake",
    "Standing",
    "Start",
    "TimeUp",
    "Toss",
    "apply",
    "decide",
]


def apply(match: Match, event: MatchEvent, players: tuple[str, ...]) -> tuple[Match, Call]:
    """`decide`, in words that name `players` by seat."""
    after, verdict = decide(match, event)
    umpire = event.umpire if isinstance(event, SignOff) else ""
    return after, word(verdict, Lineup.of(match, players), umpire)


def decide(match: Match, event: MatchEvent) -> tuple[Match, Verdict]:  # noqa: C901
    """Rule on an event. Raises a `RefusedError` if it cannot be."""
    match.options.check()
    if refusal := _out_of_order(match.stage, event):
        raise ImpossibleEventError.because("type", refusal)
    if match.rules != "icf" and not isinstance(event, Stroke | Void | Concede):
        raise ImpossibleEventError.because("type", "only_strokes")
    match event:
        case BoardResult():
            return boards.by_result(match, event)
        case Demand():
            return boards.demand(match, event)
        case Toss():
            return boards.toss(match, event)
        case SetPosition():
            return boards.set_position(match, event)
        case Start():
            return games.start(match)
        case GameScore():
            return games.by_score(match, event)
        case ShootOut():
            return games.shoot_out(match, event)
        case TimeUp():
            return games.time_up(match, event)
        case Concede():
            return games.concede(match, event)
        case SignOff():
            return games.sign_off(match, event)
        case Reopen():
            return games.reopen(match, event)
        case CorrectBoard():
            return corrections.correct_board(match, event)
        case CorrectGame():
            return corrections.correct_game(match, event)
        case Resolve():
            return corrections.resolve(match, event)
        case _:
            return boards.on_the_board(match, event)


def _out_of_order(stage: Stage, event: MatchEvent) -> str:
    correction = isinstance(event, CorrectBoard | CorrectGame)
    if stage is Stage.SIGNED and not isinstance(event, Reopen):
        return "signed"
    if stage is Stage.SIGN_OFF and not (correction or isinstance(event, SignOff | Reopen)):
        return "over"
    if stage is Stage.DEMAND and not isinstance(event, Demand):
        return "demand_first"
    if stage is Stage.QUERY and not (correction or isinstance(event, Resolve | Concede)):
        return "query_first"
    if stage is Stage.SHOOT_OUT and not (correction or isinstance(event, ShootOut | Concede)):
        return "shoot_out_first"
    return ""
