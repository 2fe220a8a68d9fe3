"""Rated people, online and at a club."""

from datetime import timedelta

from django.utils import timezone

from scoring.glicko import Career, Strength
from scoring.laws import PRESETS
from scoring.laws import match as laws
from scoring.matches.models import Kind, Match
from scoring.players.accounts.personas import persona
from scoring.players.models import Identity
from scoring.ratings import online, real_boards, tasks
from scoring.ratings.models import Change, Pool, Standing
from scoring.tournaments import setup
from scoring.tournaments.entries import roster
from tests.players.cast import account
from tests.tournaments.cast import BY, Event, plan


def guest(name=""):
    return persona(Identity.objects.create(), name)


def member(name="asha"):
    return persona(Identity.objects.create(user=account(name)))


def rate(player, value, deviation=60, days_away=0):
    at = timezone.now() - timedelta(days_away)
    career = Career(Strength(value, deviation), 30, at.date())
    Standing.of(player.pk, Pool.ONLINE, career, at).save()
    return player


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


def club_night(earlier, day, stage=None):
    """Another event of that one's club, for the same players."""
    event = Event(0, stage or plan("round_robin"), club=(earlier.club, earlier.user), tables=4)
    sides = [entry.players for entry in earlier.programme.entries.values()]
    roster.enter(event.tournament, BY, sides, checked_in=True)
    redate(event, day)
    return event


def redate(event, day):
    setup.change_details(event.tournament, BY, setup.Details("Club night", day))


def figures(club):
    """Its ratings by name, once a worker has done what is owed."""
    real_boards.recompute(club.pk)
    return {row.player.name: str(row.rating) for row in Standing.objects.filter(player__club=club)}


def assert_as_if_from_scratch(club):
    changes = Change.objects.filter(player__club=club)
    standings = Standing.objects.filter(player__club=club)

    def stored():
        figures(club)
        rows = changes.order_by("fixture", "side").values_list()
        return [row[1:] for row in rows], list(standings.order_by("pk").values())

    piecemeal = stored()
    changes.delete()
    standings.delete()
    tasks.owe(club.pk)
    assert piecemeal[0]
    assert piecemeal == stored()
