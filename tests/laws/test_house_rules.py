"""`classic` and `casual`, beyond the worked cases."""

import random
from dataclasses import replace

import pytest

from scoring.laws import ByColour, Colour, Position, Queen, RefusedError, Stroke, Violation, rule
from scoring.laws.match import BoardResult, Match, Stage, apply
from scoring.laws.options import ON_SCREEN
from scoring.laws.position import opened_by

both = pytest.mark.parametrize("rules", ["classic", "casual"])
NAMES = ("Asha", "Ben")


def ruled(rules, white, black, queen="board", /, owed=0, **stroke):
    men = ByColour(white, black)
    before = Position(men=men, opened=opened_by(men), queen=Queen(queen), owed=ByColour(owed, 0))
    return rule(before, Stroke(**stroke), rules=rules)


def outcome(ruling):
    after = ruling.after
    return after.turn, after.men.white, after.men.black, after.queen, list(ruling.centre)


@both
@pytest.mark.parametrize(
    ("before", "stroke", "after"),
    [
        ((5, 4), {"white": 1, "black": 1}, ("white", 4, 3, "board", [])),
        ((5, 4), {"black": 1}, ("black", 5, 3, "board", [])),
        ((5, 4), {"queen": True}, ("white", 5, 4, "pending", [])),
        ((5, 4, "pending"), {"white": 1}, ("white", 4, 4, "white", [])),
        ((5, 4, "pending"), {"black": 1}, ("black", 5, 3, "board", ["queen"])),
        ((5, 4), {"queen": True, "striker": True}, ("black", 6, 4, "board", ["queen", "white"])),
        ((5, 1), {"queen": True, "black": 1}, ("black", 5, 1, "board", ["queen", "black"])),
        ((5, 1, "pending"), {"white": 1, "black": 1}, ("black", 4, 1, "white", ["black"])),
        ((1, 1), {"white": 1, "black": 1}, ("black", 1, 1, "board", ["white", "black"])),
    ],
)
def test_what_the_two_share(rules, before, stroke, after):
    assert outcome(ruled(rules, *before, **stroke)) == after


@pytest.mark.parametrize(("rules", "left"), [("classic", 1), ("casual", 2)])
@pytest.mark.parametrize("queen", ["board", "white"])
def test_the_last_coin_with_the_striker_answers_only_to_the_strikers_rule(rules, left, queen):
    ruling = ruled(rules, 1, 4, queen, white=1, striker=True)
    assert (ruling.result, ruling.after.men.white) == (None, left)


@pytest.mark.parametrize(("rules", "points"), [("classic", (4, 0)), ("casual", (12, 8))])
def test_both_last_coins_win_and_are_scored_with_the_opponents_back(rules, points):
    result = ruled(rules, 1, 1, "pending", white=1, black=1).result
    assert (result.winner, result.points) == ("white", ByColour(*points))


def test_under_classic_the_losers_queen_counts_for_nobody():
    assert ruled("classic", 1, 4, "black", white=1).result.points == ByColour(4, 0)


def test_under_casual_a_coin_that_pays_a_debt_still_covers_the_queen():
    ruling = ruled("casual", 9, 4, "pending", owed=2, white=1)
    assert (outcome(ruling), ruling.after.owed.white) == (("white", 9, 4, "white", ["white"]), 1)


@both
def test_a_missed_break_is_an_ordinary_miss(rules):
    after = rule(Position(broken=False), Stroke(touched=False), rules=rules).after
    assert (after.turn, after.broken) == ("black", True)


@both
@pytest.mark.parametrize(
    "event", [Stroke(improper=True), Stroke(jumped=("white",)), Violation(Colour.WHITE)]
)
def test_what_only_a_real_board_knows_is_refused(rules, event):
    with pytest.raises(RefusedError, match="hese rules"):
        rule(Position(), event, rules=rules)


def random_stroke(rng, position):
    white, black = (min(rng.choice([0, 0, 0, 1, 2]), position.men[colour]) for colour in Colour)
    queen = position.queen is Queen.BOARD and rng.random() < 0.2
    return Stroke(white, black, queen, striker=rng.random() < 0.15)


@both
@pytest.mark.parametrize("seed", range(20))
def test_coins_are_conserved_and_every_return_is_explained(rules, seed):
    rng, position, result = random.Random(seed), Position(broken=False), None
    while result is None:
        stroke = random_stroke(rng, position)
        ruling = rule(position, stroke, rules=rules)
        for colour in Colour:
            back = ruling.centre.count(colour)
            assert ruling.after.men[colour] == position.men[colour] - stroke.men[colour] + back
        assert not ruling.laws
        assert not ruling.centre or any(ground.why for ground in ruling.grounds)
        position, result = ruling.after, ruling.result
    assert position.queen.covered_by
    assert 1 <= result.points[result.winner] <= 12


def start(rules, **options):
    return Match(replace(ON_SCREEN[rules], **options), rules=rules, simulated=True)


def break_and_clear(match):
    return apply(match, Stroke(**{match.play.position.turn: 9}, queen=True), NAMES)


@pytest.mark.parametrize(("rules", "colour"), [("classic", "black"), ("casual", "white")])
def test_the_second_player_breaks_the_second_board(rules, colour):
    match, _ = break_and_clear(start(rules))
    assert (match.mover(match.play), match.play.position.turn) == (1, colour)
    assert break_and_clear(match)[0].game.score == (12, 12)


def test_a_level_classic_match_goes_on_without_a_toss():
    match = start("classic", boards=2)
    for _ in range(2):
        match, _ = break_and_clear(match)
    assert match.stage is Stage.PLAY
    match, call = break_and_clear(match)
    assert (match.winner, match.game.score) == (0, (24, 12))
    assert not any(notice.laws for notice in call.notices)


def test_casual_totals_add_up_for_both_and_never_end_by_themselves():
    match, _ = apply(start("casual"), Stroke(white=1, black=4), NAMES)
    match, call = apply(match, Stroke(white=8, queen=True), NAMES)
    assert call.do.startswith("Board to Asha: 12 points. Ben keeps 4 points.")
    for _ in range(10):
        match, _ = break_and_clear(match)
    assert (match.over, match.game.score) == (False, (72, 64))


def test_a_house_match_takes_no_results():
    with pytest.raises(RefusedError, match="only strokes"):
        apply(start("classic"), BoardResult(0, 5, 0), NAMES)
