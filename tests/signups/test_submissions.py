"""The public form, and the private link that it gives."""

from datetime import UTC, date, datetime, timedelta
from unittest.mock import patch
from urllib.parse import urljoin

import pytest
from django.test import Client
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from scoring.players.private import Particulars, on_record
from scoring.signups import amendments, submissions
from scoring.signups.models import Applicant, Application, Signup
from scoring.tournaments import setup
from scoring.tournaments.stages import results
from scoring.web import limits
from tests.signups.cast import entered, errors
from tests.tournaments.cast import BY, won_by


def pass_the_deadline(cup):
    cup.set(deadline=timezone.now() - timedelta(minutes=1))


def test_an_entry_is_nobodys_but_the_organisers_until_it_is_accepted(cup, client):
    sent = cup.send("Asha Rao", plays_for="Thane")
    assert sent.url == Signup.objects.get().link
    assertContains(sent.client.get(sent.url), sent.url)
    assertContains(cup.desk.get(f"{cup.url}desk/"), "Asha Rao")
    assert not cup.club.players.exists()
    for path in cup.url, sent.url, cup.meet.get_absolute_url():
        assertNotContains(client.get(path), "Asha")


def test_the_form_names_what_its_browser_has_sent_as_it_was_typed(cup):
    sent = cup.send("Ann D'Souza")
    assertContains(sent.client.get(cup.url), "<bdi>Ann D&#x27;Souza</bdi>")


def test_the_same_form_sent_twice_is_one_entry_even_after_the_deadline(cup):
    first = cup.send("Asha", form_id="a")
    sibling = cup.send("Ben", form_id="a")
    pass_the_deadline(cup)
    again = cup.send("Asha", form_id="a")
    assert again.url == first.url != sibling.url
    assertContains(again.client.get(again.url), "Asha")
    assert cup.queue(cup.open) == [("Asha", 0), ("Ben", 0)]


def test_a_repeat_is_refused_only_in_the_browser_that_has_the_first(cup):
    first = cup.send("Asha Rao", plays_for="Thane")
    assertContains(cup.send("RAO, Asha", by=first.client), "has been sent already")
    other = cup.send("Asha Rao")
    assertNotContains(other.client.get(other.url), "earlier")
    assert [place.doubt for place in cup.places(cup.open)] == [
        "",
        "There is an earlier form for Asha Rao.",
    ]
    shown = cup.preview(*cup.places(cup.open))
    assertContains(shown, "Asha Rao has a place by another form")
    cup.confirm(shown)
    assert cup.open.entries.get().applications.count() == 1


def test_the_same_form_enters_again_after_a_withdrawal(cup):
    cup.withdraw(cup.send("Asha", form_id="a"), cup.open)
    assert cup.send("Asha", form_id="a").url == cup.send("Asha", form_id="a").url
    assert cup.queue(cup.open) == [("Asha", 0)]


def test_all_that_is_wrong_is_said_at_once(cup):
    cup.set(asks=["phone"])
    refused = cup.send("Ravi", cup.veterans, cup.women, cup.doubles, sex="male", phone="soon")
    assert errors(refused).keys() == {"born", "phone", "exception", f"partner-{cup.doubles.pk}"}


def test_a_request_for_an_exception_waits_behind_the_eligible(cup):
    cup.set(cup.women, cap=1)
    cup.set(waiting_list=False)
    ravi = cup.send("Ravi", cup.women, sex="male", exception="on")
    assertContains(ravi.client.get(ravi.url), "needs an exception")
    assert cup.offering.turnouts[cup.women.pk].free == 1
    cup.send("Asha", cup.women, sex="female")
    assert cup.queue(cup.women) == [("Ravi", 1), ("Asha", 0)]


def test_only_what_is_asked_for_is_kept(cup):
    everything = {
        "born": "1960-05-05",
        "sex": "female",
        "phone": "98200 12345",
        "registration": "7",
    }
    cup.send("Asha", **everything)
    cup.send("Bina", cup.veterans, **everything)
    cup.set(asks=["phone"])
    assert "phone" in errors(cup.send("Chitra"))
    cup.send("Chitra", **everything)
    assert [one.person.private for one in Applicant.objects.all()] == [
        Particulars(),
        Particulars(born=date(1960, 5, 5)),
        Particulars(phone="98200 12345"),
    ]


