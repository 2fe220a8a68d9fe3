import pytest

from scoring.laws import Decline, Piece, Stroke, Void, rule
from tests.laws.table import BLACK, at, reads


def last_ruling(*events, doubles=False):
    position = at(doubles=doubles)
    for event in events[:-1]:
        ruling = rule(position, event)
        assert not ruling.void
        position = ruling.after
    return rule(position, events[-1])


def test_declining_to_strike_passes_the_turn_and_costs_nothing():
    ruling = rule(at(), Decline())
    assert ruling.after == at(turn=BLACK, declines=1)
    assert ruling.laws == ("137",)
    assert reads(ruling)


def test_three_declined_turns_each_in_a_row_void_the_board():
    ruling = last_ruling(*[Decline()] * 6)
    assert (ruling.void, ruling.result, ruling.laws) == (True, None, ("137",))
    assert reads(ruling, "same breaker")


def test_in_doubles_each_of_the_four_has_to_decline_three():
    ruling = last_ruling(*[Decline()] * 12, doubles=True)
    assert ruling.void
    assert reads(ruling, "same breaker", "each of the four")


def test_any_stroke_starts_the_count_again():
    assert not last_ruling(*[Decline()] * 5, Stroke(), *[Decline()] * 5).void


def test_a_miss_is_not_declining():
    assert not last_ruling(*[Stroke()] * 12).void


def test_declining_to_cover_sends_the_queen_back():
    ruling = rule(at(queen="pending"), Decline())
    assert (ruling.after.queen, ruling.centre) == ("board", (Piece.QUEEN,))


@pytest.mark.parametrize(("what", "law"), [("no_room", "142"), ("mishap", "140")])
def test_a_board_that_cannot_go_on_is_void(what, law):
    ruling = rule(at(), Void(what))
    assert (ruling.void, ruling.result, ruling.laws) == (True, None, (law,))
    assert reads(ruling, "same breaker")
