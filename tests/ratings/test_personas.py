import re

import pytest
from django.contrib.auth import login
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import ValidationError

from scoring.players.accounts import personas
from scoring.players.accounts.forms import SignUpForm
from scoring.players.accounts.identity import ensure_identity
from scoring.players.models import Identity
from scoring.players.records import players_named
from scoring.ratings import online
from scoring.ratings.payloads import Leaderboard
from tests.players.cast import account
from tests.ratings.cast import ended, guest, member, play

pytestmark = pytest.mark.django_db


@pytest.fixture
def browser_of_a_guest(rf):
    request = rf.get("/")
    request.session, request.user = SessionStore(), AnonymousUser()
    return request, personas.persona(ensure_identity(request), "Ben")


def test_an_identity_has_one_persona_and_looking_makes_none():
    identity = Identity.objects.create()
    assert personas.existing(identity) is personas.existing(None) is None
    made = personas.persona(identity)
    assert re.fullmatch(r"Guest \d{4}", made.name)
    assert personas.persona(identity).name == made.name
    assert personas.persona(identity, "Ben") == made == personas.existing(identity)
    assert personas.existing(identity).name == "Guest Ben"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [("asha", "Guest asha"), (" Guest  Ben ", "Guest Ben"), ("x" * 60, "Guest " + "x" * 54)],
)
def test_a_guest_is_always_named_as_one(typed, shown):
    assert guest(typed).name == shown


def test_a_name_that_could_hide_the_mark_is_refused():
    with pytest.raises(ValidationError, match="hidden control character"):
        guest("\u202easha")


def test_an_account_plays_under_its_username():
    assert personas.persona(member("asha").persona_of, "Somebody else").name == "asha"


@pytest.mark.parametrize(("name", "kept"), [("guest Ben", True), ("Guestav", False)])
def test_no_account_can_take_a_guests_name(name, kept):
    assert SignUpForm({"username": name}).has_error("username", "guest") == kept


def test_a_persona_is_neither_an_umpires_name_nor_a_record_on_the_account_page(client):
    asha = member("asha")
    assert not asha.persona_of.players.exists()
    assert players_named(["asha"], asha.persona_of) != [asha]
    client.force_login(asha.persona_of.user)
    assert not client.get("/account/").context["records"]


@pytest.mark.parametrize("has_identity", [False, True])
def test_a_guest_keeps_their_rating_in_an_account_that_has_none(browser_of_a_guest, has_identity):
    request, ben = browser_of_a_guest
    play(ben, guest())
    user = account("Benjamin")
    if has_identity:
        Identity.objects.create(user=user)
    login(request, user)
    kept = personas.existing(ensure_identity(request))
    assert (kept, kept.name, str(online.rating_of(kept))) == (ben, "Benjamin", "1662?")


def test_an_account_keeps_its_own_rating_and_gains_the_guests_games(browser_of_a_guest):
    request, ben = browser_of_a_guest
    asha = member("asha")
    play(member("dev"), asha)
    between_them = play(ben, asha)
    login(request, asha.persona_of.user)
    identity = ensure_identity(request)
    assert personas.existing(identity) == asha
    assert str(online.rating_of(asha)) == "1338?"
    assert set(personas.every(identity)) == {asha, ben}
    assert [seat.player for seat in between_them.participants.all()] == [ben, asha]
    assert online.changes(between_them)[0].gain == 117
    assert [leader.name for leader in Leaderboard(None)[:9]] == ["dev", "asha"]


def test_logging_in_during_a_game_neither_lends_the_win_nor_lets_one_play_oneself(
    browser_of_a_guest,
):
    request, ben = browser_of_a_guest
    asha, other = member("asha"), guest()
    against_other, against_self = ended(ben, other), ended(asha, ben)
    login(request, asha.persona_of.user)
    online.count(against_other)
    online.count(against_self)
    assert [online.rating_of(player).value for player in (asha, other)] == [1500, 1338]
    assert online.changes(against_self) == {}
