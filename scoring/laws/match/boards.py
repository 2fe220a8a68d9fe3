"""One board of a match, from its break to its row on the card."""

from dataclasses import replace

from scoring.laws import icf, rule, words
from scoring.laws.errors import ImpossibleEventError
from scoring.laws.events import BoardEvent, Forfeit, Stroke, Violation
from scoring.laws.match import progress, results, tally
from scoring.laws.match.events import Award, BoardResult, Demand, SetPosition, Toss
from scoring.laws.match.lineup import Lineup
from scoring.laws.match.state import Board, Match, Play
from scoring.laws.position import Colour, Position, Queen
from scoring.laws.ruling import Bonus, Ground, Result
from scoring.laws.wording import Call, Notice, Topic, board_won, colour_name, describe, men
from scoring.laws.words import gettext as _
from scoring.laws.words import gettext_noop

BREAKER_NAMED = Ground(
    gettext_noop("The later breaks pass to the right from this player."),
    ("49",),
    gettext_noop("In doubles, the umpire may name which partner breaks."),
)


def on_the_board(match: Match, event: BoardEvent, names: Lineup) -> tuple[Match, Call]:
    play = _in_play(match)
    if isinstance(event, Violation) and event.seat is not None:
        match.check_seat("seat", event.seat)
        event = replace(event, seat=(event.seat - match.mover(play)) % match.seats)
    ruling = rule(play.position, event, match.options, match.rules)
    call = describe(play.position, event, ruling, names.cast(match, play))
    match = _started(match)
    if ruling.void:
        match = match.with_play(match.set_up(play.game, play.breaker))
        return match, replace(call, do=f"{call.do} {progress.next_step(match, names)}")
    if ruling.result is None:
        turns = play.turns + (ruling.after.turn is not play.position.turn)
        return match.with_play(replace(play, position=ruling.after, turns=turns)), call
    board = _board(match, play, event, ruling.result, ruling.after)
    if ruling.result.on_demand:
        ended = replace(play, position=ruling.after, ended=board, on_demand=ruling.result.on_demand)
        return match.with_play(ended), call
    return _concluded(match, board, call, names)


def demand(match: Match, event: Demand, names: Lineup) -> tuple[Match, Call]:
    play = match.play
    if play is None or play.ended is None:
        raise ImpossibleEventError("type", _("There are no points to demand."))
    if not 0 <= event.points <= play.on_demand:
        message = _("At most {points} can be demanded here.")
        raise ImpossibleEventError("points", message.format(points=words.points(play.on_demand)))
    board = replace(play.ended, result=replace(play.ended.result, demanded=event.points))
    said = _("{points} demanded by {side}.") if event.points else _("No demand by {side}.")
    happened = said.format(points=words.points(event.points), side=names.sides[board.result.winner])
    return _concluded(match, board, Call(happened, laws=("87b",)), names)


def by_result(match: Match, event: BoardResult, names: Lineup) -> tuple[Match, Call]:
    board = results.board_from(event, match.play.breaker if match.play else None)
    results.check_slam(match, board)
    grounds = results.grounds_for(board, match.game.score, match.options)
    call = Call.on(grounds, summary(board.result, names), "")
    return _concluded(_started(match), board, call, names)


def toss(match: Match, event: Toss, names: Lineup) -> tuple[Match, Call]:
    if match.play is not None:
        raise ImpossibleEventError("type", _("No toss is due: it is only for an extra board."))
    match.check_seat("breaker", event.breaker)
    match = match.with_game(match.current, replace(match.game, extra_breaker=event.breaker))
    return match, Call(
        _("Toss for the extra board."), progress.next_step(match, names), laws=("56",)
    )


