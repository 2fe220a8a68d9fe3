"""Boards and games that are recorded by their result alone."""

from dataclasses import replace
from math import ceil

from scoring.laws.errors import ImpossibleEventError
from scoring.laws.icf.finish import DEMAND_BY_ANALOGY
from scoring.laws.icf.incidents import FORFEITED, SCATTERED, WINNERS_QUEEN
from scoring.laws.icf.points import ON_DEMAND, worth
from scoring.laws.match.events import Award, BoardResult, Score
from scoring.laws.match.state import Board, Match, check_side
from scoring.laws.options import LevelGame, Options
from scoring.laws.position import MEN
from scoring.laws.ruling import Bonus, Ground

MOST_ON_DEMAND = 2

# The awards with which a result may have each part. None is the ordinary finish.
WITH_MEN = (None, Award.LAST_MAN_GIVEN, Award.FORFEIT)
WITH_QUEEN = (None, Award.LAST_MAN_GIVEN, Award.BOTH_LAST_MEN, Award.FORFEIT)
WITH_DEMAND = (None, Award.QUEEN_LEFT, Award.LAST_MAN_GIVEN, Award.BOTH_LAST_MEN)
WITH_SLAM = (None, Award.BOTH_LAST_MEN)

GROUNDS: dict[Award | None, Ground] = {
    None: Ground("", ("52", "53")),
    Award.QUEEN_LEFT: Ground("last_man_before_queen", ("107", "108", "105")),
    Award.LAST_MAN_GIVEN: Ground("gave_last_man", ("103", "106", "111")),
    Award.BOTH_LAST_MEN: Ground("both_last", ("102", "104", "105", "109")),
    Award.FORFEIT: FORFEITED,
}
# A result does not say who struck, so these readings can only be given with an "if".
WINNER_HELD_HER = "if_winner_held_her"
LOSER_HELD_HER = "if_loser_held_her"


def board_from(result: BoardResult, breaker: int | None) -> Board:
    """An unscored board with that result. Raises `ImpossibleEventError` if none can end so."""
    if result.award is None and not result.men and result.queen is not None:
        result = replace(result, award=Award.BOTH_LAST_MEN)
    _check(result)
    _check_forfeit(result)
    losers_queen = result.queen == 1 - result.winner
    if result.award is None:
        bonus = Bonus.QUEEN if result.queen == result.winner else Bonus.NONE
    elif result.award is Award.FORFEIT:
        on_the_board = result.queen is None and not result.queen_pending
        winners = result.scattered and result.queen == result.winner
        bonus = Bonus.QUEEN if on_the_board or winners else Bonus.NONE
    elif result.award is Award.LAST_MAN_GIVEN:
        bonus = Bonus.NONE if losers_queen else Bonus.QUEEN
    else:
        bonus = Bonus.POINT if losers_queen else Bonus.AWARD
    return Board(result, bonus, breaker)


def check_slam(match: Match, board: Board) -> None:
    result = board.result
    white_won = board.breaker is not None and match.side_of(board.breaker) == result.winner
    if result.slam and white_won and result.queen != result.winner:
        raise ImpossibleEventError.because("slam", "white_slam_queen")


def _check(result: BoardResult) -> None:
    check_side("winner", result.winner)
    check_side("queen", result.queen)
    if result.award not in WITH_MEN:
        if result.men:
            raise ImpossibleEventError.because("men", "no_men_left")
    elif not 1 <= result.men <= MEN:
        raise ImpossibleEventError.because("men", "men_left_range")
    if result.queen is not None and result.award not in WITH_QUEEN:
        raise ImpossibleEventError.because("queen", "queen_was_left")
    if not 0 <= result.demanded <= MOST_ON_DEMAND:
        raise ImpossibleEventError.because("demanded", "demand_range")
    if result.demanded and result.award not in WITH_DEMAND:
        raise ImpossibleEventError.because("demanded", "forfeit_no_demand")
    if result.slam and (result.award not in WITH_SLAM or result.demanded):
        raise ImpossibleEventError.because("slam", "given_no_slam")


