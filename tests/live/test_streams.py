import contextlib

import pytest

from tests.live.listeners import BEAT, client, enter, figures, next_frame, watching
from tests.services.process import wait_until
from tests.services.sample import sample_site


@pytest.fixture(scope="module")
def hall():
    with sample_site() as site:
        yield site


def test_a_listener_gets_the_current_frame_and_then_each_change(hall):
    enter(hall, "first")
    with watching(hall, "first") as stream:
        assert next(stream) == (1, "1 in first\nen")
        enter(hall, "first")
        assert next(stream) == (2, "2 in first\nen")


@pytest.mark.parametrize(
    "resume",
    [{"params": {"since": 0}}, {"params": {"since": 7}, "headers": {"Last-Event-ID": "0"}}],
)
def test_a_listener_who_is_up_to_date_hears_only_that_the_link_works(hall, resume):
    with watching(hall, "quiet", **resume) as stream:
        assert next(stream) == BEAT


@pytest.mark.parametrize("since", ["9", "-1", "nonsense", ""])
def test_any_other_sequence_number_gets_the_current_frame(hall, since):
    with watching(hall, "quiet", params={"since": since}) as stream:
        assert next(stream) == (0, "0 in quiet\nen")


def test_a_change_reaches_only_its_own_channel(hall):
    with watching(hall, "left") as left, watching(hall, "right") as right:
        next(left), next(right)
        enter(hall, "left")
        assert next(left)[0] == 1
        assert figures(hall)["renders"]["right"] == 1


def test_a_change_is_rendered_once_for_each_language_however_many_listen(hall):
    with contextlib.ExitStack() as stack:
        languages = ["en", "de"] * 10
        streams = [
            stack.enter_context(watching(hall, "crowd", headers={"Accept-Language": language}))
            for language in languages
        ]
        for stream in streams:
            next(stream)
        before = figures(hall)["renders"]["crowd"]
        enter(hall, "crowd")
        assert [next(s) for s in streams] == [(1, f"1 in crowd\n{each}") for each in languages]
        assert figures(hall)["renders"]["crowd"] == before + 2


def test_a_burst_of_changes_is_not_rendered_one_by_one(hall):
    with watching(hall, "burst") as stream:
        next(stream)
        enter(hall, "burst", times=200)
        assert next(stream)[0] == 200
        assert figures(hall)["renders"]["burst"] < 50


def test_listeners_hold_no_threads_and_leave_nothing_behind(hall):
    with contextlib.ExitStack() as stack:
        streams = [stack.enter_context(watching(hall, "many")) for _ in range(60)]
        assert {next(stream)[0] for stream in streams} == {0}
        assert figures(hall)["streams"] == 60
        assert (
            figures(hall)["threads"] < 30
        )  # The pools are bounded, but grow as the timing has it.
    wait_until(lambda: figures(hall)["streams"] == 0)


def test_the_view_decides_who_may_listen(hall):
    assert client().get(f"{hall.url}/sample/private/stream/").status_code == 403


@pytest.mark.parametrize(("room", "views"), [("public", 6), ("guarded", 8)])
def test_only_a_public_stream_is_joined_without_its_view_and_only_by_those_who_ask_alike(
    hall, room, views
):
    ways = [
        ({}, "en"),
        ({"headers": {"Accept-Language": "de"}}, "de"),
        ({"headers": {"Cookie": "other=1; carrom_language=de"}}, "de"),
        ({"headers": [("Accept-Language", "en"), ("Accept-Language", "de")]}, "en"),
        ({"params": {"lang": "de"}}, "de"),
        ({"params": {"lang": "de", "since": 7}, "headers": {"Cookie": "other=2"}}, "de"),
    ]
    with contextlib.ExitStack() as stack:
        streams = [stack.enter_context(watching(hall, room, **way)) for way, _language in ways]
        assert [next(s) for s in streams] == [(0, f"0 in {room}\n{one}") for _way, one in ways]
        up_to_date = stack.enter_context(watching(hall, room, headers={"Last-Event-ID": "0"}))
        assert next(up_to_date) == BEAT
        enter(hall, room)
        assert next(up_to_date) == (1, f"1 in {room}\nen")
        elsewhere = client().get(f"{hall.url}/sample/{room}/stream/", headers={"Host": "other"})
        assert elsewhere.status_code == 400
    wait_until(lambda: figures(hall)["streams"] == 0)
    with watching(hall, room):
        assert figures(hall)["views"][room] == views


def test_a_frame_that_cannot_be_rendered_ends_the_stream_and_is_logged(hall):
    with watching(hall, "fragile") as stream:
        next(stream)
        enter(hall, "fragile")
        assert list(stream) == []
    assert "This room cannot be shown." in hall.output


def test_an_idle_stream_gets_heartbeats():
    with sample_site(SAMPLE_HEARTBEAT="0.5") as site, watching(site, "idle") as stream:
        assert [next(stream) for _ in range(3)] == [(0, "0 in idle\nen"), BEAT, BEAT]


def test_past_the_cap_a_listener_is_turned_away_and_writes_go_on():
    with sample_site(CARROM_MAX_STREAMS="1") as site, watching(site, "full") as stream:
        next(stream)
        refused = client().get(f"{site.url}/sample/full/stream/")
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "10")
        assert "all in use" in refused.text
        enter(site, "full")
        assert next_frame(stream)[0] == 1


def test_ctrl_c_ends_open_streams_and_the_server_cleanly():
    with sample_site() as site, watching(site, "last") as stream:
        next(stream)
        assert site.stop() == 0
        assert list(stream) == []
        assert site.output.endswith("(Ctrl-C stops it)\n")
