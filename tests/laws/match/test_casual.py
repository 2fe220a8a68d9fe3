"""Finishing a casual game."""

from dataclasses import replace

import pytest

from scoring.laws import ImpossibleEventError, Stroke
from scoring.laws.match import Lineup, Match, apply, casual
from scoring.laws.options import ON_SCREEN
from scoring.laws.wording import word

NAMES = ("Asha", "Ben")
OPENING = Match(ON_SCREEN["casual"], rules="casual", simulated=True)
#: Asha breaks with white, and wins the board 12–2.
BOARD = [Stroke(white=8, black=2, queen=True), Stroke(white=1)]


def finished(*strokes, match=OPENING):
    for stroke in strokes:
        match = apply(match, stroke, NAMES)[0]
    after, verdict = casual.finish(match)
    return after, word(verdict, Lineup.of(match, NAMES))


def test_the_higher_total_wins():
    match, call = finished(*BOARD)
    assert (match.over, match.winner, match.game.score, match.play) == (True, 0, (12, 2), None)
    assert (call.happened, call.do) == ("The game was finished at 12–2.", "Match to Asha.")


def test_the_coins_of_an_unfinished_board_count_but_nobody_wins_it():
    match, _call = finished(*BOARD, Stroke(white=8, queen=True))
    assert (match.winner, match.game.score, match.game.played) == (1, (12, 13), 1)


def test_level_totals_are_a_draw():
    match, call = finished(Stroke(white=2, black=2))
    assert (match.over, match.winner, call.do) == (True, None, "The match is drawn.")


@pytest.mark.parametrize(
    "match",
    [
        Match(ON_SCREEN["classic"], rules="classic"),
        replace(OPENING, options=replace(OPENING.options, boards=3)),
        finished()[0],
    ],
    ids=["classic", "a set number of boards", "over"],
)
def test_no_other_game_is_finished_like_this(match):
    with pytest.raises(ImpossibleEventError):
        finished(match=match)
