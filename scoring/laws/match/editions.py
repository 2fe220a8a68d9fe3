"""Replaying a log that an earlier engine ruled on.

A correction to the engine never rewrites a match, and a match's file is checked by playing it
again. So each event says which edition ruled on it, and is played again to the same effect.
"""

from dataclasses import replace

from scoring.laws.events import Decline, Forfeit, Void
from scoring.laws.match import decide
from scoring.laws.match.events import Award, BoardResult, CorrectBoard, MatchEvent, SetPosition
from scoring.laws.match.state import BREAK, Match
from scoring.laws.position import DECLINES_EACH, Queen

#: Raise this with any change that gives an event another outcome, and teach `replay` the old one.
EDITION = 2


def replay(match: Match, event: MatchEvent, edition: int = EDITION) -> Match:
    """The match after that event, as that edition ruled. Raises a `RefusedError`."""
    if edition == EDITION:
        return _after(match, event)
    play = match.play
    match event:
        case Decline() if play and voids(play.position.declines, match.seats, edition):
            return _after(match, Void())
        case SetPosition(mover=int()) if play:  # It could not name a breaker.
            return _after(match.with_play(replace(play, position=BREAK, turns=1)), event)
        case Forfeit() if play:
            if play.position.queen is Queen.PENDING:
                position = replace(play.position, queen=Queen.BOARD)
                match = match.with_play(replace(play, position=position))
            after = _after(match, replace(event, what="scattered"))
            return _as_entered(after, match.current, -1, slam=False)
        case BoardResult():
            return _as_entered(_after(match, _same_points(event)), match.current, -1, event.slam)
        case CorrectBoard(result=BoardResult() as result):
            after = _after(match, replace(event, result=_same_points(result)))
            return _as_entered(after, event.game - 1, event.board - 1, result.slam)
        case _:
            return _after(match, event)


def voids(declines: int, seats: int, edition: int) -> bool:
    """A turn declined after so many others voids the board. The first edition knew only singles."""
    return declines + 1 >= DECLINES_EACH * (2 if edition == 1 else seats)


def _after(match: Match, event: MatchEvent) -> Match:
    return decide(match, event)[0]


def _same_points(result: BoardResult) -> BoardResult:
    """The first edition scored every forfeit as a scattering, and took a slam with no queen."""
    return replace(
        result,
        scattered=result.award is Award.FORFEIT,
        slam=result.slam and result.queen is not None,
    )


def _as_entered(match: Match, index: int, row: int, slam: bool) -> Match:
    """Take out of that board's result what was changed in order to score it."""
    game = match.games[index]
    boards = list(game.boards)
    boards[row] = replace(
        boards[row], result=replace(boards[row].result, slam=slam, scattered=False)
    )
    return match.with_game(index, replace(game, boards=tuple(boards)))
