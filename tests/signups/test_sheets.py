"""One list for all the events, from a club's secretary or at the desk."""

from datetime import date
from unittest.mock import patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains, assertNotContains

from scoring.players.private import Particulars
from scoring.signups import submissions
from scoring.signups.headings import event_called
from scoring.signups.models import Applicant, EventTerms, Signup
from scoring.tournaments.models import Tournament
from tests.players.lists.samples import workbook
from tests.signups.cast import entered

DISTRICT = """District championship 2027: entries
No,Name,Club,M/F,D.O.B.,Mobile,Open,Veterans (₹150),Women,Doubles,Payment
1,Asha Rao,Thane,F,25/04/1990,98200 11111,x,,✓,Ben Kumar,650
2,Ben Kumar,Pune,M,13 Feb 1960,98200 22222,,Yes,-,x,due
3,Chen Li,Thane,M,,,1,0,,,100
"""


def show(cup, text="", client=None, **data):
    path = f"{cup.url}list/" if client else f"{cup.url}desk/sheet/"
    return (client or cup.desk).post(path, {"text": text} | data)


def again(shown, **data):
    sheet = shown.context["sheet"]
    sent = {"packed": sheet.form.repacked, "digest": sheet.digest, "club": sheet.club}
    return shown.client.post(shown.request["PATH_INFO"], sent | data)


def read(shown):
    return {
        one.candidate.person.name: [f"{t} {wish.partner}".strip() for t, wish, _sent in one.events]
        for one in shown.context["sheet"].entrants
    }


def test_a_districts_sheet_fills_every_event_and_giving_it_again_only_adds_payments(cup):
    shown = show(cup, DISTRICT)
    assertContains(shown, "Row 5: The payment is not the whole fee")
    assert not Applicant.objects.exists()
    again(shown, confirm="")
    cup.accept()
    assert [entered(event) for event in (cup.open, cup.veterans, cup.women, cup.doubles)] == [
        ["Asha Rao", "Chen Li"],
        ["Ben Kumar"],
        ["Asha Rao"],
        ["Asha Rao & Ben Kumar"],
    ]
    ben = cup.club.players.get(name="Ben Kumar")
    assert Particulars.of(ben.private) == Particulars(date(1960, 2, 13), "male", "98200 22222")
    assert [place.name for place in cup.offering.places if not place.paid] == [
        "Chen Li",
        "Ben Kumar",
    ]
    again(show(cup, DISTRICT.replace("due", "paid")), confirm="")
    assert Signup.objects.count() == 3
    assert [place.name for place in cup.offering.places if not place.paid] == ["Chen Li"]


def test_a_secretary_gets_one_link_and_can_give_only_what_the_form_asks(cup, client):
    shown = show(cup, DISTRICT, client)
    assertContains(shown, "Ignored: “No”, “Mobile”, “Payment”.")
    first, second = (again(shown, confirm="", form_id="a") for _tap in range(2))
    assert first.url == second.url
    assertContains(client.get(first.url), "Still to pay: ₹ 950.")
    assert [one.person.private for one in Signup.objects.get().applicants.all()] == [
        Particulars(sex="female"),
        Particulars(born=date(1960, 2, 13)),
        Particulars(),
    ]
    again(show(cup, DISTRICT + "4,Dev,,,,,x", client, club="Nashik"), confirm="")
    assert [(a.name, a.plays_for) for a in Signup.objects.last().applicants.all()] == [
        ("Dev", "Nashik")
    ]


def test_a_secretarys_list_is_held_to_the_limits_and_to_a_size(cup, client):
    shown = show(cup, "Name,Born,Veterans\nAsha,1990-01-01,x\nBen,,x\nChen,1950-01-01,x", client)
    assertContains(again(shown, confirm=""), "Row 3: Birth date is needed for Veterans")
    assertContains(again(shown, confirm="", leave_out="on"), "Asha is 37")
    with patch.object(submissions, "MOST_IN_A_LIST", 1):
        assertContains(again(shown, confirm="", leave_out="on", exception="on"), "in parts")
    assert not Applicant.objects.exists()
    again(shown, confirm="", leave_out="on", exception="on")
    assert cup.queue(cup.veterans) == [("Asha", 0), ("Chen", 0)]


def test_a_date_that_reads_both_ways_is_asked_about_whatever_the_other_rows_say(cup, client):
    shown = show(cup, "Name,DOB,Veterans\nAsha,25/04/1960,x\nBen,03/04/1960,x", client)
    assertContains(shown, "4 March 1960: the month comes first")
    assertContains(again(shown, confirm=""), "Say how the birth dates")
    again(again(shown, dates="day-first"), dates="day-first", confirm="")
    assert [one.born for one in Applicant.objects.all()] == [date(1960, 4, 25), date(1960, 4, 3)]


