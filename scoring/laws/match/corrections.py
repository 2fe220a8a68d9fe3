"""Putting an earlier board or game right. Boards never move from one game to another."""

from collections.abc import Iterator
from dataclasses import replace

from scoring.laws import words
from scoring.laws.errors import ImpossibleEventError
from scoring.laws.match import boards, progress, results, tally
from scoring.laws.match.events import BoardResult, CorrectBoard, CorrectGame, Resolve, Score
from scoring.laws.match.lineup import Lineup
from scoring.laws.match.state import Board, Game, Match, Stage, Standing
from scoring.laws.wording import Call, Notice, Topic
from scoring.laws.words import gettext as _


def correct_board(match: Match, event: CorrectBoard, names: Lineup) -> tuple[Match, Call]:
    index, row = event.game - 1, event.board - 1
    was = _game(match, event.game)
    if not 0 <= row < len(was.boards) or was.declared:
        raise ImpossibleEventError("board", _("That game has no such board."))
    old = was.boards[row]
    if event.result is None:
        board = replace(old, standing=Standing.STRUCK_OUT)
        said, detail = _("Game {game}, board {board} struck out."), ""
    else:
        board = _with_result(match, was, row, event.result)
        said = _("Game {game}, board {board} corrected.")
        detail = boards.summary(board.result, names)
    game = replace(was, boards=(*was.boards[:row], board, *was.boards[row + 1 :]))
    rows_gained = (old.standing is Standing.STRUCK_OUT) - (event.result is None)
    if rows_gained:
        game = _renumbered(match, index, game, row, rows_gained)
    game = tally.scored(game, match.options, since=row)
    happened = [said.format(game=event.game, board=was.number(row)), detail, _why(event.reason)]
    return _corrected(match, index, game, " ".join(filter(None, happened)), names)


def correct_game(match: Match, event: CorrectGame, names: Lineup) -> tuple[Match, Call]:
    was = _game(match, event.game)
    if was.declared:
        results.check_game(event.score, match.options)
    elif was.shoot_out is None or event.score != was.score:
        raise ImpossibleEventError("game", _("That game's score comes from its boards."))
    shot = results.shoot_out_of(event.score, event.winner, match.options)
    game = tally.scored(replace(was, score=event.score, shoot_out=shot), match.options)
    happened = _("Game {game} corrected.").format(game=event.game) + " " + _why(event.reason)
    return _corrected(match, event.game - 1, game, happened, names)


def resolve(match: Match, event: Resolve, names: Lineup) -> tuple[Match, Call]:
    if match.stage is not Stage.QUERY:
        raise ImpossibleEventError("type", _("No game has been left unfinished."))
    game = replace(match.game, queried=False)
    if not event.play_on:
        game = tally.scored(replace(game, limit=game.played), match.options)
        if game.on_extra_board(match.options):
            raise ImpossibleEventError("play_on", _("The game is level, so it has to go on."))
    said = _("Game {game} goes on.") if event.play_on else _("Game {game} stands as it is.")
    call = Call(said.format(game=match.current + 1))
    return progress.carry_on(match, match.current, game, call, names)


def _game(match: Match, number: int) -> Game:
    if not 1 <= number <= len(match.games):
        raise ImpossibleEventError("game", _("The match has no such game."))
    return match.games[number - 1]


def _why(reason: str) -> str:
    return _("Reason: {reason}").format(reason=reason)


def _with_result(match: Match, game: Game, row: int, result: BoardResult) -> Board:
    old = game.boards[row]
    if result == old.result:
        # Not checked again: rescoring may since have cut its demand to fit the cap.
        return replace(old, standing=Standing.COUNTS)
    board = replace(results.board_from(result, old.breaker), strokes=old.strokes)
    results.check_slam(match, board)
    results.grounds_for(board, _score_before(game, row), match.options)
    return board


def _score_before(game: Game, row: int) -> Score:
    score = (0, 0)
    for board in game.boards[:row]:
        if board.standing is Standing.COUNTS:
            score = tally.plus(score, board.result.winner, board.points)
    return score


def _renumbered(match: Match, index: int, game: Game, row: int, gained: int) -> Game:
    """Follow a row that was struck out or restored: what was inferred from its count moves."""
    if game.limit is not None and game.number(row) <= game.limit + (gained > 0):
        game = replace(game, limit=game.limit + gained)
    limit = game.board_limit(match.options)
    rows = list(game.boards)
    for later in range(row + 1, len(rows)):
        played = game.number(later) - 1
        if not rows[later].strokes and (limit is None or played < limit):
            rows[later] = replace(rows[later], breaker=match.breaker(index, played))
    return replace(game, boards=tuple(rows))


def _corrected(
    match: Match, index: int, game: Game, happened: str, names: Lineup
) -> tuple[Match, Call]:
    was = match.games[index]
    if was.over and not (game.over or game.awaits_shoot_out(match.options)):
        game = replace(game, queried=True)
    after, call = progress.carry_on(match, index, game, Call(happened), names)
    rescored = [Notice(Topic.RESCORED, text) for text in _games_changed(match, after, index)]
    rescored += _boards_changed(was, game, names)
    notices = [*(rescored or [Notice(Topic.RESCORED, _("No score changes."))]), *call.notices]
    if match.over and not after.over:
        notices.append(Notice(Topic.MATCH, _("The match is no longer decided.")))
    # The biggest consequence comes first: a phone has room for little more.
    notices.sort(key=lambda notice: (notice.topic != Topic.MATCH, notice.topic != Topic.GAME))
    return after, replace(call, notices=tuple(notices))


def _boards_changed(was: Game, game: Game, names: Lineup) -> Iterator[Notice]:
    for row, (old, new) in enumerate(zip(was.boards, game.boards, strict=True)):
        before, after = _worth(old, names), _worth(new, names)
        if before != after:
            text = _("Board {board}: {after} (was {before}).")
            text = text.format(board=was.number(row), before=before, after=after)
            # Only the winner's score can change what the same result is worth.
            by_score = old.result == new.result and old.standing is new.standing
            yield Notice(Topic.RESCORED, text, ("54",) if by_score else ())


def _worth(board: Board, names: Lineup) -> str:
    if board.standing is Standing.VOID:
        return _("void")
    if board.standing is Standing.STRUCK_OUT:
        return _("struck out")
    return _("{points} to {side}").format(
        points=words.points(board.points), side=names.sides[board.result.winner]
    )


def _games_changed(before: Match, after: Match, index: int) -> Iterator[str]:
    for number, (was, game) in enumerate(zip(before.games, after.games, strict=False), start=1):
        if was.void != game.void:
            text = _("Game {game} is void.") if game.void else _("Game {game} counts again.")
            yield text.format(game=number)
    if len(after.plays) < len(before.plays):
        yield _("The board in play is void.")
    old, new = before.games[index].score, after.games[index].score
    if old != new:
        text = _("Game {game}: {new[0]}–{new[1]} (was {old[0]}–{old[1]}).")
        yield text.format(game=index + 1, old=old, new=new)
