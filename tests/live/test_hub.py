import asyncio
import threading
from contextlib import ExitStack

import pytest
from django.utils.translation import get_language

from scoring.live.hub import Frame, Hub, Subscription, read_once


async def woken_by(change, topics):
    """Of listeners who have their first frames: whom the change wakes, and the frames then."""
    hub, events = Hub(), [asyncio.Event() for _ in topics]
    with ExitStack() as listening:
        pairs = zip(topics, events, strict=True)
        feeds = [listening.enter_context(hub.listen(topic, woken, None)) for topic, woken in pairs]
        for woken in events:
            await woken.wait()
            woken.clear()
        change()
        hub.refresh("hall")
        await events[0].wait()
        return [woken.is_set() for woken in events], [feed.frame for feed in feeds]


def test_a_change_is_read_once_for_all_languages_and_sent_only_where_it_shows():
    score, reads = [1], []

    def read():
        reads.append(score[0])
        return score[0]

    def scoreboard():
        return Frame(now := read_once("score", read), f"{get_language()} {now}", quiet=True)

    def standings():
        return Frame(read_once("score", read), "as before", quiet=True)

    def change():
        score[0] = 2
        reads.clear()

    topics = [Subscription("hall", code, "score", scoreboard) for code in ("hi", "ta")]
    topics.append(Subscription("hall", "hi", "standings", standings))
    woken, frames = asyncio.run(woken_by(change, topics))
    assert [frame.data for frame in frames] == ["hi 2", "ta 2", "as before"]
    assert (woken, reads) == ([True, True, False], [2])


def test_outside_a_drawing_nothing_is_kept():
    assert [read_once("key", lambda n=n: n) for n in (1, 2)] == [1, 2]


async def relayed(after):
    """Two processes with a listener each. The frame at the second, and who drew which number."""
    here, there, score, drawn = Hub(), Hub(), [1], []
    here.relay = lambda name, frames: there.refresh(name, after(frames))

    def topic(process):
        def draw():
            drawn.append((process, score[0]))
            return Frame(score[0], f"drawn {process}")

        return Subscription("match", "hi", "score", draw)

    near, far = asyncio.Event(), asyncio.Event()
    with here.listen(topic("here"), near, None), there.listen(topic("there"), far, None) as feed:
        await near.wait()
        await far.wait()
        far.clear()
        drawn.clear()
        score[0] = 2
        assert here.announce("match")
        await far.wait()
        return feed.frame, drawn


def test_a_tap_is_drawn_in_one_process_for_all():
    assert asyncio.run(relayed(list)) == (Frame(2, "drawn here"), [("here", 2)])


@pytest.mark.parametrize("sent", [[], [("hi", "score", 1, "old")], [("ta", "score", 2, "Tamil")]])
def test_a_frame_that_is_missing_overtaken_or_in_another_language_is_drawn_afresh(sent):
    frame, _drawn = asyncio.run(relayed(lambda frames: sent))
    assert frame == Frame(2, "drawn there")


def test_a_change_is_relayed_though_its_last_listener_leaves_before_it_is_drawn():
    async def leave():
        hub, told = Hub(), []
        hub.relay = lambda *news: told.append(news)
        with hub.listen(Subscription("match", "en", "", lambda: Frame(1, "")), asyncio.Event(), ""):
            hub.announce("match")
            await asyncio.sleep(0)
        return told

    assert asyncio.run(leave()) == [("match", [])]


async def after_a_tap(*announcements):
    """The frame once it has settled. The database says 3, and the listener had 1."""
    hub, woken, stored = Hub(), asyncio.Event(), [(1, "read")]
    topic = Subscription("match", "en", "", lambda: Frame(*read_once("score", lambda: stored[0])))
    with hub.listen(topic, woken, None) as feed:
        await woken.wait()
        woken.clear()
        stored[0] = 3, "read"
        for seq in announcements:
            hub.announce("match", seq and {"score": (seq, "known")})
        await woken.wait()
        return feed.frame


@pytest.mark.parametrize(
    ("announcements", "source"),
    [([3], "known"), ([1], "read"), ([3, 2], "read"), ([3, None], "read"), ([None, 3], "read")],
)
def test_what_the_writer_knew_is_drawn_unless_another_change_crossed_it(announcements, source):
    assert asyncio.run(after_a_tap(*announcements)) == Frame(3, source)


def test_a_hall_is_never_drawn_on_the_threads_that_answer_taps():
    def where():
        return Frame(1, threading.current_thread().name)

    async def first_frame(heavy):
        woken = asyncio.Event()
        with Hub().listen(Subscription("hall", "en", "", where, heavy), woken, None) as feed:
            await woken.wait()
            return feed.frame.data

    assert asyncio.run(first_frame(heavy=False)).startswith("quick")
    assert asyncio.run(first_frame(heavy=True)).startswith("live-heavy")
