import pytest

from scoring.laws import Stroke
from scoring.laws.match import Concede, CorrectBoard, Stage, Stake
from scoring.laws.offences import CONCESSIONS
from tests.laws.match.umpiring import LEVEL, Umpire, board, game, refused


def test_a_conceded_game_goes_to_the_opponent_whatever_the_score():
    umpire = Umpire(board(0, 12), Stroke(white=1), Concede(0, Stake.GAME))
    assert (umpire.scores, umpire.match.games_won) == ([(12, 0), (0, 0)], (0, 1))
    assert umpire.notices() == ["Game 1 to Ben, by concession.", "Change sides."]
    assert (umpire.call.laws, umpire.call.do) == (("139",), "Ben to break.")
    assert umpire.match.plays == ()


def test_a_conceded_game_can_decide_the_match():
    assert Umpire(*game(1), Concede(0, Stake.GAME)).match.winner == 1


@pytest.mark.parametrize("earlier", [[], [Stroke()], LEVEL, game(0)])
def test_a_match_can_be_conceded_at_any_point(earlier):
    umpire = Umpire(*earlier, Concede(0))
    assert (umpire.match.stage, umpire.match.winner) == (Stage.SIGN_OFF, 1)
    assert umpire.call.happened == "Match lost by Asha. Conceded."
    assert umpire.notices() == ["Match to Ben."]


@pytest.mark.parametrize(
    ("what", "laws"),
    [
        ("left_area", "143a"),
        ("overstayed", "143b"),
        ("defied", "143c 143d"),
        ("smoking", "143e"),
        ("striker", "143f"),
        ("stopped_play", "143g"),
        ("distracting", "143h"),
        ("late", "143i"),
        ("disqualified", "143"),
    ],
)
def test_a_disqualification_costs_the_match_and_gives_its_reason(what, laws):
    umpire = Umpire(Concede(1, what=what))
    assert (umpire.match.winner, umpire.call.laws) == (0, tuple(laws.split()))
    assert CONCESSIONS[what].label in umpire.call.happened
    with refused("stake", "costs the match"):
        Umpire(Concede(1, Stake.GAME, what))


def test_an_unknown_side_or_reason_is_refused():
    with refused("by", "0 and 1"):
        Umpire(Concede(2))
    with refused("what", "Choose one of"):
        Umpire(Concede(0, what="bored"))


def test_a_concession_outlasts_a_correction():
    umpire = Umpire(*game(0), Concede(0), CorrectBoard(1, 1, None, "Entered twice"))
    assert (umpire.match.stage, umpire.match.winner) == (Stage.SIGN_OFF, 1)


def test_a_concession_lapses_if_a_correction_shows_the_game_was_already_won():
    umpire = Umpire(board(0, 9), board(0, 9), board(0, 1), Concede(0, Stake.GAME))
    umpire.records(CorrectBoard(1, 3, board(0, 7), "Misheard"))
    assert umpire.notices("game") == ["Game 1 to Asha, 25–0."]
