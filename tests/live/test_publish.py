import pytest
from django.db import transaction

from scoring.live import Frame, publish, stream
from scoring.live.hub import hub


@pytest.fixture
def announced(monkeypatch, transactional_db):
    channels = []
    monkeypatch.setattr(hub, "announce", lambda channel, known: channels.append(channel))
    return channels


def test_listeners_hear_of_a_change_only_once_it_is_committed(announced):
    with transaction.atomic():
        publish("table 1")
        assert announced == []
    assert announced == ["table 1"]


def test_a_change_that_is_rolled_back_is_never_announced(announced):
    with transaction.atomic():
        publish("table 1")
        transaction.set_rollback(True)
    assert announced == []


def test_a_broken_redis_address_is_logged_and_fails_no_write(announced, settings, caplog):
    settings.REDIS_URL = "not an address"
    publish("table 1")
    assert announced == ["table 1"]
    assert "Redis URL" in caplog.text


def test_no_line_ending_in_a_frame_can_start_an_event_of_its_own():
    frame = Frame(3, "a\r\rid: 9\r\nb\n")
    assert frame.encoded == b"id: 3\ndata: a\ndata: \ndata: id: 9\ndata: b\ndata: \n\n"


def test_without_asgi_a_stream_is_its_current_frame(rf):
    frame = Frame(3, "score")
    assert stream(rf.get("/"), "table 1", lambda: frame).content == frame.encoded
    assert stream(rf.get("/?since=3"), "table 1", lambda: frame).content == b""
