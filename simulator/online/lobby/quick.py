"""Quick match. A browser that waits asks again and again, which shows that it is there."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from scoring.players.accounts import personas
from scoring.players.models import Identity
from scoring.ratings.online import rating_of
from scoring.web.tasks import overdue
from simulator.online.models import Duel, Origin, Seeker
from simulator.online.play import duels
from simulator.online.terms import Terms

#: Somebody not heard from for this long has left.
PRESENCE = timedelta(seconds=4)
#: After a shorter silence than this they have not lost their place.
FORGOTTEN = timedelta(seconds=30)
OFFER_COMPUTER = timedelta(seconds=20)
#: How far apart two ratings may be at first, and how much further for each second of waiting.
WINDOW, WIDENING = 200, 100


@dataclass(frozen=True, slots=True)
class Search:
    #: The id of the game, once there is one.
    game: str | None
    offer_computer: bool = False


def seek(identity: Identity) -> Search:
    """Join the queue, or stay in it. Whoever has a quick match in play is sent back to it."""
    if duel := _playing(identity):
        return Search(duel.match.slug)
    now = timezone.now()
    _hear(identity, now)
    present = list(Seeker.objects.filter(seen_at__gt=now - PRESENCE).order_by("pk"))
    me = next((seeker for seeker in present if seeker.identity_id == identity.pk), None)
    if me is None:
        return Search(None)
    for other in _nearest(me, present, now):
        # They must have been heard from since this seeker came, and have nobody nearer.
        if other.seen_at > me.since and me in _nearest(other, present, now):
            duel = _pair(me, other)
            break
    return Search(duel.match.slug if duel else None, now - me.since >= OFFER_COMPUTER)


def leave(identity: Identity) -> Search:
    """If a pairing got in first, its game is given."""
    Seeker.objects.filter(identity=identity).delete()
    duel = _playing(identity)
    return Search(duel.match.slug if duel else None)


def clear_old() -> None:
    """Also whoever joined before the clock was set back. If they are still there, they rejoin."""
    silent = overdue("seen_at", FORGOTTEN, at_most_ahead=PRESENCE)
    gone = Seeker.objects.filter(silent | Q(since__gt=timezone.now() + PRESENCE))
    if gone.exists():
        gone.delete()


def _playing(identity: Identity) -> Duel | None:
    duel = duels.in_play(identity).filter(origin=Origin.QUICK).first()
    return duel if duel and not duels.current(duel).match.state.over else None


def _hear(identity: Identity, now: datetime) -> None:
    """In one statement, since a pairing may delete the row at any moment."""
    rating = rating_of(personas.existing(identity)).value
    Seeker.objects.bulk_create(
        [Seeker(identity=identity, rating=rating, since=now, seen_at=now)],
        update_conflicts=True,
        unique_fields=["identity"],
        update_fields=["rating", "seen_at"],
    )


def _nearest(seeker: Seeker, present: list[Seeker], now: datetime) -> list[Seeker]:
    """Those in reach who are nearest in rating, in the order given."""

    def gap(other: Seeker) -> float:
        return abs(other.rating - seeker.rating)

    def in_reach(other: Seeker) -> bool:
        waited = now - min(seeker.since, other.since)
        return other != seeker and gap(other) <= WINDOW + WIDENING * waited.total_seconds()

    near = list(filter(in_reach, present))
    least = min(map(gap, near), default=0)
    return [other for other in near if gap(other) == least]


@transaction.atomic
def _pair(one: Seeker, other: Seeker) -> Duel | None:
    """Whoever has waited longer breaks. None if either has left or been paired meanwhile."""
    both = Seeker.objects.filter(pk__in=[one.pk, other.pk])
    held = list(both.select_for_update().order_by("pk"))
    people = [seeker.identity for seeker in held]
    # A second tab can rejoin the queue in the instant in which the first is paired.
    busy = [s.pk for s in held if duels.in_play(s.identity).filter(origin=Origin.QUICK).exists()]
    if busy or set(held) != {one, other}:
        both.filter(pk__in=busy).delete()
        return None
    both.delete()
    terms = Terms()
    return duels.start_between(people, terms.opening, terms.clock, terms.rated, Origin.QUICK)