def set_position(match: Match, event: SetPosition, names: Lineup) -> tuple[Match, Call]:
    play = _in_play(match)
    position = replace(event.position, score=play.position.score, doubles=play.position.doubles)
    icf.check(position, match.options)
    mover = event.mover
    if mover is None:
        mover = (match.mover(play) + (position.turn is not play.position.turn)) % match.seats
    match.check_seat("mover", mover)
    if match.side_of(mover) != match.side_playing(position.turn, play):
        raise ImpossibleEventError("mover", _("That player has the other colour in this board."))
    if _names_the_breaker(match, play, event):
        match = _partner_breaks(_started(match)).with_play(Play(play.game, mover, position))
        said = _("{player} is named to break. Reason: {reason}")
        happened = said.format(player=names.players[mover], reason=event.reason)
        return match, Call.on((BREAKER_NAMED,), happened, progress.next_step(match, names))
    # Counted from a later round of turns, since a board with a gap in its record is no slam.
    turns = (mover - play.breaker) % match.seats + match.seats * position.broken
    match = _started(match).with_play(Play(play.game, play.breaker, position, turns))
    said = _("Position set: {position}. Reason: {reason}")
    happened = said.format(position=_in_words(position), reason=event.reason)
    return match, Call(happened, progress.next_step(match, names))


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


def _in_words(position: Position) -> str:
    standing = words.listed([men(position.men[colour], colour) for colour in Colour])
    parts = [_("{men} on the board").format(men=standing)]
    if owed := [men(position.owed[colour], colour) for colour in Colour if position.owed[colour]]:
        parts.append(_("{men} owed").format(men=words.listed(owed)))
    if holder := position.queen.covered_by:
        parts.append(_("queen covered by {side}").format(side=colour_name(holder)))
    elif position.queen is Queen.PENDING:
        parts.append(_("queen awaiting cover"))
    return ", ".join(parts)


def summary(result: BoardResult, names: Lineup) -> str:
    """A board's result as the umpire gave it."""
    parts = [_("Won by {side}").format(side=names.sides[result.winner])]
    if result.men:
        left = words.ngettext(
            "loser had {count} man left", "loser had {count} men left", result.men
        )
        parts.append(left.format(count=result.men))
    if result.queen is not None:
        parts.append(_("queen covered by {side}").format(side=names.sides[result.queen]))
    if result.queen_pending:
        parts.append(_("queen awaiting cover"))
    if result.award:
        parts.append(award_name(result.award))
    if result.scattered:
        parts.append(_("men scattered"))
    if result.demanded:
        parts.append(_("{points} demanded").format(points=words.points(result.demanded)))
    return ", ".join(parts) + "."


def award_name(award: Award) -> str:
    return {
        Award.QUEEN_LEFT: _("queen left on the board"),
        Award.LAST_MAN_GIVEN: _("last man pocketed by the opponent"),
        Award.BOTH_LAST_MEN: _("both last men in one stroke"),
        Award.FORFEIT: _("board forfeited"),
    }[award]


def slam_name(match: Match, board: Board) -> str:
    if not board.result.slam:
        return ""
    if board.breaker is None:
        return _("Slam")
    white = match.side_of(board.breaker) == board.result.winner
    return _("White slam") if white else _("Black slam")


def _in_play(match: Match) -> Play:
    play = match.play
    if play is None:
        raise ImpossibleEventError("type", _("Record the toss for the extra board first."))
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


def _concluded(match: Match, board: Board, call: Call, names: Lineup) -> tuple[Match, Call]:
    index, game = match.current, match.game
    row = len(game.boards)
    # A result or a demand has yet to be priced. The house rules have only strokes, which are.
    unpriced = row if match.rules == "icf" else None
    game = tally.scored(replace(game, boards=(*game.boards, board)), match.options, unpriced)
    board = game.boards[row]
    if not call.do:
        bonus = Bonus.NONE if board.demanded else board.bonus
        won = board_won(names.sides[board.result.winner], board.points, board.result.men, bonus)
        call = replace(call, do=won)
    if slam := slam_name(match, board):
        call = replace(call, notices=(Notice(Topic.SLAM, f"{slam}.", ("26",)),))
    return progress.carry_on(match.without_play(index), index, game, call, names)
