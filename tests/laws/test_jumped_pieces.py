from scoring.laws import Piece, Stroke, rule
from tests.laws.table import BLACK, WHITE, at, pair, won

Q, W, B = Piece.QUEEN, Piece.WHITE, Piece.BLACK


def test_a_jumped_man_is_not_pocketed_and_costs_nothing():
    ruling = rule(at(9, 9), Stroke(jumped=(W,)))
    assert ruling.after == at(9, 9, turn=BLACK)
    assert (ruling.centre, pair(ruling.place)) == ((W,), (0, 0))
    assert {"65", "66"} <= set(ruling.laws)


def test_the_queen_goes_first_then_the_movers_men_then_the_opponents():
    stroke = Stroke(jumped=(B, W, Q, B))
    assert rule(at(), stroke).centre == (Q, W, B, B)
    assert rule(at(turn=BLACK), stroke).centre == (Q, B, B, W)


def test_an_uncovered_queen_goes_back_before_a_jumped_man():
    assert rule(at(queen="pending"), Stroke(jumped=(W,))).centre == (Q, W)


def test_an_own_man_in_keeps_the_turn_whatever_jumps():
    after = rule(at(5, 4), Stroke(white=1, jumped=(Q, W))).after
    assert (after.turn, after.men.white, after.queen) == (WHITE, 4, "board")


def test_a_jumped_striker_costs_nothing_and_leaves_the_turn_to_the_stroke():
    miss = rule(at(5, 4), Stroke(striker_jumped=True))
    assert miss.after == at(5, 4, turn=BLACK)
    assert "116" in miss.laws
    assert rule(at(5, 4), Stroke(white=1, striker_jumped=True)).after == at(4, 4, struck=True)


def test_a_last_man_that_jumps_does_not_end_the_board():
    assert rule(at(1, 1, "white"), Stroke(jumped=(W, B))).result is None


def test_pieces_that_jump_in_the_last_stroke_count_as_on_the_board():
    ruling = rule(at(1, 4, "white"), Stroke(white=1, jumped=(B,)))
    assert won(ruling) == (WHITE, 7, 0)
    assert "65" in ruling.laws
    assert won(rule(at(1, 4), Stroke(white=1, jumped=(Q,)))) == (BLACK, 3, 0)
