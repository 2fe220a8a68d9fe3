"""A visitor who asks the coach, and positions with an obvious answer."""

from rest_framework.test import APIClient

from simulator.coach import reviews
from simulator.coach.models import Review
from tests.games.seat import SITTER, Seat

A_SITTER = [{"kind": "white", "x": SITTER[0], "y": SITTER[1]}]


class Pupil:
    """Looks at a match with its player's cookies, or as a stranger."""

    def __init__(self, player, stranger=False):
        self.client = APIClient() if stranger else player.client
        self.slug = player.slug
        self.url = f"/api/v1/replays/{player.slug}/"

    def get(self, path=""):
        return self.client.get(f"{self.url}{path}")

    def post(self, path):
        return self.client.post(f"{self.url}{path}")

    def page(self, path=""):
        return self.client.get(f"/replay/{self.slug}/{path}")

    def ask(self, side=0):
        return self.post(f"reviews/{side}/")

    def review(self, side=0):
        """Ask, do the worker's job, and read the report."""
        assert self.ask(side).status_code == 200
        for review in Review.objects.all():
            reached = review.reached
            while reached is not None:
                reached = reviews.advance(review.pk, reached)
        return self.get(f"reviews/{side}/").json()

    def retry(self, seq):
        return Drilling(self.client, self.post(f"strikes/{seq}/drills/"))


class Drilling(Seat):
    def __init__(self, client, response):
        assert response.status_code == 201, response.json()
        self.client, self.slug, self.page = client, response.json()["id"], response.json()["url"]
        self.url, self.drill = f"/api/v1/games/{self.slug}/", f"/api/v1/drills/{self.slug}/"

    @classmethod
    def at(cls, coins, client=None, **setting):
        client = client or APIClient()
        return cls(client, client.post("/api/v1/drills/", {"coins": coins, **setting}))

    def hint(self):
        return self.client.post(f"{self.drill}hints/").json()

    def came_off(self):
        return self.client.get(self.drill).json()["came_off"]

    def again(self):
        return Drilling(self.client, self.client.post(f"{self.drill}again/"))


def begun_from(seat, **position):
    """A game whose log starts at an arranged position, as if that had been its opening."""
    game = seat.arranged(**position).game
    game.start = game.snapshot
    game.save()
    return seat


def best_shot(coins, client=None, **setting):
    return (client or APIClient()).post("/api/v1/best-shots/", {"coins": coins, **setting})
