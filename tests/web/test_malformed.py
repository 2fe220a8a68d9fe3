"""Through a real server, since Django's test client cannot send a header that Django chokes on."""

import pytest

from tests.services import loopback
from tests.services.sample import sample_site

TOKEN = "t" * 32
FORM, PARTS = "application/x-www-form-urlencoded", "multipart/form-data; boundary=B"
#: A page, the API, an upload to the API, and an address where nothing is.
PATHS = ["/account/log-in/", "/api/v1/games/", "/api/v1/imports/matches/", "/nothing/"]
PARAMETERS = [
    "a*=bogus''x%ff",
    "a*=undefined''x",
    "a*=x; a*0=y",
    f"a*{'9' * 5000}=x",
    "charset*=utf-8''%00",
]


@pytest.fixture(scope="module")
def http():
    session = {"cookies": {"csrftoken": TOKEN}, "headers": {"X-CSRFToken": TOKEN}, "timeout": 60}
    with sample_site() as site, loopback.client(base_url=site.url, **session) as client:
        yield client
        assert "Internal Server Error" not in site.output


def part(disposition, value="1"):
    return f"--B\r\nContent-Disposition: form-data; {disposition}\r\n\r\n{value}\r\n--B--\r\n"


def post(http, path, kind, body="a=1"):
    return http.post(path, content=body, headers={"Content-Type": kind})


def refused(response, cause):
    api = response.request.url.path.startswith("/api/")
    said = response.json()["detail"] if api else response.text
    return response.status_code == 400 and cause in said


@pytest.mark.parametrize("parameter", PARAMETERS, ids=lambda text: text[:20])
def test_a_header_that_cannot_be_read_is_named(http, parameter):
    for path in PATHS:
        assert refused(post(http, path, f"application/json; {parameter}"), "Content-Type header")
        accepted = http.get(path, headers={"Accept": f"text/html; {parameter}"})
        assert refused(accepted, "Accept header") or parameter.startswith("charset")


@pytest.mark.parametrize("charset", ["utf-16", "utf-7", "unicode_escape", "hex", "idna"])
def test_a_form_in_another_charset_is_told_which_to_use(http, charset):
    for path in PATHS:
        assert refused(post(http, path, f"{FORM}; charset={charset}"), "in UTF-8")
        assert refused(post(http, path, f"{PARTS}; charset={charset}", part("name=a")), "in UTF-8")


@pytest.mark.parametrize(("charset", "query"), [("hex", "q=a"), ("utf-8", "&" * 11_000)], ids=len)
def test_a_charset_in_which_the_query_cannot_be_read_is_refused(http, charset, query):
    label = {"Content-Type": f"text/plain; charset={charset}"}
    assert refused(http.get(f"/matches/?{query}", headers=label), "Content-Type header")


def test_a_label_that_does_no_harm_is_let_through(http):
    for charset in "ISO-8859-1", "utf-16":
        label = {"Content-Type": f"application/json; charset={charset}"}
        assert http.get("/matches/?q=%C3%A9", headers=label).status_code == 200
    sent = post(http, "/sample/echo", "application/json; charset=ISO-8859-1", '{"a": "é"}')
    assert sent.json() == {"a": "é"}
    assert post(http, "/sample/hall/enter", f"{FORM}; charset=utf8").status_code == 201


def test_a_part_whose_own_header_cannot_be_read_is_refused(http):
    for path in "/account/log-in/", "/api/v1/imports/matches/", "/nothing/":
        assert refused(post(http, path, PARTS, part("name*=a; name*0=b")), "A part of the form")


def test_a_field_nested_thousands_deep_is_refused(http):
    assert refused(http.post("/online/code/", data={"a." * 3000 + "b": "1"}), "more than 8 deep")
    assert refused(http.get("/ruling/", params={"a." * 3000 + "b": "1"}), "more than 8 deep")
