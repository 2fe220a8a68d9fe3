"""A visitor who starts series through the API, and a queue that the test works by hand."""

from collections import deque

from rest_framework.test import APIClient

from simulator.arena import tasks
from simulator.arena.models import Series
from tests.arena.visitor import API, PAIR
from tests.games.seat import arrange


class Queue(deque):
    def work(self, most=500):
        """Run tasks in turn until none is left, or that many have run."""
        for _ in range(most):
            if self:
                tasks.advance(*self.popleft())


class Ring:
    def __init__(self, client=None, **terms):
        self.client = client or APIClient()
        response = self.client.post(f"{API}series/", PAIR | terms)
        assert response.status_code == 201, response.json()
        self.slug = response.json()["id"]
        self.url = f"{API}series/{self.slug}/"

    @property
    def series(self):
        return Series.objects.get(slug=self.slug)

    @property
    def results(self):
        return APIClient().get(self.url).json()

    @property
    def game(self):
        """The latest."""
        return self.series.bouts.last().game

    def watch(self, **query):
        return APIClient().get(f"{API}matches/{self.game.match.slug}/", query).json()

    def near_the_end(self, black=3):
        """Leave White, who is to play, one man on a pocket's lip."""
        arrange(self.game.match.slug, white=1, black=black, queen="white")
