"""What starts and ends a game or the match, other than its boards."""

from dataclasses import replace

from scoring.laws import offences
from scoring.laws.errors import ImpossibleEventError
from scoring.laws.facts import Verdict, citing, fact
from scoring.laws.match import progress, results, tally
from scoring.laws.match.events import Concede, GameScore, Reopen, ShootOut, SignOff, Stake, TimeUp
from scoring.laws.match.state import Match, Stage, check_side


def start(match: Match) -> tuple[Match, Verdict]:
    if match.game.started:
        raise ImpossibleEventError.because("type", "already_started")
    match = match.with_game(match.current, replace(match.game, started=True))
    return match, Verdict(
        (fact("game_started", game=match.current + 1),), progress.next_step(match)
    )


def by_score(match: Match, event: GameScore) -> tuple[Match, Verdict]:
    if match.game.played or match.begun:
        raise ImpossibleEventError.because("score", "game_has_boards")
    results.check_game(event.score, match.options)
    shot = results.shoot_out_of(event.score, event.winner, match.options)
    game = replace(match.game, score=event.score, declared=True, shoot_out=shot)
    game = tally.scored(game, match.options)
    first, second = event.score
    happened = fact("game_scored", game=match.current + 1, first=first, second=second)
    return progress.carry_on(match, match.current, game, Verdict((happened,)))


def shoot_out(match: Match, event: ShootOut) -> tuple[Match, Verdict]:
    if match.stage is not Stage.SHOOT_OUT:
        raise ImpossibleEventError.because("type", "no_shoot_out")
    check_side("winner", event.winner)
    game = tally.scored(replace(match.game, shoot_out=event.winner), match.options)
    verdict = Verdict((fact("shoot_out_won", side=event.winner),))
    return progress.carry_on(match, match.current, game, verdict)


def time_up(match: Match, event: TimeUp) -> tuple[Match, Verdict]:
    game = match.game
    if match.options.minutes is None:
        raise ImpossibleEventError.because("type", "no_time_limit")
    if game.limit is not None:
        raise ImpossibleEventError.because("type", "time_already_called")
    in_play = event.board_in_play or match.begun is not None
    if not game.started and not in_play:
        raise ImpossibleEventError.because("type", "not_started")
    game = tally.scored(replace(game, started=True, limit=game.played + in_play), match.options)
    happened = (fact("time_called"),)
    if not in_play:
        return progress.carry_on(match, match.current, game, Verdict(happened))
    return match.with_game(match.current, game), Verdict(happened, (fact("finish_the_board"),))


def concede(match: Match, event: Concede) -> tuple[Match, Verdict]:
    check_side("by", event.by)
    cause = offences.named(offences.concessions(match.simulated), event.what)
    whole = event.stake is Stake.MATCH
    if not whole and event.what != "conceded":
        raise ImpossibleEventError.because("stake", "costs_the_match")
    happened = fact(f"{event.stake}_conceded", side=event.by, cause=fact(cause.key))
    verdict = Verdict((happened,), grounds=citing(*cause.laws))
    if whole:
        match = tally.settled(replace(match, conceded=event))
        return match, replace(verdict, outcomes=(progress.match_over(match),))
    game = tally.scored(replace(match.game, conceded=event), match.options)
    return progress.carry_on(match, match.current, game, verdict)


def abort(match: Match) -> tuple[Match, Verdict]:
    """End a match on the screen with no result. That is not a draw."""
    if match.over:
        raise ImpossibleEventError.because("type", "over")
    return replace(match, over=True, aborted=True, plays=()), Verdict((fact("aborted"),))


def sign_off(match: Match, event: SignOff) -> tuple[Match, Verdict]:
    if not match.over:
        raise ImpossibleEventError.because("type", "not_decided")
    return replace(match, signed=event), Verdict((fact("signed"),))


def reopen(match: Match, event: Reopen) -> tuple[Match, Verdict]:
    if not match.signed:
        raise ImpossibleEventError.because("type", "not_signed")
    happened = fact("reopened", reason=event.reason)
    return replace(match, signed=None), Verdict((happened,), (fact("sign_again"),))
