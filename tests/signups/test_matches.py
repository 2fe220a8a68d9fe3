"""Whose record and whose entry a form is, and what its link may do to them."""

from datetime import date

from pytest_django.asserts import assertContains

from scoring.players import merges
from scoring.players.private import Particulars, on_record
from scoring.signups import fees
from scoring.tournaments.entries import roster
from tests.signups.cast import entered, record
from tests.tournaments.cast import BY


def records(cup):
    return {player.name: on_record(player) for player in cup.club.players.all()}


def test_a_form_in_the_name_of_somebody_entered_gets_no_hold_on_them(cup):
    cup.set(asks=["phone", "registration"])
    cup.set(cup.open, cap=2)
    roster.enter(cup.open, BY, [[record(cup, "Asha Rao", "Thane", phone="11111")]])
    sent = cup.send("Asha Rao", phone="11111")
    cup.send("Ben", phone="22222")
    assert [(place.plain, place.waiting) for place in cup.places(cup.open)] == [(0, 0), (1, 0)]
    assert sum(bill.total for bill in fees.bills(cup.offering)) == 400

    shown = cup.preview(cup.places(cup.open)[0])
    assertContains(shown, "will join an entry")
    cup.confirm(shown)
    cup.change(sent, "Asha Rao", phone="88888", registration="7")
    cup.change(sent, "Asha Rao", phone="99999", plays_for="Pune")
    assert entered(cup.open) == ["Asha Rao"]
    cup.accept(cup.places(cup.open)[0])
    assert records(cup) == {"Asha Rao": Particulars(phone="11111", registration="7")}
    assert cup.club.players.get().plays_for == "Thane"

    fees.mark_paid(cup.meet, {f"form-{cup.places(cup.open)[0].pk}": True})
    assertContains(cup.withdraw(sent, cup.open), "stands until the organiser removes it")
    assertContains(cup.desk.get(f"{cup.url}desk/"), "did not make the entry")
    assert [one.name for one in fees.charges(cup.offering) if one.paid] == ["Asha Rao"]
    assert cup.open.entries.get().receipt


def test_a_late_partner_fills_out_a_short_name_and_cannot_withdraw_the_pair(cup):
    asha = cup.send("Asha Rao", cup.doubles, partner="B. Kumar")
    cup.accept()
    ben = cup.send("Ben Kumar", cup.doubles, partner="Asha Rao")
    [place] = cup.places(cup.doubles)
    assert not place.plain
    shown = cup.preview(place)
    assertContains(shown, "Name changes from B. Kumar to Ben Kumar")
    cup.confirm(shown)
    cup.change(asha, "Asha Rao", cup.doubles, partner="B. Kumar", plays_for="Thane")
    cup.accept()
    cup.withdraw(ben, cup.doubles)
    assert (entered(cup.doubles), len(records(cup))) == (["Asha Rao & Ben Kumar"], 2)


def test_a_late_partner_is_still_doubted_while_the_pair_is_reopened(cup):
    asha = cup.send("Asha", cup.doubles, partner="Ben")
    cup.accept()
    ben = cup.send("Ben", cup.doubles, partner="Asha")
    cup.change(asha, "Asha", cup.doubles, partner="Ben", plays_for="Thane")
    [place] = cup.places(cup.doubles)
    assert not place.plain
    cup.accept(place)
    cup.withdraw(ben, cup.doubles)
    assert entered(cup.doubles) == ["Asha & Ben"]


def test_a_late_partner_with_a_record_takes_over_from_the_short_name(cup):
    cup.send("Asha Rao", cup.doubles, partner="B. Kumar")
    cup.accept()
    cup.send("Ben Kumar", cup.open, cup.doubles, partner="Asha Rao")
    cup.accept()
    shown = cup.preview(*cup.places(cup.doubles))
    assertContains(shown, "will be merged")
    cup.confirm(shown)
    assert cup.doubles.entries.get().partner == cup.open.entries.get().player
    assert records(cup).keys() == {"Asha Rao", "Ben Kumar"}


def test_a_namesake_is_another_person(cup):
    first = cup.send("Rahul Patil", plays_for="Pune")
    second = cup.send("Rahul Patil", plays_for="Pune", by=first.client, namesake="on")
    cup.accept()
    assert entered(cup.open) == ["Rahul Patil"] * 2
    cup.withdraw(second, cup.open)
    assert entered(cup.open) == ["Rahul Patil"]


def test_a_correction_keeps_its_place_and_corrects_the_record(cup):
    cup.set(asks=["born"])
    cup.set(cup.open, cap=1)
    sent = cup.send("Asha Roa", born="2012-04-03")
    cup.accept()
    pk = cup.club.players.get().pk
    roster.enter(cup.open, BY, [[record(cup, "Wild Card")]])
    cup.change(sent, "Asha Rao", born="2012-03-04")
    assert cup.queue(cup.open) == [("Asha Rao", 0)]
    cup.accept()
    assert records(cup) == {"Asha Rao": Particulars(date(2012, 3, 4)), "Wild Card": Particulars()}
    assert cup.club.players.get(name="Asha Rao").pk == pk


def test_only_records_that_the_form_made_go_when_it_leaves_them(cup):
    record(cup, "Usha Rao")
    sent = cup.send("Usha Rao", cup.doubles, partner="Ben")
    cup.accept()
    for name, partner in ("Asha Rao", "Ben"), ("Chitra", "Dev"):
        cup.change(sent, name, cup.doubles, partner=partner)
        cup.accept()
        assert records(cup).keys() == {"Usha Rao", name, partner}


def test_deleting_a_former_record_leaves_the_form(cup):
    sent = cup.send("Asha Roa")
    cup.accept()
    cup.change(sent, "Asha Rao")
    merges.delete(cup.club.players.get())
    cup.accept()
    assert entered(cup.open) == ["Asha Rao"]
