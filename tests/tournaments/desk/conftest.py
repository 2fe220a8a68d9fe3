import pytest
from django.test import Client


class Organiser:
    def __init__(self, event):
        self.client, self.root = Client(), f"/tournaments/{event.tournament.slug}/desk/"
        self.client.force_login(event.user)

    def get(self, page="", **query):
        return self.client.get(self.root + page, query)

    def post(self, page, data=None):
        return self.client.post(self.root + page, data)


@pytest.fixture
def organiser(db):
    return Organiser
