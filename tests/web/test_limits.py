import socket
import time

import pytest
import redis
from django.test import Client, RequestFactory

from scoring.matches import access
from scoring.players.models import User
from scoring.web import limits

pytestmark = pytest.mark.urls("tests.services.sample.urls")


def test_each_name_and_key_has_its_own_allowance():
    for name, key in [("a", "1"), ("a", "2"), ("b", "1")]:
        limits.check("1/hour", name, key)
    with pytest.raises(limits.TooManyError):
        limits.check("1/hour", "a", "1")


def test_a_page_past_its_limit_says_when_to_come_back(client):
    responses = [client.get("/sample/limited") for _ in range(3)]
    assert [response.status_code for response in responses] == [200, 200, 429]
    assert 0 < int(responses[2]["Retry-After"]) <= 3600
    assert "Try again in 60 minutes." in responses[2].text


def test_the_api_past_its_limit_says_when_to_come_back(client):
    responses = [client.post("/sample/echo", {}, "application/json") for _ in range(3)]
    assert [response.status_code for response in responses] == [200, 200, 429]
    assert 0 < int(responses[2]["Retry-After"]) <= 3600
    assert responses[2].json() == {"detail": "Too many requests. Try again in 60 minutes."}


def test_limits_can_be_switched_off(client, settings):
    settings.RATE_LIMITS = False
    assert {client.get("/sample/limited").status_code for _ in range(3)} == {200}


@pytest.mark.parametrize(
    ("remote", "key"),
    [
        ("192.168.1.5", "192.168.1.5"),
        ("::ffff:192.168.1.5", "192.168.1.5"),
        ("2001:db8:0:1:2:3:4:5", "2001:db8:0:1::/64"),
    ],
)
def test_a_caller_is_known_by_address_and_not_by_what_it_claims(rf, remote, key):
    request = rf.get("/", REMOTE_ADDR=remote, headers={"X-Forwarded-For": "10.0.0.1"})
    assert limits.address(request) == key


def browser(user=None):
    """One that has opened a page."""
    client = Client()
    if user:
        client.force_login(user)
    assert limits.COOKIE in client.get("/laws/").cookies
    return client


def uses(client, times=3):
    return sum(client.get("/sample/limited").status_code == 200 for _ in range(times))


def test_a_browser_that_keeps_on_spends_only_its_own_allowance():
    assert uses(browser(), 50) == 2
    assert uses(browser()) == 2


def test_callers_with_no_cookie_or_a_forged_one_share_an_allowance_that_is_no_browsers():
    forger = Client()
    forger.cookies[limits.COOKIE] = browser().cookies[limits.COOKIE].value[1:]
    assert [uses(Client(), 1), uses(forger), uses(Client()), uses(browser())] == [1, 1, 0, 2]


def test_dropping_cookies_is_bounded_and_costs_nothing_to_those_who_came_before():
    earlier = browser()
    assert sum(uses(browser()) for _ in range(10)) == 4
    assert uses(earlier) == 2


def test_hoarding_cookies_is_bounded_and_a_browser_that_has_logged_in_keeps_its_own(db):
    hoard = [browser() for _ in range(10)]
    assert sum(map(uses, hoard)) == 8
    organiser = browser(User.objects.create_user("Asha"))
    assert organiser.post("/account/log-out/").status_code == 302
    assert uses(organiser) == 2


def test_the_browsers_of_one_account_are_bounded_together(db):
    user = User.objects.create_user("Asha")
    assert sum(uses(browser(user)) for _ in range(6)) == 4


def test_matches_that_are_refused_cost_nobody_anything(db, client):
    def start(sides):
        return client.post("/api/v1/matches/", {"sides": sides}, "application/json").status_code

    for _ in range(599):
        access.limit_new_match(RequestFactory().post("/"))
    assert [start([]), start([]), start([["A"], ["B"]])] == [400, 400, 201]
    assert start([["A"], ["B"]]) == 429


def test_an_account_brings_no_allowance_where_none_is_trusted(db):
    def sign_up(name):
        request = browser(User.objects.create_user(name)).get("/laws/").wsgi_request
        limits.per_visitor("1/hour", "sign-ups", request, trusted=())

    sign_up("Asha")
    sign_up("Ben")
    with pytest.raises(limits.TooManyError):
        sign_up("Chitra")


def test_a_use_that_is_given_back_can_be_made_again():
    limits.refund([limits.check("1/hour", "a", "1")])
    limits.check("1/hour", "a", "1")
    with pytest.raises(limits.TooManyError):
        limits.check("1/hour", "a", "1")


def test_a_clock_that_is_set_back_does_not_stretch_a_period(monkeypatch):
    limits.check("1/minute", "a", "1")
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() - 3600)
    limits.check("1/minute", "a", "1")
    with pytest.raises(limits.TooManyError) as refusal:
        limits.check("1/minute", "a", "1")
    assert refusal.value.retry_after <= 60


@pytest.fixture
def counting_in(settings, monkeypatch):
    monkeypatch.setattr(limits, "_redis_away_until", 0)
    monkeypatch.setattr(limits, "SECONDS_FOR_REDIS", 2)
    return lambda url: setattr(settings, "REDIS_URL", url)


def test_processes_share_their_counts_through_redis_and_count_alone_without_it(
    counting_in, redis_server
):
    counting_in(redis_server.url)
    limits.refund([limits.check("2/hour", "sample", "127.0.0.1")])
    assert uses(Client()) == 2
    limits.counts.reset()  # as in another process
    assert uses(Client()) == 0
    with redis.Redis.from_url(redis_server.url) as store:
        assert [0 < store.ttl(key) <= 3600 for key in store.scan_iter()] == [True]
    redis_server.kill()
    assert uses(Client()) == 2


def test_a_redis_that_never_answers_is_not_asked_for_every_request(counting_in, caplog):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        counting_in(f"redis://127.0.0.1:{silent.getsockname()[1]}/0")
        assert uses(Client(), 5) == 2
    assert caplog.text.count("counts its own rate limits") == 1
