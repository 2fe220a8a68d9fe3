"""What starts and ends a game or the match, other than its boards."""

from dataclasses import replace

from scoring.laws import offences
from scoring.laws.errors import ImpossibleEventError
from scoring.laws.match import progress, results, tally
from scoring.laws.match.events import Concede, GameScore, Reopen, ShootOut, SignOff, Stake, TimeUp
from scoring.laws.match.lineup import Lineup
from scoring.laws.match.state import Match, Stage, check_side
from scoring.laws.wording import Call
from scoring.laws.words import gettext as _


def start(match: Match, names: Lineup) -> tuple[Match, Call]:
    if match.game.started:
        raise ImpossibleEventError("type", _("This game has already started."))
    match = match.with_game(match.current, replace(match.game, started=True))
    happened = _("Game {game} started.").format(game=match.current + 1)
    return match, Call(happened, progress.next_step(match, names))


def by_score(match: Match, event: GameScore, names: Lineup) -> tuple[Match, Call]:
    if match.game.played or match.begun:
        message = _("This game is being recorded by its boards. Go on so, or undo them first.")
        raise ImpossibleEventError("score", message)
    results.check_game(event.score, match.options)
    shot = results.shoot_out_of(event.score, event.winner, match.options)
    game = replace(match.game, score=event.score, declared=True, shoot_out=shot)
    game = tally.scored(game, match.options)
    happened = _("Score of game {game}: {score[0]}–{score[1]}.")
    call = Call(happened.format(game=match.current + 1, score=event.score))
    return progress.carry_on(match, match.current, game, call, names)


def shoot_out(match: Match, event: ShootOut, names: Lineup) -> tuple[Match, Call]:
    if match.stage is not Stage.SHOOT_OUT:
        raise ImpossibleEventError("type", _("No shoot-out is due: it is only for a level game."))
    check_side("winner", event.winner)
    game = tally.scored(replace(match.game, shoot_out=event.winner), match.options)
    call = Call(_("Shoot-out won by {side}.").format(side=names.sides[event.winner]))
    return progress.carry_on(match, match.current, game, call, names)


def time_up(match: Match, event: TimeUp, names: Lineup) -> tuple[Match, Call]:
    game = match.game
    if match.options.minutes is None:
        raise ImpossibleEventError("type", _("This match has no time limit."))
    if game.limit is not None:
        raise ImpossibleEventError("type", _("Time has already been called in this game."))
    in_play = event.board_in_play or match.begun is not None
    if not game.started and not in_play:
        raise ImpossibleEventError("type", _("This game has not started."))
    game = tally.scored(replace(game, started=True, limit=game.played + in_play), match.options)
    if not in_play:
        return progress.carry_on(match, match.current, game, Call(_("Time called.")), names)
    call = Call(_("Time called."), _("Finish the board in play; then the leader wins the game."))
    return match.with_game(match.current, game), call


def concede(match: Match, event: Concede, names: Lineup) -> tuple[Match, Call]:
    check_side("by", event.by)
    cause = offences.named(offences.concessions(match.simulated), event.what)
    whole = event.stake is Stake.MATCH
    if not whole and event.what != "conceded":
        raise ImpossibleEventError("stake", _("That costs the match, not only the game."))
    said = _("Match lost by {side}. {cause}.") if whole else _("Game lost by {side}. {cause}.")
    call = Call(said.format(side=names.sides[event.by], cause=cause.label), laws=cause.laws)
    if whole:
        match = tally.settled(replace(match, conceded=event))
        return match, replace(call, notices=(progress.match_over(match, names),))
    game = tally.scored(replace(match.game, conceded=event), match.options)
    return progress.carry_on(match, match.current, game, call, names)


def abort(match: Match) -> tuple[Match, Call]:
    """End a match on the screen with no result. That is not a draw."""
    if match.over:
        raise ImpossibleEventError("type", _("The match is over."))
    return replace(match, over=True, aborted=True, plays=()), Call(_("The game was aborted."))


def sign_off(match: Match, event: SignOff) -> tuple[Match, Call]:
    if not match.over:
        raise ImpossibleEventError("type", _("The card can be signed once the match is decided."))
    happened = _("Card signed by {umpire}.").format(umpire=event.umpire)
    return replace(match, signed=event), Call(happened)


def reopen(match: Match, event: Reopen) -> tuple[Match, Call]:
    if not match.signed:
        raise ImpossibleEventError("type", _("The card has not been signed."))
    happened = _("Card reopened. Reason: {reason}").format(reason=event.reason)
    return replace(match, signed=None), Call(happened, _("Make the correction, then sign again."))
