"""Short ways to umpire a match. Side 0 breaks first unless a test says not."""

from contextlib import contextmanager

import pytest

from scoring.laws import Options, RefusedError
from scoring.laws.match import BoardResult, Match, apply

PLAYERS = ("Asha", "Ben", "Chitra", "Dev")


def board(winner, points):
    """A board worth that much to a winner below 22. Up to nine points, at any score."""
    if points > 9:
        return BoardResult(winner, points - 3, queen=winner)
    return BoardResult(winner, points, queen=1 - winner)


def game(winner):
    """Three boards that win a game 27–0."""
    return [board(winner, 9)] * 3


#: Eight boards that leave a game at 4–4.
LEVEL = [board(0, 1), board(1, 1)] * 4


class Umpire:
    """Records events, and keeps the match and the last call."""

    def __init__(self, *events, seats=2, first_break=0, options=None, **changes):
        self.match = Match(options or Options(**changes), seats, first_break)
        self.records(*events)

    def records(self, *events):
        for event in events:
            self.match, self.call = apply(self.match, event, PLAYERS[: self.match.seats])
        return self

    @property
    def scores(self):
        return [game.score for game in self.match.games]

    @property
    def mover(self):
        return PLAYERS[self.match.mover(self.match.play)]

    def notices(self, topic=None):
        return [notice.text for notice in self.call.notices if topic in (None, notice.topic)]

    def cited(self, topic):
        return [notice.laws for notice in self.call.notices if notice.topic == topic]


@contextmanager
def refused(field, cause):
    with pytest.raises(RefusedError, match=cause) as refusal:
        yield
    assert refusal.value.field == field
