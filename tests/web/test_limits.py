import pytest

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


def test_spent_keys_are_swept_away_but_not_after_every_count(monkeypatch):
    counts = limits.Counts()

    def count(key):
        counts.timer.join()
        counts.incr(key, expiry=0)
        counts.timer.join()
        return set(counts.storage)

    assert count("first") == set()
    assert count("second") == {"second"}
    monkeypatch.setattr(counts, "next_sweep", 0)
    assert count("third") == set()
