import pytest

from scoring.laws import ICF, PRESETS, Forfeit, Options, RefusedError, Stroke, rule
from tests.laws.table import BLACK, WHITE, at, won

CLUB = PRESETS["club_29"]


def test_the_defaults_are_the_federations():
    assert (ICF.game_points, ICF.boards, ICF.games, ICF.minutes) == (25, 8, 3, None)
    assert (ICF.queen_value, ICF.queen_stops_at, ICF.board_cap, ICF.halfway) == (3, 22, 12, 13)


@pytest.mark.parametrize(("score", "bonus", "award"), [(22, 5, 5), (23, 5, 5), (24, 0, 1)])
def test_a_club_queen_and_the_award_are_worth_five_until_24(score, bonus, award):
    scores = (score, score)
    finish = rule(at(1, 4, "white", score=scores), Stroke(white=1), CLUB)
    assert won(finish) == (WHITE, 4 + bonus, 0)
    assert ("54" in finish.laws) is (bonus == 0)
    assert won(rule(at(1, 4, score=scores), Stroke(white=1), CLUB)) == (BLACK, award, 0)
    assert won(rule(at(5, 4, score=scores), Forfeit(WHITE), CLUB)) == (BLACK, 5 + bonus, 0)


def test_the_queen_may_count_at_any_score():
    ruling = rule(at(1, 4, "white", score=(24, 0)), Stroke(white=1), Options(queen_stops_at=None))
    assert won(ruling) == (WHITE, 7, 0)


def test_the_cap_is_nine_men_and_the_queens_value():
    stroke = Stroke(black=1, striker=True, improper=True)
    assert won(rule(at(8, 1), stroke, CLUB)) == (BLACK, 13, 1)


def test_a_one_point_board_does_not_follow_the_queens_value():
    assert won(rule(at(1, 1, "black"), Stroke(white=1, black=1), CLUB)) == (WHITE, 1, 0)


def test_law_54_is_not_cited_where_the_award_is_one_point_anyway():
    ruling = rule(at(1, 4, score=(0, 22)), Stroke(white=1), Options(queen_value=1))
    assert ruling.laws == ("107",)


def test_a_longer_game_admits_higher_scores():
    assert rule(at(score=(28, 25)), Stroke(), CLUB).after.turn is BLACK


def test_with_a_worthless_queen_a_lost_board_still_costs_a_point():
    assert won(rule(at(1, 4), Stroke(white=1), Options(queen_value=0))) == (BLACK, 1, 0)


@pytest.mark.parametrize(
    "name", ["game_points", "boards", "games", "queen_value", "queen_stops_at", "minutes"]
)
def test_an_option_that_is_too_low_is_refused_by_name(name):
    with pytest.raises(RefusedError) as refusal:
        rule(at(), Stroke(), Options(**{name: -1 if name == "queen_value" else 0}))
    assert refusal.value.field == f"options.{name}"
