"""One board of a match, from its break to its row on the card."""

from dataclasses import replace

from scoring.laws import icf, rule
from scoring.laws.errors import ImpossibleEventError
from scoring.laws.events import BoardEvent, Forfeit, Stroke, Violation
from scoring.laws.facts import Fact, Outcome, Topic, Verdict, citing, fact
from scoring.laws.instructions import Seating, board_won, men, verdict_on
from scoring.laws.match import progress, results, tally
from scoring.laws.match.events import Award, BoardResult, Demand, SetPosition, Toss
from scoring.laws.match.state import Board, Match, Play
from scoring.laws.position import ByColour, Colour, Position, Queen
from scoring.laws.ruling import Bonus, Ground, Result

BREAKER_NAMED = Ground("later_breaks_follow", ("49",), "partner_may_break")


def on_the_board(match: Match, event: BoardEvent) -> tuple[Match, Verdict]:
    play = _in_play(match)
    if isinstance(event, Violation) and event.seat is not None:
        match.check_seat("seat", event.seat)
        event = replace(event, seat=(event.seat - match.mover(play)) % match.seats)
    ruling = rule(play.position, event, match.options, match.rules)
    verdict = verdict_on(play.position, event, ruling, _seating(match, play))
    match = _started(match)
    if ruling.void:
        match = match.with_play(match.set_up(play.game, play.breaker))
        return match, replace(verdict, do=verdict.do + progress.next_step(match))
    if ruling.result is None:
        turns = play.turns + (ruling.after.turn is not play.position.turn)
        return match.with_play(replace(play, position=ruling.after, turns=turns)), verdict
    board = _board(match, play, event, ruling.result, ruling.after)
    if ruling.result.on_demand:
        ended = replace(play, position=ruling.after, ended=board, on_demand=ruling.result.on_demand)
        return match.with_play(ended), verdict
    return _concluded(match, board, verdict)


def demand(match: Match, event: Demand) -> tuple[Match, Verdict]:
    play = match.play
    if play is None or play.ended is None:
        raise ImpossibleEventError.because("type", "no_demand")
    if not 0 <= event.points <= play.on_demand:
        raise ImpossibleEventError.because("points", "demand_too_high", count=play.on_demand)
    board = replace(play.ended, result=replace(play.ended.result, demanded=event.points))
    side = board.result.winner
    happened = (
        fact("demanded", side=side, count=event.points)
        if event.points
        else fact("not_demanded", side=side)
    )
    return _concluded(match, board, Verdict((happened,), grounds=citing("87b")))


def by_result(match: Match, event: BoardResult) -> tuple[Match, Verdict]:
    board = results.board_from(event, match.play.breaker if match.play else None)
    results.check_slam(match, board)
    grounds = results.grounds_for(board, match.game.score, match.options)
    return _concluded(_started(match), board, Verdict((summary(board.result),), grounds=grounds))


def toss(match: Match, event: Toss) -> tuple[Match, Verdict]:
    if match.play is not None:
        raise ImpossibleEventError.because("type", "no_toss")
    match.check_seat("breaker", event.breaker)
    match = match.with_game(match.current, replace(match.game, extra_breaker=event.breaker))
    return match, Verdict((fact("tossed"),), progress.next_step(match), citing("56"))


def set_position(match: Match, event: SetPosition) -> tuple[Match, Verdict]:
    play = _in_play(match)
    position = replace(event.position, score=play.position.score, doubles=play.position.doubles)
    icf.check(position, match.options)
    mover = event.mover
    if mover is None:
        mover = (match.mover(play) + (position.turn is not play.position.turn)) % match.seats
    match.check_seat("mover", mover)
    if match.side_of(mover) != match.side_playing(position.turn, play):
        raise ImpossibleEventError.because("mover", "other_colour")
    if _names_the_breaker(match, play, event):
        match = _partner_breaks(_started(match)).with_play(Play(play.game, mover, position))
        happened = fact("breaker_named", player=match.label(mover), reason=event.reason)
        return match, Verdict((happened,), progress.next_step(match), (BREAKER_NAMED,))
    # Counted from a later round of turns, since a board with a gap in its record is no slam.
    turns = (mover - play.breaker) % match.seats + match.seats * position.broken
    match = _started(match).with_play(Play(play.game, play.breaker, position, turns))
    happened = fact("position_set", parts=_standing(position), reason=event.reason)
    return match, Verdict((happened,), progress.next_step(match))


def _names_the_breaker(match: Match, play: Play, event: SetPosition) -> bool:
    """The breaker's partner is to break, and not because missed breaks have come round to them."""
    missed = play.turns > 0 and not play.position.broken
    partner = match.seats == 4 and event.mover == (play.breaker + 2) % 4
    return partner and not event.position.broken and not missed


