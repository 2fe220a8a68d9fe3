import doctest

import pytest

import scoring.laws.match
from scoring.laws import PRESETS, Stroke
from scoring.laws.match import Concede, CorrectGame, GameScore, Reopen, SignOff, Stage
from scoring.laws.options import LevelGame
from tests.laws.match.umpiring import Umpire, board, game, refused

SCORES = {"A": GameScore((25, 10)), "B": GameScore((10, 25)), "=": GameScore((10, 10))}
DECIDED = [SCORES["A"]] * 2


@pytest.mark.parametrize(
    ("games", "results", "winner"),
    [
        (3, "AA", 0),
        (3, "ABB", 1),
        (1, "B", 1),
        (5, "AAA", 0),
        (5, "ABABA", 0),
        (2, "AB", None),
        (3, "A==", 0),
        (3, "A=B", None),
        (5, "BB==", 1),
        (1, "=", None),
    ],
)
def test_a_match_ends_as_soon_as_the_games_left_cannot_change_it(games, results, winner):
    umpire = Umpire(games=games, level_game=LevelGame.DRAW)
    for result in results:
        assert not umpire.match.over
        umpire.records(SCORES[result])
    assert (umpire.match.stage, umpire.match.winner) == (Stage.SIGN_OFF, winner)
    assert len(umpire.match.games) == len(results)
    said = {0: "Match to Asha.", 1: "Match to Ben.", None: "The match is drawn."}
    assert umpire.notices("match") == [said[winner]]


def test_the_last_board_announces_the_game_and_the_match_and_no_next_break():
    umpire = Umpire(*game(1), *game(1), seats=4)
    assert umpire.call.do == "Board to Ben & Dev: 9 points."
    assert umpire.notices() == ["Game 2 to Ben & Dev, 27–0.", "Match to Ben & Dev."]
    assert umpire.cited("match") == [("57",)]


@pytest.mark.parametrize(("preset", "boards"), [("icf", 6), ("one_game", 3), ("club_29", 4)])
def test_each_preset_is_won_by_so_many_nine_point_boards(preset, boards):
    umpire = Umpire(*[board(0, 9)] * (boards - 1), options=PRESETS[preset])
    assert umpire.match.winner is None
    assert umpire.records(board(0, 9)).match.winner == 0


@pytest.mark.parametrize("event", [Stroke(), board(0, 1), SCORES["B"], Concede(0)])
def test_nothing_more_is_played_once_the_match_is_decided(event):
    with refused("type", "The match is over"):
        Umpire(*DECIDED, event)


def test_the_card_is_signed_only_once_the_match_is_decided():
    with refused("type", "once the match is decided"):
        Umpire(SCORES["A"], SignOff("Esha"))
    umpire = Umpire(*DECIDED, SignOff("Esha", "A fine match"))
    assert (umpire.match.stage, umpire.match.signed.remarks) == (Stage.SIGNED, "A fine match")
    assert umpire.call.happened == "Card signed by Esha."


def test_a_signed_card_must_be_reopened_before_it_is_corrected():
    umpire = Umpire(*DECIDED, SignOff("Esha"))
    correction = CorrectGame(1, (25, 11), "Misread")
    for event in (correction, SignOff("Farid")):
        with refused("type", "Reopen it"):
            umpire.records(event)
    umpire.records(Reopen("A protest"), correction)
    assert (umpire.match.stage, umpire.scores[0]) == (Stage.SIGN_OFF, (25, 11))


def test_an_unsigned_card_cannot_be_reopened():
    with refused("type", "has not been signed"):
        Umpire(*DECIDED, Reopen("A protest"))


def test_a_match_of_no_games_is_refused():
    with refused("options.games", "at least 1"):
        Umpire(board(0, 1), games=0)


def test_the_example_in_the_package_docstring_runs():
    failed, attempted = doctest.testmod(scoring.laws.match)
    assert attempted
    assert not failed
