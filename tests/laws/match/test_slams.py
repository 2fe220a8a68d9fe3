import pytest

from scoring.laws import Forfeit, Stroke
from scoring.laws.match import Award, BoardResult, SetPosition
from tests.laws.match.umpiring import LEVEL, Umpire, refused
from tests.laws.table import BLACK, at

WHITE_CLEARS = [Stroke(white=4), Stroke(queen=True), Stroke(white=5)]
BLACK_CLEARS = [Stroke(black=4, queen=True), Stroke(black=5)]


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize(
    ("events", "said"),
    [
        (WHITE_CLEARS, ["White slam."]),
        ([Stroke(touched=False), *WHITE_CLEARS], ["White slam."]),
        ([Stroke(white=3), Stroke(), *BLACK_CLEARS], ["Black slam."]),
        ([Stroke(), Stroke(), *WHITE_CLEARS], []),
        ([Stroke(), Stroke(), Stroke(), *BLACK_CLEARS], []),
        ([Stroke(white=9)], []),
        ([Stroke(black=9)], []),
        ([Forfeit(BLACK)], []),
        ([SetPosition(at(1, 9, "white"), "Joined late"), Stroke(white=1)], []),
    ],
)
def test_a_slam_is_a_side_finishing_in_its_first_turn(seats, events, said):
    umpire = Umpire(*events, seats=seats)
    assert umpire.notices("slam") == said
    assert umpire.cited("slam") == [("26",)] * len(said)
    assert umpire.match.game.boards[0].result.slam is bool(said)


@pytest.mark.parametrize(
    ("earlier", "winner", "said"),
    [([], 0, "White slam."), ([], 1, "Black slam."), (LEVEL, 0, "Slam.")],
)
def test_a_slam_given_with_a_result_takes_its_colour_from_the_break(earlier, winner, said):
    umpire = Umpire(*earlier, BoardResult(winner, 9, queen=winner, slam=True))
    assert umpire.notices("slam") == [said]


def test_the_loser_can_hold_the_queen_in_a_black_slam_but_not_in_a_white_one():
    assert Umpire(BoardResult(1, 5, queen=0, slam=True)).scores == [(0, 5)]
    with refused("slam", "the loser has no turn"):
        Umpire(BoardResult(0, 5, queen=1, slam=True))


def test_a_board_given_away_is_no_slam():
    with refused("slam", "gave away"):
        Umpire(BoardResult(0, award=Award.QUEEN_LEFT, slam=True))


def test_a_white_slam_includes_the_queen():
    with refused("slam", "the winner has covered the queen"):
        Umpire(BoardResult(0, 9, slam=True))
