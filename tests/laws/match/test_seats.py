import pytest

from scoring.laws import Decline, Forfeit, Stroke, Violation, Void
from scoring.laws.match import CorrectBoard, Lineup, Match, SetPosition, apply
from tests.laws.match.umpiring import Umpire, board, game, refused
from tests.laws.table import BLACK, ROSETTE, WHITE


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


@pytest.mark.parametrize("voiding", [[Void()], [Decline()] * 12])
def test_a_void_board_is_replayed_afresh_by_the_same_breaker(voiding):
    umpire = Umpire(board(0, 5), seats=4)
    fresh = umpire.match.play
    umpire.records(Stroke(black=2, striker=True), *voiding)
    assert (umpire.match.play, umpire.scores) == (fresh, [(5, 0)])
    assert umpire.call.do.endswith("Ben to break.")


@pytest.mark.parametrize(
    ("seat", "said", "do"),
    [
        (3, "Dev", "Chitra places one white man in the outer circle; Ben must cover the queen."),
        (0, "Asha", "Asha & Chitra owe one man; Ben must cover the queen."),
        (
            1,
            "Ben",
            "Put the queen in the centre; Chitra places one white man in the outer circle; "
            "Chitra to play.",
        ),
    ],
)
def test_only_the_movers_own_violation_costs_the_queen_and_the_turn(seat, said, do):
    umpire = Umpire(board(0, 1), Stroke(white=2), Stroke(queen=True), seats=4)
    call = umpire.records(Violation(what="spectators", seat=seat)).call
    assert (call.happened, call.do) == (f"Violation by {said}. Talked to spectators.", do)


def test_a_violation_from_an_empty_seat_is_refused():
    with refused("seat", "Nobody sits"):
        Umpire(Violation(seat=2))


def breaks(seat):
    return SetPosition(ROSETTE, "The pair’s choice", seat)


def test_the_partner_named_for_the_first_break_moves_every_later_one():
    umpire = Umpire(breaks(2), seats=4)
    assert (umpire.call.laws, len(umpire.call.readings)) == (("49",), 1)
    order = "Chitra Dev Asha Dev Asha Ben Chitra Dev"
    assert movers(umpire, *game(0), *game(1), board(0, 1)) == order.split()
    assert [row.breaker for row in umpire.match.games[0].boards] == [2, 3, 0]


def test_the_partner_named_in_the_second_game_moves_the_breaks_of_that_game_alone():
    umpire = Umpire(*game(0), breaks(3), seats=4)
    assert movers(umpire, *game(1)) == ["Dev", "Asha", "Ben", "Asha"]


def test_naming_the_first_breaker_again_puts_the_order_back():
    umpire = Umpire(breaks(2), breaks(0), seats=4)
    assert movers(umpire, board(0, 1)) == ["Asha", "Ben"]


def test_a_break_that_misses_bring_round_to_the_partner_moves_no_later_one():
    umpire = Umpire(*[Stroke(touched=False)] * 3, breaks(2), seats=4)
    assert movers(umpire, board(0, 1)) == ["Chitra", "Ben"]


def test_namesakes_are_told_apart_by_their_letters_on_the_card():
    call = apply(Match(first_break=1), Stroke(), ("Asha", "asha"))[1]
    assert (call.happened, call.do) == ("Asha (B): miss.", "asha (A) to play.")
    doubles = Lineup.of(Match(seats=4), ("Dev", "Ben", "Dev", "Asha"))
    assert doubles.sides == ("Dev (A1) & Dev (A2)", "Ben & Asha")


def test_striking_out_a_board_keeps_each_later_break_with_the_partner_who_had_it():
    umpire = Umpire(*[board(0, 1)] * 3, breaks(1), board(0, 1), seats=4)
    umpire.records(CorrectBoard(1, 1, None, "Entered twice"))
    assert [row.breaker for row in umpire.match.game.boards[1:]] == [0, 1, 0]
    assert umpire.mover == "Ben"
