import pytest

from scoring.laws import Decline, Forfeit, Stroke, Violation, Void
from tests.laws.match.umpiring import Umpire, board, game
from tests.laws.table import BLACK, WHITE


def movers(umpire, *events):
    return [umpire.mover] + [umpire.records(event).mover for event in events]


@pytest.mark.parametrize(
    ("seats", "order"),
    [(2, "Asha Ben Asha Ben Asha"), (4, "Asha Ben Chitra Dev Asha")],
)
@pytest.mark.parametrize("event", [board(0, 1), Stroke(), Decline()])
def test_the_break_and_the_turn_pass_to_the_right(seats, order, event):
    assert movers(Umpire(seats=seats), *[event] * 4) == order.split()


@pytest.mark.parametrize("seats", [2, 4])
def test_the_other_side_opens_the_second_game_and_the_first_breaker_the_third(seats):
    umpire = Umpire(board(1, 1), *game(0), seats=seats)
    assert umpire.mover == "Ben"
    assert umpire.records(board(0, 1), board(0, 1), *game(1)).mover == "Asha"


def test_the_side_that_breaks_plays_white():
    umpire = Umpire(Forfeit(BLACK), Forfeit(BLACK))
    assert umpire.scores == [(12, 12)]


def test_seat_0_belongs_to_the_side_that_breaks_first():
    umpire = Umpire(Forfeit(BLACK), first_break=1, seats=4)
    assert umpire.scores == [(0, 12)]
    assert umpire.call.do.startswith("Board to Asha & Chitra")


def test_the_22_rule_follows_the_side_and_not_the_colour():
    umpire = Umpire(board(0, 12), board(0, 10), board(1, 1), Forfeit(WHITE))
    assert umpire.scores[0] == (31, 1)


def test_three_missed_breaks_pass_the_turn_but_not_the_colours_or_the_next_break():
    umpire = Umpire(*[Stroke(touched=False)] * 3, seats=4)
    assert (umpire.call.do, umpire.match.play.position.turn) == ("Ben to break.", BLACK)
    assert umpire.records(board(0, 1)).mover == "Ben"


def test_an_own_man_and_a_technical_foul_leave_the_same_player_to_play():
    events = [Violation(WHITE), Stroke(white=2), Violation(BLACK), Violation(WHITE)]
    assert movers(Umpire(seats=4), *events) == ["Asha"] * 4 + ["Ben"]


def test_in_doubles_the_player_on_the_movers_right_places():
    umpire = Umpire(Stroke(white=1), Stroke(), Stroke(), Stroke(striker=True), seats=4)
    assert umpire.call.do == "Dev places one white man in the outer circle; Dev to play."


def test_in_doubles_the_mover_places_a_debt_that_their_stroke_makes_payable():
    umpire = Umpire(Stroke(striker=True), Stroke(white=1), seats=4)
    assert umpire.call.do == (
        "Ben places one white man in the outer circle; Asha & Chitra owe nothing now; "
        "Chitra to play."
    )


@pytest.mark.parametrize("voiding", [[Void()], [Decline()] * 6])
def test_a_void_board_is_replayed_afresh_by_the_same_breaker(voiding):
    umpire = Umpire(board(0, 5), seats=4)
    fresh = umpire.match.play
    umpire.records(Stroke(black=2, striker=True), *voiding)
    assert (umpire.match.play, umpire.scores) == (fresh, [(5, 0)])
    assert umpire.call.do.endswith("Ben to break.")
