from datetime import date

import pytest

from scoring.players.eligibility import MIXED, Eligibility, age
from scoring.players.private import Particulars

DAY = date(2027, 1, 1)


@pytest.mark.parametrize(
    ("limits", "born", "allowed"),
    [
        ({"oldest": 17}, date(2009, 1, 2), True),
        ({"oldest": 17}, date(2009, 1, 1), False),
        ({"youngest": 50}, date(1977, 1, 1), True),
        ({"youngest": 50}, date(1977, 1, 2), False),
    ],
)
def test_a_birthday_on_the_day_counts(limits, born, allowed):
    assert bool(Eligibility(DAY, **limits).breaches([("Asha", Particulars(born))])) != allowed


def test_a_leap_day_birthday_falls_on_the_first_of_march():
    assert [age(date(2008, 2, 29), date(2026, *day)) for day in ((2, 28), (3, 1))] == [17, 18]


@pytest.mark.parametrize(
    ("limit", "sexes", "breaches"),
    [
        ("female", ["female", "male"], 1),
        ("male", ["female", "female"], 2),
        (MIXED, ["male", "male"], 1),
        (MIXED, ["male", "female"], 0),
        (MIXED, ["male", ""], 0),
        ("", ["male", "female"], 0),
    ],
)
def test_a_pair_is_held_to_the_limit_by_sex(limit, sexes, breaches):
    side = [("Somebody", Particulars(sex=sex)) for sex in sexes]
    assert len(Eligibility(DAY, limit).breaches(side)) == breaches
