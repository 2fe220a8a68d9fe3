"""What follows from each signal. It has one receiver, which calls the apps in a plain order."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.http import HttpRequest

from scoring import signals
from scoring.history import index
from scoring.history import tasks as history
from scoring.laws import match as laws
from scoring.matches import log, setup
from scoring.matches.models import Event, Match
from scoring.players.models import Club, Player, Role, User
from scoring.ratings import tasks as ratings
from scoring.sol import people as sol
from scoring.tournaments import changing
from scoring.tournaments.models import Tournament
from scoring.tournaments.programme import Programme
from scoring.transfer import guests
from simulator.daily import attempts
from simulator.online import personal as online


@receiver([signals.match_changed, setup.started, log.appended])
def follow_match(
    match: Match, event: Event | None = None, before: laws.Match | None = None, **signal: Any
) -> None:
    if event and before:
        history.follow_event(match, event, before)
    else:
        history.follow_match(match)


@receiver(changing.changed)
def follow_tournament(programme: Programme, **signal: Any) -> None:
    index.locked_tournament(programme)


@receiver(changing.results_changed)
def follow_results(club_id: int, since: date, **signal: Any) -> None:
    ratings.owe(club_id, since)


@receiver(post_delete, sender=Tournament)
def forget_tournament(instance: Tournament, **signal: Any) -> None:
    ratings.owe(instance.club_id, instance.date)


@receiver(signals.players_changed)
def follow_players(
    players: Sequence[Player], details: set[str], absorbed: Player | None = None, **signal: Any
) -> None:
    first = players[0]
    if absorbed:
        index.move(absorbed, first)
        sol.follow_merge(first, absorbed)
    if absorbed or details & {"name", "plays_for", "country"}:
        history.follow_names(players)
    if first.club_id and (absorbed or "rating" in details):
        ratings.owe(first.club_id)


@receiver(signals.role_changed)
def end_grants(club: Club, user: User, was: str, now: Role | None, **signal: Any) -> None:
    online.unseat(club, user, was, now)


@receiver(user_logged_in)
def adopt_guest(request: HttpRequest, user: User, **signal: Any) -> None:
    guests.take_over(request, user)
    attempts.keep_one(user)
