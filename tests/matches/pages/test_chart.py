import pytest

from scoring.matches.pages.boards import progress
from scoring.web.charts import BOTTOM, LEFT, RIGHT, TOP, Scale
from tests.matches.pages.samples import FINAL, board, stored


def test_a_game_is_drawn_from_nothing_to_its_score_a_board_at_a_time():
    boards = board(0, 9, queen=0), board(1, 5, queen=0), board(0, 9, queen=0), board(0, 1, queen=0)
    [game] = progress(stored(*boards).state)
    assert [row.total for row in game.rows] == [(12, 0), (12, 5), (24, 5), (25, 5)]
    winner, loser = game.chart.lines
    assert winner.path.startswith(f"{LEFT},{BOTTOM} ")
    assert winner.marks[-1] == (RIGHT, TOP)
    assert loser.marks[-1] == (RIGHT, BOTTOM - (BOTTOM - TOP) / 5)
    assert [label for _x, label in game.chart.labels] == ["1", "2", "3", "4"]


def test_a_game_known_only_by_its_score_has_no_chart():
    assert [game.number for game in progress(FINAL.stored().state)] == [1, 3]


@pytest.mark.parametrize(("low", "high"), [(0, 26), (1500, 1500), (1338, 1662), (-40, 3)])
def test_a_scale_takes_in_every_value_with_a_few_ticks(low, high):
    scale = Scale.around(low, high)
    assert TOP <= scale.y(high) <= scale.y(low) <= BOTTOM
    assert 2 <= len(scale.ticks) <= 7
