"""Rated people, online and at a club."""

from scoring.laws import PRESETS
from scoring.laws import match as laws
from scoring.matches.models import Kind, Match
from scoring.players.models import Identity
from scoring.players.personas import persona
from scoring.ratings import online
from tests.players.cast import account


def guest(name=""):
    return persona(Identity.objects.create(), name)


def member(name="asha"):
    return persona(Identity.objects.create(user=account(name)))


def ended(one, other, winner=0):
    """An online match that is over, and has yet to be counted."""
    match = Match(kind=Kind.ONLINE, time_zone="UTC")
    match.take(laws.Match(PRESETS["one_game"]))
    match.winner = winner
    match.save()
    for side, player in enumerate((one, other)):
        match.participants.create(side=side, seat=side, player=player, name=player.name)
    return match


def play(one, other, winner=0):
    match = ended(one, other, winner)
    online.count(match)
    return match
