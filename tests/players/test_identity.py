import pytest
from django.contrib.auth import login, logout
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore

from scoring.matches.setup import Setup, start_match
from scoring.players.accounts.identity import current_identity, ensure_identity
from scoring.players.models import Identity, User
from scoring.players.records import players_named


@pytest.fixture
def visit(rf, db):
    def from_a_new_browser():
        request = rf.get("/")
        request.session, request.user = SessionStore(), AnonymousUser()
        return request

    return from_a_new_browser


@pytest.fixture
def asha(db):
    return User.objects.create_user("asha")


def test_looking_around_makes_no_identity(visit, django_assert_num_queries):
    request = visit()
    with django_assert_num_queries(0):
        assert current_identity(request) is None
    assert not request.session.modified


def test_each_browser_is_one_guest(visit):
    request = visit()
    guest = ensure_identity(request)
    assert current_identity(request) == ensure_identity(request) == guest
    assert ensure_identity(visit()) != guest


def test_a_guest_who_signs_up_keeps_their_identity_on_every_device(visit, asha):
    phone, laptop = visit(), visit()
    guest = ensure_identity(phone)
    login(phone, asha)
    login(laptop, asha)
    assert current_identity(phone) == current_identity(laptop) == guest


def test_signing_in_moves_a_guests_things_to_the_account(visit, asha):
    account = Identity.objects.create(user=asha)
    request = visit()
    players = players_named(["Ben"], ensure_identity(request))
    login(request, asha)
    assert list(account.players.all()) == players
    assert list(Identity.objects.all()) == [account] == [current_identity(request)]


def test_what_both_the_guest_and_the_account_have_is_kept_once(visit, asha):
    account = Identity.objects.create(user=asha)
    request = visit()
    guest = ensure_identity(request)
    setup = Setup((("Player A",), ("Player B",)))
    both, guests_only = start_match(setup, None), start_match(setup, None)
    for match, identity in [(both, account), (both, guest), (guests_only, guest)]:
        match.umpires.create(identity=identity, name="Asha")
    login(request, asha)
    assert {umpire.match for umpire in account.umpiring.all()} == {both, guests_only}


def test_signing_out_leaves_nothing_of_the_account_in_the_browser(visit, asha):
    request = visit()
    ensure_identity(request)
    login(request, asha)
    logout(request)
    assert current_identity(request) is None


def test_a_guests_old_cookie_does_not_open_the_account(visit, asha):
    request, copy = visit(), visit()
    ensure_identity(request)
    copy.session.update(dict(request.session.items()))
    login(request, asha)
    assert current_identity(copy) is None
