from scoring.laws import Stroke
from scoring.laws.match import Stage, Start, TimeUp, Toss
from scoring.laws.options import LevelGame
from tests.laws.match.umpiring import LEVEL, Umpire, board, refused


def test_time_between_boards_gives_the_game_to_the_leader_by_no_law():
    umpire = Umpire(board(1, 5), TimeUp(), minutes=30)
    assert (umpire.notices("game"), umpire.cited("game")) == (["Game 1 to Ben, 5–0."], [()])


def test_the_board_in_play_is_finished_first_and_counts():
    umpire = Umpire(board(1, 5), Stroke(), TimeUp(), minutes=30)
    assert umpire.call.do == "Finish the board in play; then the leader wins the game."
    umpire.records(Stroke(), board(0, 6))
    assert umpire.notices("game") == ["Game 1 to Asha, 6–5."]


def test_the_umpire_can_say_that_an_unrecorded_board_is_in_play():
    umpire = Umpire(TimeUp(board_in_play=True), minutes=30)
    assert "to break" not in umpire.call.do
    assert umpire.records(board(0, 1)).match.games_won == (1, 0)


def test_a_game_level_at_time_gets_an_extra_board_or_is_drawn():
    umpire = Umpire(*LEVEL[:2], TimeUp(), minutes=30)
    assert umpire.match.stage is Stage.TOSS
    assert umpire.records(Toss(1), board(1, 1)).match.games_won == (0, 1)

    drawn = Umpire(*LEVEL[:2], TimeUp(), minutes=30, level_game=LevelGame.DRAW)
    assert drawn.notices("game") == ["Game 1 is drawn, 1–1."]


def test_time_in_the_extra_board_adds_no_board():
    umpire = Umpire(*LEVEL, Toss(1), Stroke(), TimeUp(), board(0, 1), minutes=30)
    assert umpire.match.games_won == (1, 0)


def test_the_next_game_has_its_own_time():
    umpire = Umpire(board(1, 5), TimeUp(), board(0, 1), board(0, 1), minutes=30)
    assert (umpire.scores, umpire.match.current) == ([(0, 5), (2, 0)], 1)


def test_time_is_called_once_in_a_started_game_that_has_a_limit():
    with refused("type", "no time limit"):
        Umpire(Start(), TimeUp())
    with refused("type", "already been called"):
        Umpire(Stroke(), TimeUp(), TimeUp(), minutes=30)
    with refused("type", "has not started"):
        Umpire(board(0, 1), TimeUp(), TimeUp(), minutes=30)
