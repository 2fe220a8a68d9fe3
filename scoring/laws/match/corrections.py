"""Putting an earlier board or game right. Boards never move from one game to another."""

from collections.abc import Iterator
from dataclasses import replace

from scoring.laws.errors import ImpossibleEventError
from scoring.laws.facts import Fact, Outcome, Topic, Verdict, fact
from scoring.laws.match import boards, progress, results, tally
from scoring.laws.match.events import BoardResult, CorrectBoard, CorrectGame, Resolve, Score
from scoring.laws.match.state import Board, Game, Match, Stage, Standing


def correct_board(match: Match, event: CorrectBoard) -> tuple[Match, Verdict]:
    index, row = event.game - 1, event.board - 1
    was = _game(match, event.game)
    if not 0 <= row < len(was.boards) or was.declared:
        raise ImpossibleEventError.because("board", "no_such_board")
    old = was.boards[row]
    which = {"game": event.game, "board": was.number(row)}
    if event.result is None:
        board = replace(old, standing=Standing.STRUCK_OUT)
        happened = [fact("board_struck_out", **which)]
    else:
        board = _with_result(match, was, row, event.result)
        happened = [fact("board_corrected", **which), boards.summary(board.result)]
    game = replace(was, boards=(*was.boards[:row], board, *was.boards[row + 1 :]))
    rows_gained = (old.standing is Standing.STRUCK_OUT) - (event.result is None)
    if rows_gained:
        game = _renumbered(match, index, game, row, rows_gained)
    game = tally.scored(game, match.options, since=row)
    return _corrected(match, index, game, happened, event.reason)


def correct_game(match: Match, event: CorrectGame) -> tuple[Match, Verdict]:
    was = _game(match, event.game)
    if was.declared:
        results.check_game(event.score, match.options)
    elif was.shoot_out is None or event.score != was.score:
        raise ImpossibleEventError.because("game", "score_from_boards")
    shot = results.shoot_out_of(event.score, event.winner, match.options)
    game = tally.scored(replace(was, score=event.score, shoot_out=shot), match.options)
    happened = [fact("game_corrected", game=event.game)]
    return _corrected(match, event.game - 1, game, happened, event.reason)


def resolve(match: Match, event: Resolve) -> tuple[Match, Verdict]:
    if match.stage is not Stage.QUERY:
        raise ImpossibleEventError.because("type", "nothing_to_resolve")
    game = replace(match.game, queried=False)
    if not event.play_on:
        game = tally.scored(replace(game, limit=game.played), match.options)
        if game.on_extra_board(match.options):
            raise ImpossibleEventError.because("play_on", "level_goes_on")
    happened = fact("game_goes_on" if event.play_on else "game_stands", game=match.current + 1)
    return progress.carry_on(match, match.current, game, Verdict((happened,)))


def _game(match: Match, number: int) -> Game:
    if not 1 <= number <= len(match.games):
        raise ImpossibleEventError.because("game", "no_such_game")
    return match.games[number - 1]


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
            # A board from before the partner was named to break stays with the other partner.
            partner = match.seats == 4 and rows[later].breaker == match.breaker(
                index, played - gained + 2
            )
            rows[later] = replace(rows[later], breaker=match.breaker(index, played + 2 * partner))
    return replace(game, boards=tuple(rows))


def _corrected(
    match: Match, index: int, game: Game, happened: list[Fact], reason: str
) -> tuple[Match, Verdict]:
    was = match.games[index]
    if was.over and not (game.over or game.awaits_shoot_out(match.options)):
        game = replace(game, queried=True)
    verdict = Verdict((*happened, fact("reason", reason=reason)))
    after, verdict = progress.carry_on(match, index, game, verdict)
    outcomes = [Outcome(Topic.RESCORED, change) for change in _games_changed(match, after, index)]
    outcomes += _boards_changed(was, game)
    outcomes = outcomes or [Outcome(Topic.RESCORED, fact("nothing_rescored"))]
    outcomes += verdict.outcomes
    if match.over and not after.over:
        outcomes.append(Outcome(Topic.MATCH, fact("match_undecided")))
    # The biggest consequence comes first: a phone has room for little more.
    outcomes.sort(key=lambda outcome: (outcome.topic != Topic.MATCH, outcome.topic != Topic.GAME))
    return after, replace(verdict, outcomes=tuple(outcomes))


def _boards_changed(was: Game, game: Game) -> Iterator[Outcome]:
    for row, (old, new) in enumerate(zip(was.boards, game.boards, strict=True)):
        if _worth(old) != _worth(new):
            change = fact("board_rescored", board=was.number(row), was=_worth(old), now=_worth(new))
            # Only the winner's score can change what the same result is worth.
            by_score = old.result == new.result and old.standing is new.standing
            yield Outcome(Topic.RESCORED, change, ("54",) if by_score else ())


def _worth(board: Board) -> Fact:
    if board.standing is Standing.COUNTS:
        return fact("worth", side=board.result.winner, count=board.points)
    return fact(f"standing_{board.standing}")


def _games_changed(before: Match, after: Match, index: int) -> Iterator[Fact]:
    for number, (was, game) in enumerate(zip(before.games, after.games, strict=False), start=1):
        if was.void != game.void:
            yield fact("game_void" if game.void else "game_counts_again", game=number)
    if len(after.plays) < len(before.plays):
        yield fact("play_void")
    old, new = before.games[index].score, after.games[index].score
    if old != new:
        yield fact(
            "game_rescored",
            game=index + 1,
            first=new[0],
            second=new[1],
            first_was=old[0],
            second_was=old[1],
        )
