"""What the coach keeps out of: games in which help would be cheating."""

from datetime import timedelta
from math import hypot

import msgspec
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.matches import access
from scoring.matches.models import Kind, Match, Status
from scoring.players.models import Identity
from simulator import physics
from simulator.daily.models import DAY, Challenge, today
from simulator.games.models import Game
from simulator.games.table import Table
from simulator.online.models import Seat

#: Positions are the same if no coin is further than this from its place, in millimetres.
NEAR = 5.0
#: Other people's matches are compared with a position only if somebody moved this recently.
LIVELY = timedelta(minutes=30)


def watchable(request: HttpRequest, slug: str) -> Game:
    """A simulated match that this visitor may replay."""
    match = access.visible(request, slug)
    game = Game.objects.filter(match=match).first()
    if game is None:
        raise Http404(_("Only a match on the simulated board has a replay."))
    game.match = match
    if _on_an_open_board(match) and not access.owns(request, match):
        raise PermissionDenied(_("Others can watch a daily attempt once its day is over."))
    return game


def coachable(request: HttpRequest, slug: str) -> Game:
    """As `watchable`, if the coach may also speak about it."""
    game = watchable(request, slug)
    if reason := objection(game.match):
        raise PermissionDenied(reason)
    return game


def objection(match: Match) -> str:
    """Why nobody gets help with this match yet, or "" if anybody may."""
    if match.kind == Kind.DAILY and not match.state.over:
        return _("There is no coaching for a daily attempt that is still in play.")
    if _on_an_open_board(match):
        return _("Others are still playing this board. Coaching opens when its day is over.")
    if _contests().filter(match=match).exists():
        return _("There is no coaching for a rated or tournament match until it is over.")
    return ""


def check_position(coins: physics.Coins, visitor: Identity | None) -> None:
    """Refuse a copy of an open daily board, or of how a guarded game stands now."""
    if _alike(coins, physics.rosette()):  # where every match begins
        return
    recent = Challenge.objects.filter(date__range=(today() - DAY, today()))
    if any(_alike(coins, board.coins) for board in recent if not board.closed):
        raise PermissionDenied(_("That is the daily board. Come back when its day is over."))
    watched = Q(match__updated_at__gt=timezone.now() - LIVELY)
    attempts = Game.objects.none()
    if visitor:
        watched |= Q(pk__in=Seat.objects.filter(identity=visitor).values("duel"))
        attempts = Game.objects.filter(attempt__owner=visitor, attempt__finished_at=None)
    for games in (_contests().filter(watched), attempts):
        for snapshot in games.values_list("snapshot", flat=True):
            if _alike(coins, msgspec.convert(snapshot, Table).coins):
                message = _("That position is from a game in play. Come back when it is over.")
                raise PermissionDenied(message)


def _contests() -> QuerySet[Game]:
    """Online matches in play that count for a rating or a tournament."""
    in_play = Game.objects.filter(match__kind=Kind.ONLINE, match__status=Status.PLAYING)
    return in_play.filter(Q(match__duel__rated=True) | Q(match__club__isnull=False))


def _on_an_open_board(match: Match) -> bool:
    if match.kind != Kind.DAILY:
        return False
    return any(not board.closed for board in Challenge.objects.filter(attempts__game=match.pk))


def _alike(coins: physics.Coins, others: physics.Coins) -> bool:
    """From either seat, and whatever the colours."""
    return len(coins) == len(others) and any(
        all(any(hypot(a.x - b.x, a.y - b.y) <= NEAR for b in seen) for a in coins)
        for seen in (others, physics.turned(others))
    )
