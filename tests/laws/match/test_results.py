"""Boards and games that are recorded without their strokes."""

import pytest

from scoring.laws import Stroke
from scoring.laws.match import Award, BoardResult, GameScore, SetPosition
from scoring.laws.options import LevelGame
from tests.laws.match.umpiring import Umpire, board, refused
from tests.laws.table import at

LEFT, GIVEN = Award.QUEEN_LEFT, Award.LAST_MAN_GIVEN
BOTH, FORFEIT = Award.BOTH_LAST_MEN, Award.FORFEIT


@pytest.mark.parametrize(
    ("result", "at_21", "at_22", "law", "readings"),
    [
        (BoardResult(0, 5, 0), 8, 5, "52", 0),
        (BoardResult(0, 5, 1), 5, 5, "52", 0),
        (BoardResult(0, 5), 5, 5, "52", 0),
        (BoardResult(0, 0, None, LEFT), 3, 1, "107", 0),
        (BoardResult(0, 0, None, LEFT, demanded=2), 5, 3, "107", 0),
        (BoardResult(0, 5, None, GIVEN), 8, 5, "103", 0),
        (BoardResult(0, 5, None, GIVEN, demanded=1), 9, 6, "103", 0),
        (BoardResult(0, 5, 0, GIVEN), 8, 5, "52", 0),
        (BoardResult(0, 5, 1, GIVEN), 5, 5, "52", 0),
        (BoardResult(0, 5, 1, GIVEN, demanded=1), 6, 6, "52", 1),
        (BoardResult(0, 0, None, BOTH), 3, 1, "102", 0),
        (BoardResult(0, 0, 0, BOTH), 3, 1, "102a", 1),
        (BoardResult(0, 0, 0), 3, 1, "102a", 1),
        (BoardResult(0, 0, 0, BOTH, demanded=1), 4, 2, "112", 0),
        (BoardResult(0, 0, 1, BOTH), 1, 1, "110", 1),
        (BoardResult(0, 5, None, FORFEIT), 8, 5, "51", 0),
        (BoardResult(0, 5, 0, FORFEIT), 5, 5, "51", 0),
        (BoardResult(0, 5, None, FORFEIT, queen_pending=True), 5, 5, "51", 0),
        (BoardResult(0, 5, None, FORFEIT, scattered=True), 8, 5, "126b", 0),
        (BoardResult(0, 5, 0, FORFEIT, scattered=True), 8, 5, "126b", 1),
        (BoardResult(0, 5, 1, FORFEIT, scattered=True), 5, 5, "126b", 0),
        (BoardResult(0, 5, 1, FORFEIT), 5, 5, "51", 0),
    ],
)
def test_a_result_scores_as_its_finishing_stroke_would(result, at_21, at_22, law, readings):
    early = Umpire(board(0, 12), board(0, 9), result)
    late = Umpire(board(0, 12), board(0, 10), result)
    assert (early.scores[0], late.scores[0]) == ((21 + at_21, 0), (22 + at_22, 0))
    assert (early.call.laws[0], len(early.call.readings)) == (law, readings)
    assert "54" not in early.call.laws
    assert ("54" in late.call.laws) is (at_21 != at_22)


def test_a_result_is_read_back_and_split_for_the_card():
    umpire = Umpire(BoardResult(1, 4, 1, GIVEN, demanded=1))
    assert umpire.call.happened == (
        "Won by Ben, loser had 4 men left, queen covered by Ben, "
        "last man pocketed by the opponent, 1 point demanded."
    )
    row = umpire.match.game.boards[0]
    assert (row.points, row.queen_points, row.demanded, row.breaker) == (8, 3, 1, 0)


@pytest.mark.parametrize(
    ("queen", "result"),
    [(False, BoardResult(1, 0, None, LEFT)), (True, BoardResult(0, 0, 0, BOTH))],
)
def test_a_board_ended_by_a_stroke_goes_on_the_card_as_its_result(queen, result):
    umpire = Umpire(SetPosition(at(1, 1), "Joined late"), Stroke(1, 1, queen))
    assert umpire.match.game.boards[0].result == result


def test_a_games_score_is_read_back():
    assert Umpire(GameScore((14, 25))).call.happened == "Score of game 1: 14–25."


def test_a_board_begun_by_strokes_can_be_finished_by_its_result():
    umpire = Umpire(Stroke(white=2), Stroke(striker=True), board(1, 4))
    assert umpire.scores == [(0, 4)]
    assert (umpire.mover, umpire.match.play.position.broken) == ("Ben", False)


@pytest.mark.parametrize(
    ("result", "field", "cause"),
    [
        (BoardResult(2, 5, 0), "winner", "0 and 1"),
        (BoardResult(0, 5, -1), "queen", "0 and 1"),
        (BoardResult(0, 10, 0), "men", "from 1 to 9"),
        (BoardResult(0, 0), "men", "from 1 to 9"),
        (BoardResult(0, 0, None, FORFEIT), "men", "from 1 to 9"),
        (BoardResult(0, 2, None, LEFT), "men", "none is left"),
        (BoardResult(0, 0, 0, LEFT), "queen", "Nobody has covered"),
        (BoardResult(0, 0, None, LEFT, demanded=3), "demanded", "At most two"),
        (BoardResult(0, 5, None, FORFEIT, demanded=1), "demanded", "forfeit"),
        (BoardResult(0, 8, None, GIVEN, demanded=2), "demanded", "12 points at most"),
    ],
)
def test_a_result_that_no_board_can_have_is_refused(result, field, cause):
    with refused(field, cause):
        Umpire(result)


@pytest.mark.parametrize(
    ("score", "options", "winner"),
    [
        ((25, 0), {}, 0),
        ((24, 35), {}, 1),
        ((5, 3), {}, 0),
        ((1, 0), {"minutes": 20, "boards": None}, 0),
        ((9, 9), {"level_game": LevelGame.DRAW}, None),
        ((24, 12), {"boards": 2}, 0),
    ],
)
def test_a_game_can_be_given_by_its_score_alone(score, options, winner):
    first = Umpire(GameScore(score), **options).match.games[0]
    assert (first.score, first.over, first.winner) == (score, True, winner)


@pytest.mark.parametrize(
    ("score", "options", "cause"),
    [
        ((25, -1), {}, "negative"),
        ((25, 26), {}, "both cannot reach it"),
        ((36, 0), {}, "more than 35"),
        ((12, 12), {}, "cannot end level"),
        ((4, 3), {}, "lasts 8 boards"),
        ((24, 20), {"boards": None}, "until one side has 25"),
        ((25, 0), {"boards": 2}, "more boards than the game has"),
        ((24, 12), {"boards": 2, "level_game": LevelGame.DRAW}, "more boards"),
    ],
)
def test_a_score_that_no_game_can_end_on_is_refused(score, options, cause):
    with refused("score", cause):
        Umpire(GameScore(score), **options)


@pytest.mark.parametrize("earlier", [Stroke(), board(0, 1)])
def test_a_score_does_not_overwrite_recorded_play(earlier):
    with refused("score", "recorded by its boards"):
        Umpire(earlier, GameScore((25, 0)))


def test_only_a_forfeit_is_by_scattering_or_finds_the_queen_awaiting_cover():
    with refused("scattered", "only of a forfeit"):
        Umpire(BoardResult(0, 5, 0, scattered=True))
    with refused("queen_pending", "only of a forfeit"):
        Umpire(BoardResult(0, 5, queen_pending=True))
    with refused("queen", "awaits cover"):
        Umpire(BoardResult(0, 5, 0, FORFEIT, queen_pending=True))
