import pytest

from scoring.laws import PRESETS, Stroke, Void
from scoring.laws.match import BoardResult, GameScore, Stage, Start, Toss
from scoring.laws.options import LevelGame
from tests.laws.match.umpiring import LEVEL, Umpire, board, game, refused


def test_a_game_goes_on_at_24_and_ends_at_25():
    umpire = Umpire(board(0, 12), board(0, 12))
    assert not umpire.match.game.over
    umpire.records(board(0, 1))
    assert umpire.scores == [(25, 0), (0, 0)]
    assert (umpire.notices("game"), umpire.cited("game")) == (["Game 1 to Asha, 25–0."], [("56",)])


def test_the_card_keeps_the_true_total():
    assert Umpire(*game(1)).scores[0] == (0, 27)


@pytest.mark.parametrize(("second", "total"), [(9, 28), (10, 26)])
def test_the_queen_counts_at_21_but_not_at_22(second, total):
    umpire = Umpire(board(0, 12), board(0, second), BoardResult(0, men=4, queen=0))
    assert umpire.scores[0] == (total, 0)
    assert ("54" in umpire.call.laws) is (second == 10)


def test_the_leader_after_eight_boards_wins():
    umpire = Umpire(*LEVEL[:7])
    assert not umpire.match.game.over
    umpire.records(board(1, 2))
    assert umpire.notices("game") == ["Game 1 to Ben, 5–4."]


def test_a_void_board_is_not_one_of_the_eight():
    assert Umpire(*LEVEL[:7], Void()).match.games_won == (0, 0)


def test_with_the_limit_lifted_only_25_ends_a_game():
    umpire = Umpire(*LEVEL, *LEVEL, board(0, 1), boards=None)
    assert (umpire.scores, umpire.match.stage) == ([(9, 8)], Stage.PLAY)


@pytest.mark.parametrize(("seats", "seat", "name"), [(2, 1, "Ben"), (4, 2, "Chitra")])
def test_a_level_game_gets_an_extra_board_with_a_toss_for_its_break(seats, seat, name):
    umpire = Umpire(*LEVEL, seats=seats)
    assert umpire.match.stage is Stage.TOSS
    assert umpire.call.do.endswith("toss for the break of an extra board.")
    with refused("type", "toss for the extra board first"):
        umpire.records(Stroke())
    with refused("breaker", "Nobody sits"):
        umpire.records(Toss(seats))

    assert umpire.records(Toss(seat)).call.do == f"{name} to break."
    assert umpire.records(Stroke(), Void()).mover == name
    umpire.records(board(1, 1))
    assert (umpire.match.games_won, umpire.match.games[0].boards[8].breaker) == ((0, 1), seat)


def test_an_extra_boards_result_can_be_given_without_its_toss():
    first = Umpire(*LEVEL, board(0, 3)).match.games[0]
    assert (first.winner, first.boards[8].breaker) == (0, None)


def test_there_is_no_toss_for_an_ordinary_board():
    with refused("type", "No toss is due"):
        Umpire(Toss(0))


def test_a_club_may_let_a_level_game_be_a_draw():
    umpire = Umpire(*LEVEL, level_game=LevelGame.DRAW)
    assert umpire.notices("game") == ["Game 1 is drawn, 4–4."]
    assert (umpire.match.current, umpire.match.games_won) == (1, (0, 0))


def test_a_game_starts_once_by_the_umpires_call_or_its_first_stroke():
    assert Umpire(Start()).call.do == "Asha to break."
    assert Umpire(GameScore((25, 3)), Start()).call.happened == "Game 2 started."
    for first in (Start(), Stroke(), board(0, 1)):
        with refused("type", "already started"):
            Umpire(first, Start())


def test_the_club_game_runs_to_29_with_a_queen_of_five_until_24():
    with_queen = BoardResult(0, men=4, queen=0)
    umpire = Umpire(*LEVEL, with_queen, with_queen, options=PRESETS["club_29"])
    assert umpire.scores == [(22, 4)]
    assert umpire.records(board(0, 2), with_queen).scores == [(28, 4)]
    assert umpire.records(board(0, 1)).match.winner == 0
