import pytest

from scoring.laws import (
    Forfeit,
    ImpossibleEventError,
    ImpossiblePositionError,
    NoRoom,
    Piece,
    RefusedError,
    Stroke,
    Violation,
    Void,
    Waive,
    rule,
)
from tests.laws.table import BLACK, WHITE, at

Q, W = Piece.QUEEN, Piece.WHITE


@pytest.mark.parametrize(
    ("before", "field", "cause"),
    [
        (at(10, 4), "men.white", "from 1 to 9"),
        (at(5, 0), "men.black", "from 1 to 9"),
        (at(5, 4, opened=(False, True)), "opened.white", "fewer than nine"),
        (at(owed=(0, -1)), "owed.black", "negative"),
        (at(score=(-1, 0)), "score.white", "negative"),
        (at(score=(0, 25)), "score.black", "25 points"),
        (at(dues=(-1, 0)), "dues.white", "negative"),
        (at(5, dues=(3, 0), returned=(3, 0)), "dues.white", "than are on the board"),
        (at(9, 9, broken=False, break_misses=3), "break_misses", "third miss"),
        (at(break_misses=1), "break_misses", "until the break"),
        (at(8, 9, broken=False), "broken", "Until the break"),
        (at(9, 9, "pending", broken=False), "broken", "Until the break"),
        (at(declines=6), "declines", "6 declined turns void the board"),
        (at(declines=12, doubles=True), "declines", "12 declined turns void the board"),
    ],
)
def test_a_position_that_cannot_exist_is_refused_with_its_field_and_cause(before, field, cause):
    with pytest.raises(ImpossiblePositionError, match=cause) as refusal:
        rule(before, Stroke())
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("before", "event", "field", "cause"),
    [
        (at(5, 4), Stroke(white=6), "white", "Only 5 white men are"),
        (at(5, 1), Stroke(black=2), "black", "Only 1 black man is"),
        (at(), Stroke(black=-1), "black", "negative"),
        (at(1, 4), Stroke(white=1, jumped=(W,)), "jumped", "Only 1 white man"),
        (at(queen="pending"), Stroke(queen=True), "queen", "already in a pocket"),
        (at(queen="black"), Stroke(queen=True), "queen", "already in a pocket"),
        (at(queen="white"), Stroke(jumped=(Q,)), "jumped", "already in a pocket"),
        (at(), Stroke(queen=True, jumped=(Q,)), "jumped", "only once"),
        (at(), Stroke(jumped=(Q, Q)), "jumped", "only once"),
        (at(), Stroke(striker=True, striker_jumped=True), "striker_jumped", "both"),
        (at(), Stroke(white=1, touched=False), "touched", "touched nothing"),
        (at(), Stroke(jumped=(W,), touched=False), "touched", "touched nothing"),
        (at(), Waive(BLACK), "by", "no due or penalty"),
        (at(), NoRoom(WHITE), "colour", "is to be placed"),
        (at(1, 4, returned=(1, 0)), NoRoom(WHITE), "colour", "only man"),
        (at(), Violation(WHITE, "sneezed"), "what", "one of: push"),
        (at(), Forfeit(WHITE, "push"), "what", "one of: out_of_turn"),
        (at(), Void("rain"), "what", "one of: no_room, mishap"),
    ],
)
def test_an_event_that_cannot_happen_is_refused_with_its_field(before, event, field, cause):
    with pytest.raises(ImpossibleEventError, match=cause) as refusal:
        rule(before, event)
    assert refusal.value.field == field


def test_an_unknown_rule_set_is_refused():
    with pytest.raises(RefusedError, match="rules: Choose one of: icf"):
        rule(at(), Stroke(), rules="snooker")
