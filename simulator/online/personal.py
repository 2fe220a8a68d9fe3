"""What becomes of a person's online games when they leave the site, or a club."""

from contextlib import suppress

from scoring.laws import RefusedError
from scoring.matches.models import Status
from scoring.players.models import Club, Identity, User
from simulator.online import changing, meeting, moves
from simulator.online.models import Seeker


def end_games(identity: Identity) -> None:
    """As if they had pressed Abort, or Resign once the game counts: leaving saves no rating."""
    Seeker.objects.filter(identity=identity).delete()
    identity.invites.filter(duel=None).delete()
    for duel in meeting.in_play(identity):
        try:
            moves.abort(duel.match, identity)
        except RefusedError:
            with suppress(RefusedError):  # it has just ended otherwise
                moves.resign(duel.match, identity)


def unseat(club: Club, user: User) -> None:
    """An organiser sees every seat's link, so one who goes keeps only their own records' seats."""
    in_play = club.matches.filter(status=Status.PLAYING, duel__seats__identity__user=user)
    for match in in_play.order_by("pk"):
        own = match.participants.filter(player__claimed_by__user=user).values("side")
        with changing.changing(match) as (duel, _now):
            for seat in duel.sides:
                if seat.identity and seat.identity.user == user and not own.filter(side=seat.side):
                    # Once the match has begun the seat stays taken, and its clock runs.
                    seat.identity, seat.taken = None, duel.seated
                    seat.save(update_fields=["identity", "taken"])
