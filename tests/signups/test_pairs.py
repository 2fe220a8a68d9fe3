"""A pair has one turn and one fee, also when it parts."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from scoring.signups import amendments, fees
from scoring.signups.models import Applicant


@pytest.fixture
def pair(cup):
    """Asha and Ben have the one place, and another pair applied between their two forms."""
    cup.set(cup.doubles, cap=1)
    asha = cup.send("Asha", cup.doubles, partner="Ben")
    cup.send("Chen", cup.doubles, partner="Dev")
    return {"Asha": asha, "Ben": cup.send("Ben", cup.doubles, partner="Asha")}


def pay(cup):
    fees.mark_paid(cup.meet, {f"form-{cup.places(cup.doubles)[0].pk}": True})


def paid(cup):
    return [(one.name, one.placeless) for one in fees.charges(cup.offering) if one.paid]


def test_the_fee_is_asked_of_whoever_applied_first(pair):
    asha, ben = (sent.client.get(sent.url) for sent in pair.values())
    assertContains(asha, "Still to pay: ₹ 300.")
    assertNotContains(ben, "Still to pay")
    assertContains(ben, "asked of the partner")


@pytest.mark.parametrize(
    ("mover", "first", "last"),
    [("Asha", "Asha & Eva", "Ben & Asha"), ("Ben", "Asha & Ben", "Ben & Eva")],
)
def test_when_one_changes_partner_the_second_to_apply_goes_last(cup, pair, mover, first, last):
    cup.accept()
    pay(cup)
    cup.set(cup.doubles, cap=2)
    cup.change(pair[mover], mover, cup.doubles, partner="Eva")
    assert cup.queue(cup.doubles) == [(first, 0), ("Chen & Dev", 0), (last, 1)]
    assert paid(cup) == [(first, False)]


@pytest.mark.parametrize("erased", [False, True])
def test_when_the_first_goes_the_partner_has_the_turn_and_the_payment(cup, pair, erased):
    pay(cup)
    if erased:
        amendments.erase(Applicant.objects.get(name="Asha"))
    else:
        cup.withdraw(pair["Asha"], cup.doubles)
    assert cup.queue(cup.doubles) == [("Ben & Asha", 0), ("Chen & Dev", 1)]
    assert paid(cup) == [("Ben & Asha", False)]


def test_a_late_partner_keeps_the_place_of_an_accepted_pair(cup):
    cup.set(cup.doubles, cap=1)
    asha = cup.send("Asha", cup.doubles, partner="Ben")
    cup.accept()
    pay(cup)
    cup.send("Chen", cup.doubles, partner="Dev")
    cup.send("Ben", cup.doubles, partner="Asha")
    cup.accept(cup.places(cup.doubles)[0])
    cup.withdraw(asha, cup.doubles)
    assert cup.queue(cup.doubles) == [("Ben & Asha", 0), ("Chen & Dev", 1)]
    assert paid(cup) == [("Ben & Asha", False)]