def _partner_breaks(match: Match) -> Match:
    """Whoever opens the first game also opens the third (49a), so only that break moves others'."""
    if match.current == 0 and not match.game.played:
        return replace(match, partner_opened=not match.partner_opened)
    game = replace(match.game, partner_breaks=not match.game.partner_breaks)
    return match.with_game(match.current, game)


def _standing(position: Position) -> list[Fact]:
    parts = [fact("on_the_board", pieces=[men(position.men[colour], colour) for colour in Colour])]
    if owed := [men(position.owed[colour], colour) for colour in Colour if position.owed[colour]]:
        parts.append(fact("owed", pieces=owed))
    if holder := position.queen.covered_by:
        parts.append(fact(f"covered_by_{holder}"))
    elif position.queen is Queen.PENDING:
        parts.append(fact("queen_awaiting_cover"))
    return parts


def summary(result: BoardResult) -> Fact:
    """A board's result as the umpire gave it."""
    parts = [fact("won_by", side=result.winner)]
    if result.men:
        parts.append(fact("loser_had", count=result.men))
    if result.queen is not None:
        parts.append(fact("covered_by", side=result.queen))
    if result.queen_pending:
        parts.append(fact("queen_awaiting_cover"))
    if result.award:
        parts.append(fact(f"award_{result.award}"))
    if result.scattered:
        parts.append(fact("men_scattered"))
    if result.demanded:
        parts.append(fact("with_demand", count=result.demanded))
    return fact("result", parts=parts)


def slam(match: Match, board: Board) -> Fact | None:
    if not board.result.slam:
        return None
    if board.breaker is None:
        return fact("slam")
    white = match.side_of(board.breaker) == board.result.winner
    return fact("white_slam" if white else "black_slam")


def _seating(match: Match, play: Play) -> Seating:
    mover = match.mover(play)
    return Seating(
        tuple(match.label((mover + seat) % match.seats) for seat in range(match.seats)),
        ByColour(*(match.side_playing(colour, play) for colour in Colour)),
        match.simulated,
        coins=match.rules != "icf",
    )


def _in_play(match: Match) -> Play:
    play = match.play
    if play is None:
        raise ImpossibleEventError.because("type", "toss_first")
    return play


def _started(match: Match) -> Match:
    return match.with_game(match.current, replace(match.game, started=True))


def _board(match: Match, play: Play, event: BoardEvent, result: Result, after: Position) -> Board:
    before = play.position
    by_the_mover = isinstance(event, Stroke) and result.winner is before.turn
    covered_by = after.queen.covered_by
    award: Award | None = None
    if isinstance(event, Forfeit):
        award = Award.FORFEIT
    elif result.bonus in (Bonus.AWARD, Bonus.POINT):
        left = before.queen is Queen.BOARD and isinstance(event, Stroke) and not event.queen
        award = Award.QUEEN_LEFT if left or after.men[result.winner] else Award.BOTH_LAST_MEN
    elif not by_the_mover:
        award = Award.LAST_MAN_GIVEN
    claim = BoardResult(
        winner=match.side_playing(result.winner, play),
        men=result.men,
        queen=match.side_playing(covered_by, play) if covered_by else None,
        award=award,
        slam=match.rules == "icf" and by_the_mover and play.turns <= 1,
        scattered=isinstance(event, Forfeit) and event.what == "scattered",
        queen_pending=isinstance(event, Forfeit) and before.queen is Queen.PENDING,
    )
    won, kept = result.points[result.winner], result.points[result.winner.other]
    return Board(claim, result.bonus, play.breaker, strokes=True, points=won, loser_points=kept)


def _concluded(match: Match, board: Board, verdict: Verdict) -> tuple[Match, Verdict]:
    index, game = match.current, match.game
    row = len(game.boards)
    # A result or a demand has yet to be priced. The house rules have only strokes, which are.
    unpriced = row if match.rules == "icf" else None
    game = tally.scored(replace(game, boards=(*game.boards, board)), match.options, unpriced)
    board = game.boards[row]
    if not verdict.do:
        bonus = Bonus.NONE if board.demanded else board.bonus
        won = board_won(board.result.winner, board.points, board.result.men, bonus)
        verdict = replace(verdict, do=(won,))
    if kind := slam(match, board):
        outcome = Outcome(Topic.SLAM, fact("result", parts=[kind]), ("26",))
        verdict = replace(verdict, outcomes=(outcome,))
    return progress.carry_on(match.without_play(index), index, game, verdict)
