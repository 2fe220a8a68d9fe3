"""A match between two people who play as themselves."""

from collections.abc import Sequence

from django.db.models import QuerySet

from scoring.laws import match as laws
from scoring.matches.models import Status
from scoring.players.accounts.personas import persona
from scoring.players.models import Identity
from simulator.online.models import Duel, Origin
from simulator.online.starting import Entrant, start


def meet(
    people: Sequence[Identity], state: laws.Match, clock: str, rated: bool, origin: Origin
) -> Duel:
    """The first of them breaks."""
    # In one order, so that two meetings of the same people cannot wait on each other's locks.
    players = {person: persona(person) for person in sorted(people, key=lambda one: one.pk)}
    seats = [Entrant(players[person].name, players[person], person) for person in people]
    return start(state, seats, clock, rated, origin=origin)


def in_play(identity: Identity) -> QuerySet[Duel]:
    duels = Duel.objects.filter(seats__identity=identity, match__status=Status.PLAYING)
    return duels.select_related("match__simulated").order_by("-match__updated_at")
