"""People at the online API."""

from uuid import uuid4

from rest_framework.test import APIClient

from scoring.players.models import Identity
from simulator.online.models import Duel

API = "/api/v1/online/"
#: Touches nothing, and is legal under every rule set.
NUDGE = {"x": 150, "angle": 90, "speed": 100}


class Person:
    def __init__(self, slug=None):
        self.client = APIClient()
        self.slug = slug

    @classmethod
    def known(cls):
        """A guest who has been here before."""
        person = cls()
        session = person.client.session
        session["guest"] = str(Identity.objects.create().pk)
        session.save()
        return person

    @property
    def identity(self):
        return Identity.objects.get(pk=self.client.session["guest"])

    @property
    def duel(self):
        return Duel.objects.get(match__slug=self.slug)

    def invite(self, **terms):
        response = self.client.post(f"{API}invites/", terms)
        assert response.status_code == 201, response.json()
        return response.json()

    def accept(self, invite, **body):
        return self.client.post(f"{API}invites/{invite['id']}/accept/", body)

    def seek(self):
        self.slug = (found := self.client.post(f"{API}quick/", {}).json())["game"]
        return found

    def look(self, **query):
        return self.client.get(f"{API}games/{self.slug}/", query).json()

    def do(self, what, method="post"):
        return getattr(self.client, method)(f"{API}games/{self.slug}/{what}/")

    def send(self, **move):
        envelope = {"id": str(uuid4()), "seq": self.duel.match.seq + 1}
        return self.client.post(f"{API}games/{self.slug}/moves/", envelope | move)

    def strike(self, strike=NUDGE):
        response = self.send(strike=strike)
        assert response.status_code == 200, response.json()
        return response.json()

    def clocks(self):
        return [player["left_ms"] for player in self.look()["players"]]


def pair(**terms):
    """Two guests in a game, by side."""
    host, guest = Person(), Person()
    game = guest.accept(host.invite(**terms)).json()
    host.slug = guest.slug = game["id"]
    return (host, guest) if game["yours"] == [1] else (guest, host)


def underway(time, strikes=2, **terms):
    """Each has made that many strikes, taking no time, and the first is now free to move."""
    people = pair(**terms)
    for person in people * strikes:
        person.strike()
    time.moment = people[0].duel.sides[0].ready_at
    return people