def test_a_workbook_may_have_a_sheet_for_each_event(cup):
    data = workbook(
        Open=[["Name", "Club"], ["Asha", "Thane"], ["Ben", "Pune"]],
        Vets=[["Name", "Born"], ["Ben", date(1960, 4, 3)]],
        Doubles=[["Asha & Ben"]],
        Women=[["Name"]],
    )
    shown = show(cup, file=SimpleUploadedFile("entries.xlsx", data))
    assertContains(shown, "Sheet “Vets”: It is not read")
    shown = again(shown, **{"sheet-1": cup.veterans.pk})
    assert read(shown) == {
        "Asha": ["Open singles", "Doubles Ben"],
        "Ben": ["Open singles", "Veterans"],
    }
    assert shown.context["sheet"].candidates[1].person.private.born == date(1960, 4, 3)


@pytest.mark.parametrize(
    "text",
    [
        'Name,Events,Partner\nAsha,"open, Doubles",Ben',
        "Name;OS;Doubles;Doubles partner\nAsha;y;y;Ben",
        "Name,Open singles,Partner\nAsha,200,Ben",
        "Name,Category,Partner\nAsha,Open,\nAsha,Doubles,Ben",
    ],
)
def test_events_are_read_however_the_sheet_gives_them(cup, text):
    assert read(show(cup, text)) == {"Asha": ["Open singles", "Doubles Ben"]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Open\nAsha,maybe", "Row 2: “maybe” under Open singles is not a tick"),
        ("Name,Open\nAsha,", "Row 2: Asha has no event"),
        ("Name,Doubles\nAsha,x", "Row 2: Name a partner for Doubles"),
        ("Name,Doubles\nAsha,Ben\nAsha,Chen", "Asha has two partners"),
        ("Name,Event\nAsha,Singles", "“Singles” is not the name of one event"),
        ("Name,Singles\nAsha,x", "No heading names an event"),
        pytest.param("Name,Open\n" + "Asha,x\n" * 2000, "The limit is 2000 rows", id="too long"),
    ],
)
def test_what_is_unclear_is_named_and_not_guessed(cup, text, cause):
    shown = show(cup, text)
    assertContains(shown, cause)
    assert read(shown) == {}


@pytest.mark.parametrize(
    ("heading", "event"),
    [
        ("MEN'S SINGLES", "Men’s singles"),
        ("MD", "Men’s doubles"),
        ("women", "Women"),
        ("U-18 boys", "Boys under 18"),
        ("Men", None),
        ("U-21", None),
        ("", None),
    ],
)
def test_a_heading_names_an_event_only_if_it_fits_no_other(heading, event):
    names = "Men’s singles", "Men’s doubles", "Women", "Women’s doubles", "Boys under 18"
    found = event_called(heading, [EventTerms(event=Tournament(name=name)) for name in names])
    assert (found and str(found)) == event


def test_a_list_neither_tells_of_nor_gives_way_to_somebody_elses_form(cup, client):
    cup.set(asks=["born"])
    first, text = cup.send("Rahul Patil", born="1980-01-20"), "Name,Open\nRahul Patil,x"
    assertContains(show(cup, text, first.client), "Sent already")
    shown = show(cup, text, client)
    assertNotContains(shown, "Sent already")
    assertContains(shown, "Birth date is asked of everybody, and is missing for Rahul Patil.")
    again(shown, confirm="")
    assert [place.plain for place in cup.places(cup.open)] == [True, False]


def test_a_sheet_with_a_corrected_birth_date_raises_a_doubt(cup):
    text = "Name,Club,DOB,Open\nAsha,Pune,25 Apr 2012,x"
    again(show(cup, text), confirm="")
    cup.accept()
    again(show(cup, text.replace("25", "26")), confirm="")
    assert not cup.places(cup.open)[1].plain
    assertContains(cup.desk.get(f"{cup.url}desk/"), "Asha is entered already")


def test_partners_may_each_pay_half(cup):
    text = "Name,Open,Doubles,Paid\nAsha,x,Ben,350\nBen,x,x,350\nChen,x,Dev,350\nEva,x,Finn,200"
    shown = show(cup, text)
    assertContains(shown, "has paid half", count=1)
    again(shown, confirm="")
    assert [p.name for p in cup.offering.places if not p.paid] == ["Chen & Dev", "Eva & Finn"]


def test_a_placeholder_is_no_partner(cup):
    shown = show(cup, "Name,Open,Doubles\nAsha,,T.B.D.\nBen,x,?\nChen,,needs a partner")
    assertContains(shown, "has no partner yet in Doubles", count=3)
    again(shown, confirm="")
    assert [place.name for place in cup.places(cup.doubles)] == ["Asha", "Ben", "Chen"]
    cup.accept(*cup.places(cup.doubles))
    assert not cup.club.players.exists()
