import pytest
from django.test import Client

from scoring.players.models import Identity
from simulator.online import tasks
from simulator.online.lobby import invites
from simulator.online.models import CODE_ALPHABET, Duel, Invite
from tests.online.cast import API, Person


def enter(person, code):
    return person.client.post(f"{API}codes/", {"code": code})


def browser(number):
    person = Person()
    person.client.cookies["csrftoken"] = f"{number:032}"
    return person


def test_a_code_has_no_look_alikes_and_is_read_however_it_is_typed(time):
    invite = Person().invite(name="Asha", rules="icf", clock="3+2")
    code = invite["code"]
    assert len(code) == 6
    assert set(code) <= set(CODE_ALPHABET)
    assert not set(CODE_ALPHABET) & set("0OQ1IL2Z5S8BGUV")
    found = enter(Person(), f" {code[:3].lower()}-{code[3:]} ").json()
    assert (found["id"], found["host"], found["yours"]) == (invite["id"], "Guest Asha", False)
    assert found["terms"] == {"rules": "icf", "boards": 8, "clock": "3+2", "rated": True}


@pytest.mark.parametrize(
    ("code", "cause"), [("ACD", "six"), ("ACDEF0", "“0”"), ("ACDEFH", "No invitation")]
)
def test_a_wrong_code_says_what_is_wrong(time, code, cause):
    assert cause in enter(Person(), code).json()["code"][0]
    page = Client().post("/online/code/", {"code": code})
    assert page.status_code == 400
    assert cause in page.text


def test_guessing_shuts_out_one_browser_and_not_the_hall(time):
    invite, guesser, neighbour = Person().invite(), browser(1), browser(2)
    assert [enter(guesser, "ACDEFH").status_code for _ in range(11)] == [400] * 10 + [429]
    assert enter(guesser, invite["code"]).status_code == 429
    assert "link" in guesser.client.post("/online/code/", {"code": "A"}, format="multipart").text
    assert {enter(neighbour, invite["code"]).status_code for _ in range(12)} == {200}


def test_clearing_cookies_does_not_escape_the_limit_and_links_still_work(time, monkeypatch):
    monkeypatch.setattr(invites, "FROM_A_VISITOR", "3/minute")
    statuses = [enter(browser(number), "ACDEFH").status_code for number in range(4)]
    assert statuses == [400, 400, 400, 429]
    assert Person().accept(Person().invite()).status_code == 200


def test_opening_the_link_takes_no_seat_and_makes_no_guest(time):
    invite = Person().invite(name="<b>Asha")
    page = Client().get(invite["url"])
    assert "&lt;b&gt;Asha" in page.text
    assert "<b>Asha" not in page.text
    assert Client().get("/online/").status_code == 200
    assert (Duel.objects.count(), Identity.objects.count()) == (0, 1)


def test_the_first_to_accept_plays_and_later_comers_watch(time):
    host, guest, late = Person(), Person(), Person()
    invite = host.invite()
    assert "your own" in host.accept(invite).json()["invite"][0]
    slug = guest.accept(invite).json()["id"]
    assert guest.accept(invite).json()["id"] == slug
    assert late.accept(invite).status_code == 409
    assert "Watch the game" in Client().post(invite["url"], {"name": ""}).text
    assert host.client.delete(f"{API}invites/{invite['id']}/").status_code == 409
    time.passes(days=2)
    tasks.sweep()
    assert Client().get(invite["url"]).url == f"/online/{slug}/"
    assert enter(late, invite["code"]).status_code == 400


def test_an_invitation_is_withdrawn_by_its_host_or_runs_out(time):
    host = Person()
    withdrawn, old = host.invite(), host.invite()
    assert Person().client.delete(f"{API}invites/{withdrawn['id']}/").status_code == 403
    assert host.client.post(f"/online/join/{withdrawn['id']}/withdraw/").url == "/online/"
    assert "withdrawn" in Client().get(withdrawn["url"]).text
    time.passes(days=1)
    assert Person().accept(old).status_code == 404
    tasks.sweep()
    assert not Invite.objects.exists()


def test_open_invitations_are_limited(time, monkeypatch):
    monkeypatch.setattr(invites, "MOST_OPEN", 1)
    host = Person()
    host.invite()
    assert "Withdraw one" in host.client.post(f"{API}invites/", {}).json()["invite"][0]


@pytest.mark.parametrize(
    "wrong", [{"rules": "solo"}, {"clock": "1+0"}, {"boards": 0}, {"rated": 1}, {"name": "a\u202e"}]
)
def test_bad_terms_are_refused_by_field(time, wrong):
    assert Person().client.post(f"{API}invites/", wrong).json().keys() == wrong.keys()


def test_a_refused_form_keeps_its_choices(time):
    page = Client().post("/online/invite/", {"clock": "3+2", "name": "a\u202e"})
    assert "hidden control character" in page.text
    assert 'value="3+2" checked' in page.text
