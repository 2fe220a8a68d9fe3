import pytest

from scoring.laws import Stroke
from scoring.laws.match import Demand, SetPosition, Stage
from tests.laws.match.umpiring import Umpire, board, refused
from tests.laws.table import at

LOST_BY_TWO_FAULTS = [SetPosition(at(1, 4), "Joined late"), Stroke(1, striker=True, improper=True)]


@pytest.mark.parametrize("points", [0, 1, 2])
def test_the_winner_may_demand_in_full_in_part_or_not_at_all(points):
    umpire = Umpire(*LOST_BY_TWO_FAULTS)
    assert (umpire.match.stage, umpire.scores) == (Stage.DEMAND, [(0, 0)])
    umpire.records(Demand(points))
    row = umpire.match.game.boards[0]
    assert umpire.scores == [(0, 3 + points)]
    assert (row.queen_points, row.demanded) == (3, points)
    assert umpire.call.do == f"Board to Ben: {3 + points} points. Ben to break."


@pytest.mark.parametrize("points", [-1, 3])
def test_no_more_can_be_demanded_than_the_faults_give(points):
    with refused("points", "At most 2 points"):
        Umpire(*LOST_BY_TWO_FAULTS, Demand(points))


@pytest.mark.parametrize("event", [Stroke(), board(0, 1)])
def test_play_waits_for_the_answer(event):
    with refused("type", "how many points"):
        Umpire(*LOST_BY_TWO_FAULTS, event)


def test_a_board_already_worth_twelve_asks_for_no_demand():
    umpire = Umpire(Stroke(black=9, striker=True))
    assert umpire.scores == [(0, 12)]
    with refused("type", "no points to demand"):
        umpire.records(Demand(0))


def test_a_demanded_point_can_win_the_game():
    umpire = Umpire(board(1, 12), board(1, 11), *LOST_BY_TWO_FAULTS, Demand(1))
    assert umpire.notices("game") == ["Game 1 to Ben, 25–0."]
