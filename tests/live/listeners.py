import contextlib
import functools

import httpx

from tests.services import loopback

BEAT = "beat"


@functools.cache
def client():
    return loopback.client(limits=httpx.Limits(max_connections=None))


def events(response):
    """Each frame of a stream as (seq, data), and each heartbeat as BEAT."""
    fields = []
    for line in response.iter_lines():
        if line:
            name, _, value = line.partition(":")
            fields.append((name, value.removeprefix(" ")))
            continue
        data = "\n".join(value for name, value in fields if name == "data")
        yield dict(fields).get("event") or (int(dict(fields)["id"]), data)
        fields = []


@contextlib.contextmanager
def watching(site, room, **options):
    with client().stream("GET", f"{site.url}/sample/{room}/stream/", **options) as response:
        assert response.status_code == 200
        yield events(response)


def next_frame(stream):
    """Gives up, with None, at the third heartbeat."""
    return next((event for _, event in zip(range(3), stream, strict=False) if event != BEAT), None)


def enter(site, room, times=1):
    assert client().post(f"{site.url}/sample/{room}/enter?times={times}").status_code == 201


def figures(site):
    return client().get(f"{site.url}/sample/figures").json()
