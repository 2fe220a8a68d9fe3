"""Requests that cross with the answer that gives their browser a new cookie."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import Client

from scoring.players.accounts.identity import NEWCOMER
from scoring.players.models import Identity, User
from tests.online.cast import API, Person

pytestmark = pytest.mark.django_db

PAGE = {"Accept": "text/html"}


def as_it_is_now(browser):
    """Its cookies, for a request whose answer is lost, or that has already left."""
    copy = Client()
    copy.cookies = deepcopy(browser.cookies)
    return copy


def log_in(browser):
    form = {"username": "asha", "password": "a queen to cover"}
    User.objects.create_user(**form)
    assert browser.post("/account/log-in/", form, headers=PAGE).status_code == 302


@pytest.fixture
def invited(client):
    """The address of an invitation, which a newcomer has opened."""
    url = Person().invite()["url"]
    client.get(url, headers=PAGE)
    return url


def sides(browser, game):
    return browser.get(game.replace("/online/", f"{API}games/")).json()["yours"]


def test_a_newcomer_who_accepts_twice_has_the_seat_whichever_answer_arrives(client, invited):
    taps = [as_it_is_now(client), as_it_is_now(client)]
    first, second = (tap.post(invited, {"name": "Ben"}, headers=PAGE).url for tap in taps)
    assert first == second
    assert sides(taps[0], first) == sides(taps[1], first) != []
    assert Identity.objects.count() == 2


def test_a_newcomer_who_hears_no_answer_has_the_seat_after_a_reload(client, invited):
    game = as_it_is_now(client).post(invited, headers=PAGE).url
    assert client.get(invited, headers=PAGE).url == game
    assert sides(client, game)
    assert not client.cookies[NEWCOMER].value


def test_another_newcomer_is_another_guest(client, invited):
    other = Client()
    other.get(invited, headers=PAGE)
    client.post(invited, headers=PAGE)
    assert other.post(invited, headers=PAGE).status_code == 409


def test_a_newcomers_cookie_does_not_open_the_account_that_they_become(client, invited):
    before = as_it_is_now(client)
    game = client.post(invited, headers=PAGE).url
    log_in(client)
    before.get(game, headers=PAGE)
    assert before.post(invited, headers=PAGE).status_code == 409
    assert sides(before, game) == []


def test_a_request_that_crosses_with_a_login_is_told_to_come_again_and_changes_nothing(client):
    client.post(f"{API}quick/", {}, content_type="application/json")
    late = as_it_is_now(client)
    log_in(client)
    answer = late.post(f"{API}quick/", {}, content_type="application/json")
    assert (answer.status_code, answer["Retry-After"], list(answer.cookies)) == (403, "1", [])
    assert Identity.objects.count() == 1

    Session.objects.update(expire_date=F("expire_date") - timedelta(minutes=1))
    assert late.get(f"{API}games/").json() == []
