"""A visitor at the daily board, through the API, and a board that one strike clears."""

import msgspec
from django.conf import settings
from rest_framework.test import APIClient

from scoring.laws import Piece
from simulator import physics
from simulator.daily.challenges import PlayedStrike
from simulator.daily.models import Challenge
from simulator.games import solo
from simulator.games.moves import BoardState
from tests.games.seat import NUDGE, POT_THE_SITTER, SITTER, Seat

DAY_ONE, DAY_TWO, DAY_THREE = "2026-03-01", "2026-03-02", "2026-03-03"
ONE_COIN = (physics.Coin(Piece.QUEEN, *SITTER),)
API = "/api/v1/daily/"


def lay(day, coins=ONE_COIN):
    """The computer took three strikes."""
    table, proof = BoardState(coins), []
    for strike in (physics.Strike(**way) for way in (NUDGE, NUDGE, POT_THE_SITTER)):
        table = solo.make(strike, solo.DAILY, table).table
        proof.append(PlayedStrike(strike, table, physics.VERSION))
    position, proof = msgspec.to_builtins((coins, proof))
    Challenge.objects.create(date=day, position=position, par=3, proof=proof)
    return Challenge.objects.get(date=day)


class Visitor(Seat):
    def __init__(self, client=None, user=None, **asked):
        self.client = client or APIClient()
        if user:
            self.client.force_login(user)
        self.update = self.client.post(f"{API}attempts/", asked).json()
        self.slug = self.update["id"]
        self.url = f"{API}attempts/{self.slug}/"

    def clear_in(self, strikes):
        for _miss in range(strikes - 1):
            self.strike(NUDGE)
        assert self.strike(POT_THE_SITTER)["scene"]["coins"] == []
        return self

    def day(self, day=None):
        return self.client.get(f"{API}{day}/" if day else API).json()

    def another_tab(self):
        client = APIClient()
        name = settings.SESSION_COOKIE_NAME
        client.cookies[name] = self.client.cookies[name].value
        return client


def leaders(day=DAY_ONE, **query):
    rows = APIClient().get(f"{API}{day}/leaderboard/", query).json()["results"]
    return [(row["rank"], row["name"], row["strikes"]) for row in rows]
