"""Two server processes on one database, written to at the same instant."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from uuid import uuid4

import pytest

from tests.conftest import skip_if_missing
from tests.services import loopback
from tests.services.races import copy_of
from tests.services.redis import Redis
from tests.services.site import Site

WRITERS = 8
ROUNDS = 10


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def servers(request):
    with skip_if_missing(), Redis() as redis:
        env = {"REDIS_URL": redis.url}
        if request.param == "postgresql":
            env["DATABASE_URL"] = copy_of(*map(request.getfixturevalue, ("postgres", "migrated")))
        with Site(env=env) as one, Site(env=env, CARROM_DATA_DIR=str(one.data_dir)) as other:
            yield one, other


class Race:
    def __init__(self, servers, client):
        self.servers, self.client = servers, client
        new = client.post(
            f"{servers[0].url}/api/v1/matches/", json={"sides": [["A"], ["B"]]}
        ).json()
        self.path = f"/api/v1/matches/{new['id']}/"
        self.headers = {"Authorization": f"Bearer {new['key']}"}

    def run(self, events):
        """Post the events at once, to each server in turn, and count the statuses."""
        line = Barrier(len(events))

        def post(index):
            url = f"{self.servers[index % 2].url}{self.path}events/"
            line.wait()
            return self.client.post(url, json=events[index], headers=self.headers).status_code

        with ThreadPoolExecutor(len(events)) as pool:
            return Counter(pool.map(post, range(len(events))))

    def get(self, tail=""):
        return self.client.get(f"{self.servers[1].url}{self.path}{tail}").json()


@pytest.fixture
def race(servers):
    with loopback.client() as client:
        yield Race(servers, client)


def board(seq, winner):
    return {"id": str(uuid4()), "seq": seq, "type": "board", "winner": winner, "men": 1}


def test_of_rival_entries_one_is_recorded_and_the_rest_see_a_conflict(race):
    for seq in range(1, ROUNDS + 1):
        statuses = race.run([board(seq, index % 2) for index in range(WRITERS)])
        assert statuses == {201: 1, 409: WRITERS - 1}
    winners = Counter(event["data"]["winner"] for event in race.get("events/")["results"])
    assert [sum(side) for side in zip(*race.get()["games"], strict=True)] == [
        winners[0],
        winners[1],
    ]
    assert winners.total() == ROUNDS


def test_an_entry_sent_many_times_at_once_counts_once(race):
    for seq in range(1, ROUNDS + 1):
        assert race.run([board(seq, 0)] * WRITERS) == {201: 1, 200: WRITERS - 1}
    assert race.get()["games"] == [[8, 0], [2, 0]]