@pytest.mark.parametrize(
    ("event", "sent", "field", "cause"),
    [
        ("veterans", {}, "born", "Birth date is needed for Veterans"),
        ("veterans", {"born": "03/04/1960"}, "born", "the year, the month and the day"),
        ("veterans", {"born": "2999-01-01"}, "born", "from 1900 to today"),
        ("veterans", {"born": "1977-01-02"}, "exception", "is 49 on 1 January 2027"),
        ("women", {"sex": "male"}, "exception", "is for female players"),
        ("open", {"events": []}, "events", "Tick at least one"),
        ("open", {"plays_for": "a\u202eb"}, "plays_for", "hidden control character"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(cup, event, sent, field, cause):
    refused = cup.send("Asha <Rao>", getattr(cup, event), **sent)
    assert cause in errors(refused)[field]
    assertContains(refused, cause)
    assertContains(refused, 'value="Asha &lt;Rao&gt;"')
    assert not Signup.objects.exists()


def test_a_form_that_was_open_while_things_changed_says_what_did(cup):
    cup.send("Ben"), cup.send("Chen"), cup.accept()
    cup.draw(cup.open)
    assertContains(cup.send("Asha"), "Open singles takes no more entries")
    fields = cup.fields("Asha", cup.women, cup.doubles, partner="Dev", sex="female")
    setup.delete(cup.women)
    refused = Client().post(cup.url, fields)
    assertContains(refused, "no longer on this form")
    cup.set(deadline=datetime(2020, 1, 1, 12, 30, tzinfo=UTC))
    refused = cup.send("Asha", cup.doubles, partner="Dev")
    assertContains(refused, "Entries closed on 1 January 2020, 18:00 IST")
    assertContains(refused, 'value="Dev"')
    assert Applicant.objects.count() == 2


def test_an_unpublished_notice_is_the_organisers_alone(cup, client):
    cup.set(published=False, text="Prizes to be settled")
    assertContains(cup.desk.get(cup.url), "Prizes")
    assertNotContains(client.get(cup.url), "Prizes")
    assertNotContains(client.get(cup.meet.get_absolute_url()), cup.url)
    assertContains(cup.send("Asha"), "not being taken")
    assert not Signup.objects.exists()


def test_the_public_pages_invite_entries_only_while_they_are_taken(cup, client):
    page, soon = cup.open.get_absolute_url(), timezone.now() + timedelta(seconds=30)
    assertContains(client.get(page), "Entries are open")
    cup.set(deadline=soon)
    assertContains(client.get(page), "Entries close on")
    with patch("django.utils.timezone.now", return_value=soon):
        closed = client.get(page)
    assertNotContains(closed, "Entries close on")
    assertContains(closed, cup.url)


def test_the_waiting_list_moves_up_and_whoever_comes_back_goes_last(cup):
    cup.set(cup.open, cap=2)
    asha, _ben, chen, _dev = (cup.send(name) for name in ("Asha", "Ben", "Chen", "Dev"))
    cup.accept()
    assert entered(cup.open) == ["Asha", "Ben"]
    assertContains(chen.client.get(chen.url), "Waiting list: 1")
    cup.withdraw(asha, cup.open)
    cup.change(asha, "Asha")
    assert entered(cup.open) == ["Ben"]
    assert cup.queue(cup.open) == [("Ben", 0), ("Chen", 0), ("Dev", 1), ("Asha", 2)]


def test_a_full_event_with_no_waiting_list_takes_only_a_partner(cup):
    cup.set(waiting_list=False)
    cup.set(cup.doubles, cap=1)
    cup.send("Asha", cup.doubles, partner="Ben")
    assertContains(cup.send("Chen", cup.open, cup.doubles, partner="Dev"), "Doubles is full")
    cup.send("Ben", cup.doubles, partner="Asha")
    assert [one.name for one in Applicant.objects.all()] == ["Asha", "Ben"]


def test_past_the_rate_the_form_comes_back_as_it_was_typed(cup, client):
    with patch.object(limits._limiter, "hit", return_value=False):
        refusals = cup.send("Asha"), client.post(f"{cup.url}list/", {"text": "Asha"})
    for refused in refusals:
        assertContains(refused, "Too many requests", status_code=429)
        assertContains(refused, "Asha", status_code=429)
    assert not Signup.objects.exists()


def test_an_event_takes_only_so_many_applications(cup):
    with patch.object(submissions, "MOST_IN_AN_EVENT", 1):
        cup.send("Asha")
        assertContains(cup.send("Ben"), "which is the limit")
    assert Application.objects.count() == 1


@pytest.mark.parametrize(
    ("named", "pairs"), [("KUMAR ben", 1), ("Ben", 1), ("B. Kumar", 1), ("Bala Kumar", 2)]
)
def test_partners_who_name_each_other_are_one_pair(cup, named, pairs):
    cup.send("Asha Rao", cup.doubles, partner=named)
    cup.send("Ben Kumar", cup.doubles, partner="Asha Rao")
    doubts = [place.doubt for place in cup.places(cup.doubles)]
    assert doubts == ([""] if pairs == 1 else ["Asha Rao is named in another pair too."] * 2)


def test_when_a_partner_withdraws_the_other_keeps_their_turn_and_can_name_another(cup):
    asha = cup.send("Asha", cup.doubles, partner="Ben")
    ben = cup.send("Ben", cup.doubles, partner="Asha")
    cup.accept()
    cup.set(cup.doubles, cap=1)
    cup.send("Eva", cup.doubles, partner="Finn")
    cup.withdraw(ben, cup.doubles)
    assert entered(cup.doubles) == []
    assertContains(asha.client.get(asha.url), "Ben has withdrawn")
    cup.change(asha, "Asha", cup.doubles, partner="Chen")
    cup.accept()
    assert entered(cup.doubles) == ["Asha & Chen"]


def test_a_link_opens_in_another_browser_until_it_is_replaced_or_forgotten(cup, client):
    sent, signup = cup.send("Asha"), Signup.objects.get()
    assert client.post(sent.url, {"key": signup.key[:-1]}).status_code == 403
    assertContains(client.post(sent.url, {"key": signup.key}, follow=True), "Asha")
    client.post(sent.url, {"forget": ""})
    assertNotContains(client.get(sent.url), "Asha")
    amendments.replace_link(signup)
    for path in sent.url, cup.url:
        assertNotContains(sent.client.get(path), "Asha")
    assert cup.change(sent, "Ben").status_code == 403


def test_a_link_reaches_nobody_elses_entry(cup):
    asha, _ben = cup.send("Asha"), cup.send("Ben")
    other = Applicant.objects.get(name="Ben").pk
    assert asha.client.get(urljoin(asha.url, f"{other}/")).status_code == 404
    asha.client.post(asha.url, {"withdraw": other, "events": cup.open.pk})
    assert cup.queue(cup.open) == [("Asha", 0), ("Ben", 0)]


def test_a_new_phone_goes_to_the_record_and_a_new_name_back_to_the_organiser(cup):
    cup.set(asks=["phone"])
    sent = cup.send("Asha", phone="11111")
    cup.accept()
    cup.change(sent, "Asha", phone="22222")
    assert (entered(cup.open), on_record(cup.club.players.get()).phone) == (["Asha"], "22222")
    cup.change(sent, "Ben", phone="33333")
    assert (entered(cup.open), on_record(cup.club.players.get()).phone) == ([], "22222")
    assert cup.open.changes.first().author_name == "The entry form"
    cup.accept()
    assert entered(cup.open) == ["Ben"]


def test_a_link_can_neither_read_nor_overwrite_the_birth_date_on_record(cup):
    cup.desk.post(
        f"/clubs/{cup.club.slug}/players/{cup.club.players.create(name='Asha').pk}/private/",
        {"born": "1990-05-05"},
    )
    sent = cup.send("Asha")
    cup.accept()
    assertNotContains(sent.client.get(sent.url), "1990")
    cup.change(sent, "Asha", cup.open, cup.veterans, born="1960-05-05")
    assert entered(cup.open) == ["Asha"]
    assertContains(cup.preview(), "Asha is 36 on 1 January 2027")


def test_after_the_deadline_an_entry_can_be_withdrawn_but_not_changed(cup):
    sent = cup.send("Asha", cup.open, cup.veterans, born="1960-05-05")
    pass_the_deadline(cup)
    assertContains(cup.change(sent, "Ben"), "Entries closed")
    cup.withdraw(sent, cup.open)
    assert Applicant.objects.get().born
    cup.withdraw(sent, cup.veterans)
    assert (Applicant.objects.get().born, cup.offering.places) == (None, [])


def test_a_drawn_entry_gives_a_walkover_until_play_begins(cup):
    asha, ben, *_others = (cup.send(name) for name in ("Asha", "Ben", "Chen", "Dev"))
    cup.accept()
    cup.draw(cup.open)
    assertContains(cup.change(asha, "Zed"), "Open singles has been drawn")
    assertContains(cup.withdraw(asha, cup.open), "Withdrawn")
    assert cup.open.entries.get(withdrawn=True).name == "Asha"
    match = cup.open.fixtures.get(at_table=True)
    results.enter(cup.open, BY, {match.pk: won_by(0, games=match.round.options.games // 2 + 1)})
    assertContains(cup.withdraw(ben, cup.open), "Play has begun")
    assert "Ben" in entered(cup.open)
