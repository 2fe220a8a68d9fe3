import pytest

from scoring.laws import Stroke
from scoring.laws.match import (
    Concede,
    CorrectBoard,
    CorrectGame,
    GameScore,
    Resolve,
    ShootOut,
    Stage,
    Stake,
    TimeUp,
)
from scoring.laws.options import LevelGame
from tests.laws.match.umpiring import Umpire, board, game, refused

LEVEL = [board(0, 12), board(1, 12)]


def club(*events, **options):
    return Umpire(*events, **{"boards": 2, "level_game": LevelGame.SHOOT_OUT} | options)


@pytest.mark.parametrize("events", [LEVEL, [GameScore((12, 12))]])
def test_a_level_game_keeps_its_score_and_goes_to_the_winner_of_its_shoot_out(events):
    umpire = club(*events, games=1)
    assert (umpire.match.stage, umpire.match.play) == (Stage.SHOOT_OUT, None)
    assert umpire.call.do.endswith("The game is level: a shoot-out decides it.")
    umpire.records(ShootOut(1))
    assert (umpire.scores, umpire.match.winner) == ([(12, 12)], 1)
    assert umpire.notices() == ["Game 1 to Ben, 12–12, by shoot-out.", "Match to Ben."]


def test_a_score_can_name_its_winner_at_once():
    assert club(GameScore((12, 12), 1), GameScore((3, 12), 1)).match.games_won == (0, 2)
    with refused("winner", "Only a shoot-out"):
        club(GameScore((12, 3), 1))
    with refused("winner", "Only a shoot-out"):
        club(GameScore((12, 12), 1), level_game=LevelGame.DRAW)


@pytest.mark.parametrize("event", [Stroke(), board(0, 1), GameScore((12, 3)), TimeUp()])
def test_no_play_comes_before_the_shoot_out(event):
    with refused("type", "who won the shoot-out"):
        club(*LEVEL, event)


def test_a_shoot_out_is_only_for_a_level_game_under_that_option():
    with refused("type", "No shoot-out is due"):
        club(board(0, 12), ShootOut(0))
    with refused("type", "No shoot-out is due"):
        Umpire(*LEVEL, ShootOut(0), boards=2)


def test_a_game_that_is_level_at_time_has_one():
    assert club(*LEVEL, TimeUp(), boards=8, minutes=30).match.stage is Stage.SHOOT_OUT


def test_it_can_be_conceded():
    umpire = club(*LEVEL, Concede(0, Stake.GAME))
    assert umpire.notices("game") == ["Game 1 to Ben, by concession."]


def test_its_winner_can_be_corrected_but_not_its_boards_score():
    umpire = club(*LEVEL, ShootOut(0), CorrectGame(1, (12, 12), "Wrong side", 1))
    assert umpire.match.games_won == (0, 1)
    with refused("game", "comes from its boards"):
        umpire.records(CorrectGame(1, (11, 11), "Miscounted", 1))


def test_a_correction_that_breaks_the_tie_drops_it_and_one_that_makes_a_tie_asks_for_it():
    umpire = club(*LEVEL, ShootOut(0), CorrectBoard(1, 1, board(0, 5), "Miscounted"))
    assert (umpire.match.games[0].winner, umpire.match.games[0].shoot_out) == (1, None)
    umpire.records(CorrectBoard(1, 1, board(0, 12), "It was right"))
    assert (umpire.match.stage, umpire.match.current) == (Stage.SHOOT_OUT, 0)


def test_an_unfinished_level_game_that_is_let_stand_has_one():
    umpire = club(*game(0), CorrectBoard(1, 3, board(1, 9), "Wrong side"), boards=8)
    umpire.records(CorrectBoard(1, 1, None, "Entered twice"), Resolve(play_on=False))
    assert (umpire.scores[0], umpire.match.stage) == ((9, 9), Stage.SHOOT_OUT)
