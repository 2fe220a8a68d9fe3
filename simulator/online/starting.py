"""The one way in which an online match begins, however its players met."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction

from scoring.laws import match as laws
from scoring.matches.models import Kind, Match, Participant
from scoring.players.models import Identity, Player
from simulator.games import playing
from simulator.games.models import Game
from simulator.online import clocks
from simulator.online.models import Clock, Duel, Origin, Seat


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    player: Player | None
    #: None until somebody takes the seat, by `moves.take_seat`.
    identity: Identity | None = None


@transaction.atomic
def start(
    state: laws.Match,
    seats: Sequence[Entrant],
    clock: str,
    rated: bool,
    match: Match | None = None,
    origin: Origin = Origin.INVITE,
) -> Duel:
    """`seats` is by side. `match` is unsaved; with a club, it is never rated."""
    match = match or Match()
    match.kind = Kind.ONLINE
    participants = [Participant(name=seat.name, player=seat.player) for seat in seats]
    playing.create(match, replace(state, simulated=True), participants, Game())
    rated = rated and match.club_id is None
    duel = Duel.objects.create(match=match, origin=origin, clock=clock, rated=rated)
    Seat.objects.bulk_create(
        Seat(
            duel=duel,
            side=side,
            identity=seat.identity,
            taken=seat.identity is not None,
            left=Clock(clock).allowance,
        )
        for side, seat in enumerate(seats)
    )
    if deadline := clocks.deadline(duel):
        duel.due_at = deadline.at
        duel.save(update_fields=["due_at"])
    return duel