def _check_forfeit(result: BoardResult) -> None:
    for field in ("scattered", "queen_pending"):
        if getattr(result, field) and result.award is not Award.FORFEIT:
            raise ImpossibleEventError.because(field, "only_for_forfeit")
    if result.queen_pending and result.queen is not None:
        raise ImpossibleEventError.because("queen", "pending_not_covered")


def grounds_for(board: Board, score: Score, options: Options) -> tuple[Ground, ...]:
    """Why the board scores as it does after that score. Refuses a demand beyond the cap."""
    result = board.result
    value = worth(result.men, board.bonus, score[result.winner], options)
    if result.demanded > value.room:
        raise ImpossibleEventError.because("demanded", "over_the_cap", count=options.board_cap)
    grounds = (_ground(result), *value.grounds)
    if result.scattered and result.queen == result.winner:
        grounds += (WINNERS_QUEEN,)
    if result.demanded:
        grounds += (ON_DEMAND,)
        if result.queen is not None and result.award in (None, Award.LAST_MAN_GIVEN):
            grounds += (DEMAND_BY_ANALOGY,)
    return grounds


def _ground(result: BoardResult) -> Ground:
    """The rows of the table of finishes that the result can have come from."""
    ground = SCATTERED if result.scattered else GROUNDS[result.award]
    if result.queen is None:
        return ground
    winners_queen = result.queen == result.winner
    if result.award is Award.LAST_MAN_GIVEN:
        return replace(ground, laws=("52", "53"))
    if result.award is Award.BOTH_LAST_MEN and winners_queen:
        if result.demanded:
            return replace(ground, laws=("112",))
        return replace(ground, laws=("102a", "104a", "112"), reading_key=WINNER_HELD_HER)
    if result.award is Award.BOTH_LAST_MEN:
        return replace(ground, laws=("110", "52"), reading_key=LOSER_HELD_HER)
    return ground


def check_game(score: Score, options: Options) -> None:
    """Raise `ImpossibleEventError` unless a game can end on that score."""
    target, highest = options.game_points, _highest(options)
    short = max(score) < target and options.minutes is None
    if min(score) < 0:
        key = "negative"
    elif min(score) >= target:
        key = "both_reach_target"
    elif max(score) > highest:
        key = "score_impossible"
    elif score[0] == score[1] and options.level_game is LevelGame.EXTRA_BOARD:
        key = "level_needs_extra_board"
    elif short and options.boards is None:
        key = "short_of_target"
    elif short and sum(score) < (options.boards or 0):
        key = "short_of_boards"
    elif _too_few_boards(score, options):
        key = "too_few_boards"
    else:
        return
    raise ImpossibleEventError.because(
        "score", key, target=target, highest=highest, boards=options.boards
    )


def shoot_out_of(score: Score, winner: int | None, options: Options) -> int | None:
    """Who won the game's shoot-out, if it had one. Refuses a winner at odds with the score."""
    check_side("winner", winner)
    if score[0] == score[1] and options.level_game is LevelGame.SHOOT_OUT:
        return winner
    if winner is not None and score[winner] <= score[1 - winner]:
        raise ImpossibleEventError.because("winner", "winner_does_not_lead")
    return None


def _too_few_boards(score: Score, options: Options) -> bool:
    if options.boards is None:
        return False
    low, high = (ceil(points / options.board_cap) for points in sorted(score))
    by_extra_board = (
        options.level_game is LevelGame.EXTRA_BOARD
        and max(score) - min(score) <= options.board_cap
        and 2 * low <= options.boards
    )
    return low + high > options.boards and not by_extra_board


def _highest(options: Options) -> int:
    values = {
        score: worth(MEN, Bonus.QUEEN, score, options) for score in range(options.game_points)
    }
    return max(
        score + value.points + min(value.room, MOST_ON_DEMAND) for score, value in values.items()
    )
