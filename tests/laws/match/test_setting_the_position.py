from dataclasses import replace

from scoring.laws import Stroke
from scoring.laws.match import SetPosition
from tests.laws.match.umpiring import Umpire, board, refused
from tests.laws.table import BLACK, at


def test_play_goes_on_from_the_position_on_the_wood():
    umpire = Umpire(Stroke(), SetPosition(at(1, 4, "white"), "The cover went unnoticed"))
    assert umpire.records(Stroke(white=1)).scores == [(7, 0)]


def test_the_trail_has_the_whole_position_and_the_reason():
    call = Umpire(SetPosition(at(9, 1, "black", turn=BLACK, owed=(2, 0)), "Lost count")).call
    assert call.happened == (
        "Position set: nine white men and one black man on the board, two white men owed, "
        "queen covered by Black. Reason: Lost count"
    )
    assert call.do == "Ben to play."


def test_a_queen_set_as_awaiting_cover_must_be_covered():
    call = Umpire(SetPosition(at(queen="pending"), "Lost count")).call
    assert "queen awaiting cover" in call.happened
    assert call.do == "Asha must cover the queen."


def test_the_score_cannot_be_set_this_way():
    umpire = Umpire(board(0, 5), SetPosition(at(score=(22, 22)), "Lost count"))
    assert umpire.match.play.position == at(score=(0, 5))


def test_in_doubles_the_turn_stays_or_passes_right_unless_a_seat_is_named():
    same = SetPosition(at(), "Lost count")
    other = replace(same, position=at(turn=BLACK))
    assert Umpire(Stroke(), Stroke(), same, seats=4).mover == "Chitra"
    assert Umpire(Stroke(), Stroke(), other, seats=4).mover == "Dev"
    umpire = Umpire(replace(other, mover=3), seats=4)
    assert (umpire.mover, umpire.records(Stroke()).mover) == ("Dev", "Asha")


def test_an_impossible_position_or_player_is_refused():
    with refused("men.white", "from 1 to 9"):
        Umpire(SetPosition(at(0, 4), "Lost count"))
    with refused("mover", "the other colour"):
        Umpire(SetPosition(at(), "Lost count", mover=1), seats=4)
    with refused("mover", "Nobody sits"):
        Umpire(SetPosition(at(), "Lost count", mover=2))
