import pytest

from scoring.web.addresses import is_loopback, public_url


@pytest.mark.parametrize(
    ("public", "host", "expected"),
    [
        ("", "localhost:8000", "http://localhost:8000/m/"),
        ("http://192.168.1.5:8000", "localhost:8000", "http://192.168.1.5:8000/m/"),
        ("http://192.168.1.5:8000", "10.0.0.5:8000", "http://10.0.0.5:8000/m/"),
    ],
)
def test_a_link_uses_an_address_that_others_can_open(rf, settings, public, host, expected):
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = public, ["*"]
    assert public_url(rf.get("/", headers={"Host": host}), "/m/") == expected


def test_loopback_addresses_are_told_from_others():
    loopback = ["localhost:8000", "127.0.0.1", "[::1]:8000", "hall.localhost"]
    others = ["192.168.1.5", "localhost.example.org"]
    assert [host for host in loopback + others if is_loopback(f"http://{host}/")] == loopback
