"""Random events for a whole match."""

from dataclasses import replace

from scoring.laws import ByColour, Colour, Position, Queen, Stroke, Violation, offences
from scoring.laws.match import (
    Award,
    BoardResult,
    Concede,
    CorrectBoard,
    CorrectGame,
    Demand,
    GameScore,
    Match,
    MatchEvent,
    Reopen,
    Resolve,
    SetPosition,
    ShootOut,
    SignOff,
    Stage,
    Stake,
    Start,
    TimeUp,
    Toss,
)
from scoring.laws.position import opened_by
from tests.laws.playing import random_board_event

REASON = "Entered wrongly"


def random_event(rng, match: Match) -> MatchEvent:
    """An event of any kind. Most suit the match as it stands; about one in seven is refused.

    Play until `match.stage` is `Stage.SIGNED`, passing over each `RefusedError`.
    """
    stage = rng.choice(list(Stage)) if rng.random() < 0.03 else match.stage
    match stage:
        case Stage.DEMAND:
            return Demand(rng.randint(0, 2))
        case Stage.TOSS:
            toss = Toss(rng.randrange(match.seats))
            return rng.choice([toss, toss, _result(rng), _correction(rng, match)])
        case Stage.SHOOT_OUT:
            return rng.choice([ShootOut(0), ShootOut(1), _correction(rng, match)])
        case Stage.QUERY:
            return rng.choice([Resolve(True), Resolve(False), _correction(rng, match)])
        case Stage.SIGN_OFF:
            return rng.choice([SignOff("Umpire"), _correction(rng, match)])
        case Stage.SIGNED:
            return Reopen(REASON)
    return _in_play(rng, match)


def _in_play(rng, match):
    side = rng.randrange(2)
    fresh = not match.game.started
    choices = [
        (50, lambda: _on_the_board(rng, match)),
        (1, lambda: Violation(seat=rng.randrange(4))),
        (1, lambda: SetPosition(Position(broken=False), REASON, rng.randrange(4))),
        (12, lambda: _result(rng)),
        (4, lambda: _correction(rng, match)),
        (4, lambda: SetPosition(_position(rng), REASON, rng.choice([None, None, 0, 1, 2, 3]))),
        (15 if fresh else 0.2, lambda: GameScore(_score(rng, match))),
        (10 if fresh else 0.2, Start),
        (1, lambda: TimeUp(rng.random() < 0.5)),
        (0.2, lambda: Concede(side, Stake.GAME)),
        (0.1, lambda: Concede(side, Stake.MATCH, rng.choice(list(offences.CONCESSIONS)))),
    ]
    weights, makers = zip(*choices, strict=True)
    return rng.choices(makers, weights)[0]()


def _on_the_board(rng, match):
    return random_board_event(rng, match.play.position) if match.play else Stroke()


def _result(rng):
    winner, award = rng.randrange(2), rng.choice([None] * 8 + list(Award))
    # Small boards are common so that games also run to their limit and end level.
    result = BoardResult(winner, rng.choice([1, 1, 2, rng.randint(1, 9), 9]), rng.randrange(2))
    if award is None:
        return replace(result, slam=rng.random() < 0.1)
    return BoardResult(
        winner,
        0 if award in (Award.QUEEN_LEFT, Award.BOTH_LAST_MEN) else result.men,
        None if award is Award.QUEEN_LEFT else rng.choice([None, 0, 1]),
        award,
        0 if award is Award.FORFEIT else rng.randint(0, 2),
    )


def _score(rng, match):
    target = match.options.game_points
    score = [rng.randint(target - 3, target + 5), rng.randrange(target)]
    rng.shuffle(score)
    return tuple(score)


def _correction(rng, match):
    index = rng.randrange(len(match.games))
    game = match.games[index]
    if game.declared:
        return CorrectGame(index + 1, _score(rng, match), REASON)
    row = rng.randint(1, max(len(game.boards), 1))
    return CorrectBoard(index + 1, row, None if rng.random() < 0.25 else _result(rng), REASON)


def _position(rng):
    """Mostly an endgame, so that boards also finish by strokes."""
    men = ByColour(rng.choice([1, 1, 2, 3, 9]), rng.choice([1, 1, 2, 3, 9]))
    return Position(
        turn=rng.choice(list(Colour)), men=men, queen=rng.choice(list(Queen)), opened=opened_by(men)
    )
