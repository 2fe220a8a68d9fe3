from dataclasses import replace
from gettext import NullTranslations

import pytest

from scoring.laws import (
    ByColour,
    Decline,
    Forfeit,
    NoRoom,
    Piece,
    Stroke,
    Violation,
    Void,
    Waive,
    describe,
    rule,
    words,
)
from scoring.laws.wording import Cast
from tests.laws.table import BLACK, ROSETTE, WHITE, at

Q, W, B = Piece.QUEEN, Piece.WHITE, Piece.BLACK
PLACED = at(6, 4, turn=BLACK, dues=(1, 0))
DOUBLES = Cast(ByColour("Asha", "Ben"), ByColour("Asha and Chitra", "Ben and Dev"))


def call(before, event, cast=None):
    return describe(before, event, rule(before, event), cast)


@pytest.mark.parametrize(
    ("before", "event", "do"),
    [
        (at(), Stroke(white=1), "White plays on."),
        (at(), Stroke(), "Black to play."),
        (ROSETTE, Stroke(touched=False), "White breaks again."),
        (replace(ROSETTE, break_misses=2), Stroke(touched=False), "Black to break."),
        (
            at(),
            Stroke(white=1, striker=True),
            "Black places two white men in the outer circle; White plays on.",
        ),
        (
            at(8),
            Stroke(striker=True, improper=True),
            "Black places one white man in the outer circle; White owes one man; Black to play.",
        ),
        (
            at(5, 9, owed=(0, 1)),
            Stroke(black=1),
            "White places one black man in the outer circle; Black owes nothing now; "
            "Black to play.",
        ),
        (at(), Stroke(queen=True), "White must cover the queen."),
        (at(queen="pending"), Stroke(white=1), "White has covered the queen and plays on."),
        (at(queen="pending"), Stroke(), "Put the queen in the centre; Black to play."),
        (
            at(),
            Stroke(jumped=(B, W, Q, W)),
            "Put the queen, then two white men, then one black man in the centre; Black to play.",
        ),
        (at(), Violation(WHITE), "Black places one white man in the outer circle; White to play."),
        (PLACED, Waive(BLACK), "Keep one white man off the board; Black to play."),
        (
            PLACED,
            NoRoom(WHITE),
            "Keep one white man off the board; White owes one man; Black to play.",
        ),
        (
            at(1, 4, "white"),
            Stroke(white=1),
            "Board to White: 7 points (4 for men, 3 for the queen).",
        ),
        (at(1, 1, "black"), Stroke(white=1), "Board to White: 1 point."),
        (
            at(1, 4),
            Stroke(white=1, striker=True),
            "Board to Black: 3 points. They may demand 1 point more.",
        ),
        (at(), Void(), "The board is void: set up the men and play it again."),
    ],
)
def test_the_umpire_is_told_what_to_do_now(before, event, do):
    assert call(before, event).do == do


@pytest.mark.parametrize(
    ("event", "happened"),
    [
        (Stroke(), "White: miss."),
        (Stroke(touched=False), "White: touched nothing."),
        (Stroke(2, 1, True), "White: two white men, one black man and the queen in."),
        (Stroke(striker=True, improper=True), "White: improper stroke, the striker in."),
        (
            Stroke(jumped=(B,), striker_jumped=True),
            "White: one black man and the striker jumped off.",
        ),
        (Violation(BLACK, "jolted"), "Violation by Black. Jolted the board."),
        (Forfeit(WHITE, "left_seat"), "Board forfeited by White. Left the seat."),
        (Decline(), "White declined to strike."),
        (Void("mishap"), "An outside mishap."),
    ],
)
def test_the_record_says_what_happened(event, happened):
    assert call(at(), event).happened == happened


def test_the_whole_call_says_what_to_do_then_why_then_the_law():
    assert call(at(), Stroke(white=1)).text == "White plays on. An own man keeps the turn. Law 48."


def test_a_reading_is_marked_in_the_whole_call():
    assert call(at(), Void()).text.endswith(
        "Law 140. † Our reading: A void board is replayed with the same breaker."
    )


def test_a_last_man_that_comes_back_is_said_not_to_end_the_board():
    assert "the board is not over" in call(at(1, 4, "white"), Stroke(white=1, striker=True)).why


def test_two_pieces_for_the_centre_are_told_how_to_lie():
    assert "second piece touches the first" in call(at(), Stroke(jumped=(W, B))).why
    assert "second piece" not in call(at(), Stroke(jumped=(W,))).why


def test_in_doubles_a_player_places_and_plays_but_a_pair_owes_and_wins():
    assert call(at(8), Stroke(striker=True, improper=True), DOUBLES).do == (
        "Ben places one white man in the outer circle; Asha and Chitra owe one man; Ben to play."
    )
    assert call(at(1, 4), Stroke(white=1), DOUBLES).do == "Board to Ben and Dev: 3 points."


def test_a_name_with_braces_stays_text():
    names = ByColour("{count}", "{men} %s")
    do = call(at(), Stroke(striker=True), Cast(names, names)).do
    assert do == "{men} %s places one white man in the outer circle; {men} %s to play."


def test_every_part_of_a_call_goes_through_the_catalogue(monkeypatch):
    class Bracketed(NullTranslations):
        def gettext(self, message):
            return f"<{message}>"

    monkeypatch.setattr(words, "_translator", Bracketed())
    said = call(at(), Void())
    assert all(text[0] == "<" for text in (said.happened, said.do, said.why, *said.readings))
