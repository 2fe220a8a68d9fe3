import pytest

from scoring.laws import Stroke
from scoring.laws.match import CorrectBoard, GameScore, Resolve
from scoring.laws.options import ChangeSides
from tests.laws.match.umpiring import Umpire, board, game

ONE_ALL = [*game(0), *game(1)]


def changes(umpire, *points):
    """After which of these boards, all won by side 0, the sides change."""
    told = [umpire.records(board(0, count)).cited("sides") for count in points]
    return [number for number, cited in enumerate(told, start=1) if cited == [("60",)]]


@pytest.mark.parametrize(
    ("seats", "text", "law"),
    [
        (2, "Change sides.", "58"),
        (4, "Change sides: everyone moves one seat to the right.", "59"),
    ],
)
def test_sides_change_after_each_game(seats, text, law):
    umpire = Umpire(*game(0), seats=seats)
    assert (umpire.notices("sides"), umpire.cited("sides")) == ([text], [(law,)])
    assert umpire.records(*game(1)).notices("sides") == [text]


def test_there_is_an_interval_before_the_third_game_only():
    umpire = Umpire(*game(0))
    assert not umpire.notices("interval")
    umpire.records(*game(1))
    assert umpire.notices("interval") == [
        "An interval of 10 minutes comes before the deciding game."
    ]
    assert umpire.cited("interval") == [("138",)]


@pytest.mark.parametrize(
    ("when", "points", "after"),
    [
        (ChangeSides.FOURTH_BOARD_OR_HALFWAY, (1, 1, 1, 1, 9, 1), [4]),
        (ChangeSides.FOURTH_BOARD_OR_HALFWAY, (12, 1, 1, 1, 1), [2]),
        (ChangeSides.FOURTH_BOARD_OR_HALFWAY, (12, 12, 9), [2]),
        (ChangeSides.HALFWAY, (1, 1, 1, 1, 8, 1, 1), [6]),
        (ChangeSides.HALFWAY, (1, 1, 1, 1, 1, 1, 1, 9), []),
        (ChangeSides.NEVER, (12, 1, 1, 1, 1), []),
    ],
)
def test_in_the_third_game_sides_change_once(when, points, after):
    assert changes(Umpire(*ONE_ALL, change_sides=when), *points) == after


def test_sides_do_not_change_within_the_first_two_games():
    assert changes(Umpire(), 12, 1, 1, 1, 1) == []
    assert changes(Umpire(*game(1)), 12, 1, 1, 1, 1) == []


def test_a_single_game_is_the_deciding_one_and_halfway_follows_its_length():
    assert changes(Umpire(games=1, game_points=29), 12, 2, 1) == [3]


def test_an_even_number_of_games_has_no_deciding_one():
    umpire = Umpire(*game(0), games=2)
    assert not umpire.notices("interval")
    assert changes(umpire, 12, 1, 1, 1) == []


def test_a_change_that_a_correction_shows_was_missed_waits_for_the_board_in_play():
    correction = CorrectBoard(3, 1, board(0, 9), "Miscounted")
    boards = [*ONE_ALL, board(0, 5), board(0, 5)]
    assert Umpire(*boards, correction).notices("sides")

    umpire = Umpire(*boards, Stroke(), correction)
    assert not umpire.notices("sides")
    assert changes(umpire, 1, 1) == [1]


def test_a_game_that_stands_after_a_correction_does_not_change_sides_twice():
    umpire = Umpire(*game(0), CorrectBoard(1, 1, board(0, 2), "Miscounted"), Resolve(play_on=False))
    assert umpire.notices("sides") == ["Change sides, unless that has been done."]


def test_a_game_entered_afterwards_by_its_score_prompts_nothing():
    umpire = Umpire(GameScore((25, 3)), GameScore((3, 25)))
    assert umpire.notices() == ["Game 2 to Ben, 25–3."]
