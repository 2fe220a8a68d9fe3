"""The computer's moves. One that is owed is a fact in the database, so none is ever lost."""

import logging
from contextlib import suppress
from datetime import timedelta
from uuid import uuid4

from celery import shared_task
from django.utils import timezone

from scoring.matches.log import StaleError
from scoring.web.tasks import enqueue, overdue, time_in_queue
from simulator import ai, physics
from simulator.games import computer, gameplay
from simulator.games.models import Game
from simulator.games.moves import Move, NextBoard, PlaceMan, side_to_act

logger = logging.getLogger(__name__)

#: How long a worker has a move to itself. After that another may try, and the first to end counts.
LEASE = timedelta(seconds=2)
#: How long a move may take to reach the queue before the sweep sends it again.
PATIENCE = timedelta(seconds=0.5)

#: The moves in this process's hands, by game and entry. On a busy machine one may outlast its
#: lease, and a second search beside it would only slow it further.
_in_hand: set[tuple[int, int]] = set()


def prompt(game: Game) -> None:
    """Have the computer move, if it is to."""
    if game.due_at:
        enqueue(take_turn, game.pk)


@shared_task
def take_turn(game_id: int) -> None:
    """Make one move. It is safe to run twice, late, or at once on two workers."""
    free = Game.objects.filter(overdue("due_at", at_most_ahead=2 * LEASE), pk=game_id)
    game = free.select_related("match").first()
    if game is None or (turn := (game_id, game.match.seq)) in _in_hand:
        return
    # Only as it was read: a lease on a later move would keep that move's own task from it.
    leased = free.filter(due_at=game.due_at).update(due_at=timezone.now() + LEASE)
    if not (leased and game.computer_to_act):
        return
    _in_hand.add(turn)
    try:
        with suppress(StaleError):
            prompt(gameplay.play(game, uuid4(), game.match.seq + 1, decide(game), by=None))
    finally:
        _in_hand.discard(turn)


@shared_task
def sweep() -> None:
    """Moves that fell due after it was sent are behind it in the queue, and not lost."""
    patience = PATIENCE + time_in_queue(sweep)
    late = Game.objects.filter(overdue("due_at", patience, at_most_ahead=2 * LEASE))
    for game_id in late.values_list("pk", flat=True):
        enqueue(take_turn, game_id)


def decide(game: Game) -> Move:
    """The search is seeded, so a fault in it would recur for ever. Any legal move is better."""
    state, table = game.match.state, game.table
    side = side_to_act(state, table)
    if side is None:
        return NextBoard()
    try:
        level = ai.Level(game.levels[side])
        return computer.choose_move(level, state, table, game.seed ^ game.match.seq)
    except Exception:
        logger.exception("The computer found no move in game %s", game.match.slug)
    if table.to_place:
        return PlaceMan(*physics.placing.due_spots(table.coins)[0])
    [(x, _end), *_others] = physics.striker_spots(table.coins, state.rules, top=side == 1)
    return physics.Strike(x, angle=90, speed=physics.geometry.MAX_SPEED / 2)
