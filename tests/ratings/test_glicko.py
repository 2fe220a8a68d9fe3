from datetime import date, timedelta
from math import isfinite
from random import Random
from statistics import correlation

import pytest

from scoring.glicko import Career, Rating, Strength, play, rate, rested

DAY = date(2026, 3, 14)


def anybody(dice):
    return Strength(dice.uniform(600, 2600), dice.uniform(30, 350), dice.uniform(0.03, 0.09))


def pairs(count=300):
    dice = Random(5)
    return [(anybody(dice), anybody(dice)) for _ in range(count)]


def test_glickmans_example():
    games = [(Strength(1400, 30), 1), (Strength(1550, 100), 0), (Strength(1700, 300), 0)]
    after = rate(Strength(1500, 200, 0.06), games)
    assert (after.value, after.deviation) == pytest.approx((1464.06, 151.52), abs=0.02)
    assert after.volatility == pytest.approx(0.059996, abs=1e-6)


def test_a_period_without_games_only_widens_the_deviation():
    after = rate(Strength(1500, 200, 0.06), [])
    assert (after.value, after.volatility) == (1500, 0.06)
    assert after.deviation == pytest.approx(200.2714, abs=1e-4)


def test_a_win_gains_a_loss_costs_and_a_draw_moves_towards_the_opponent():
    for one, other in pairs():
        won, drew, lost = (rate(one, [(other, score)]).value for score in (1, 0.5, 0))
        assert lost < min(one.value, drew) <= max(one.value, drew) < won
        assert (drew > one.value) == (other.value > one.value)


def test_sides_make_no_difference():
    for one, other in pairs():
        first, second = Career(one), Career(other)
        assert play(first, second, 0, DAY) == play(second, first, 1, DAY)[::-1]


def test_absence_adds_up_and_stops_at_knowing_nothing():
    for one, _other in pairs():
        assert rested(rested(one, 3), 4).deviation == pytest.approx(rested(one, 7).deviation)
        assert rested(one, 10**6) == Strength(one.value, 350, one.volatility)
        assert rested(one, -1) == one


def test_a_rating_is_settled_up_to_the_day_that_is_stored_for_ranking():
    for one, _other in pairs():
        career = Career(one, 20, DAY)
        last = career.settled_until
        assert (last is None) == (one.deviation > 110)
        assert last is None or not career.rating_on(last).provisional
        assert career.rating_on((last or DAY) + timedelta(1)).provisional
    assert Career(Strength(1500, 60), 20, date.max).settled_until == date.max


def test_the_question_mark():
    assert [str(Rating.of(1499.6, deviation)) for deviation in (110, 110.1)] == ["1500", "1500?"]


def test_absurd_upsets_between_the_extremes_that_can_be_typed_stay_finite():
    weak = Strength(0, 200)
    for _ in range(200):
        weak = rate(weak, [(Strength(9999, 30), 1)])
        assert isfinite(weak.value)
        assert 0 < weak.deviation <= 350
        assert 0 < weak.volatility <= 0.1


def test_ratings_find_the_true_strengths_and_settle_in_15_to_20_games():
    dice = Random(5)
    truth = [dice.gauss(1500, 200) for _ in range(30)]
    careers, settled_after = [Career()] * 30, {}
    for _ in range(1500):
        a, b = dice.sample(range(30), 2)
        winner = int(dice.random() > 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)))
        for index, step in zip((a, b), play(careers[a], careers[b], winner, DAY), strict=True):
            careers[index] = step.after
            if step.after.settled_until:
                settled_after.setdefault(index, step.after.games)
    assert correlation(truth, [career.strength.value for career in careers]) > 0.95
    assert 15 <= sorted(settled_after.values())[15] <= 20
