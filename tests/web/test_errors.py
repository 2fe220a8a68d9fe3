import pytest
from django.utils import translation

from scoring.laws import words

pytestmark = pytest.mark.urls("tests.services.sample.urls")


def test_a_refusal_by_the_laws_names_its_field(client):
    response = client.post("/sample/echo", {"refuse": 1}, "application/json")
    assert (response.status_code, response.json()) == (400, {"men": ["A side has nine men."]})


@pytest.mark.parametrize(
    "body",
    [b"{", b'{"a": NaN}', b'{"a": 1e999}', b'{"\\ud800": 1}', b'{"a": "\xff"}', b"[" * 100_000],
    ids=["cut short", "NaN", "infinite", "half a pair", "not UTF-8", "too deep"],
)
def test_bad_json_is_refused_with_its_cause(client, body):
    response = client.generic("POST", "/sample/echo", body, "application/json")
    assert response.status_code == 400
    assert "JSON" in response.json()["detail"]


def test_the_api_takes_only_json(client):
    assert client.post("/api/v1/rulings/", {"a": 1}).status_code == 415


def test_a_wrong_address_is_json_under_the_api_and_a_page_elsewhere(client):
    api, page = client.get("/api/v1/nothing/"), client.get("/nothing/")
    assert (api.status_code, page.status_code) == (404, 404)
    assert "/api/v1/schema/" in api.json()["detail"]
    assert page["Content-Type"].startswith("text/html")


def test_the_laws_speak_the_language_of_the_request():
    with translation.override("de"):
        assert words.gettext("Monday") == "Montag"
