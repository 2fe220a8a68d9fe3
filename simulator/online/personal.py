"""What online play keeps about a person, and what becomes of their games when they leave."""

from contextlib import suppress
from typing import Any

from django.dispatch import receiver

from scoring.laws import RefusedError
from scoring.matches.models import Status
from scoring.players import clubs
from scoring.players.models import Club, Identity, Role, User
from scoring.transfer import hooks
from scoring.transfer.hooks import Holding
from simulator.online import changing, meeting, moves
from simulator.online.models import Invite, Seat, Seeker

SEAT = {"match": "duel__match__slug", "side": "side", "rated": "duel__rated"}
hooks.holdings += [
    Holding(Seat, "identity", "online_games", SEAT),
    Holding(Invite, "host", "invitations", {"at": "created_at", "match": "duel__match__slug"}),
    Holding(Seeker, "identity", "waiting_for_quick_match", {"since": "since"}),
]


@receiver(hooks.leaving)
def end_games(identity: Identity, **signal: Any) -> None:
    """As if they had pressed Abort, or Resign once the game counts: leaving saves no rating."""
    Seeker.objects.filter(identity=identity).delete()
    identity.invites.filter(duel=None).delete()
    for duel in meeting.in_play(identity):
        try:
            moves.abort(duel.match, identity)
        except RefusedError:
            with suppress(RefusedError):  # it has just ended otherwise
                moves.resign(duel.match, identity)


def unseat(club: Club, user: User, was: str, now: Role | None) -> None:
    """An organiser sees every seat's link, so one who goes keeps only their own records' seats."""
    if not clubs.stops_organising(was, now):
        return
    in_play = club.matches.filter(status=Status.PLAYING, duel__seats__identity__user=user)
    for match in in_play.order_by("pk"):
        own = match.participants.filter(player__claimed_by__user=user).values("side")
        with changing.changing(match) as (duel, _now):
            for seat in duel.sides:
                if seat.identity and seat.identity.user == user and not own.filter(side=seat.side):
                    # Once the match has begun the seat stays taken, and its clock runs.
                    seat.identity, seat.taken = None, duel.seated
                    seat.save(update_fields=["identity", "taken"])
