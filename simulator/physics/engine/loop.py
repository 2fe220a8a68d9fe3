"""Find the next event, slide everything on to it, resolve it, and look ahead again.

Each disc knows only its own next event. What holds throughout is that no two discs meet before
the earlier of their two events, so only the discs that an event changes have to look ahead.
"""

from simulator.physics.compiling import inlined, kernel
from simulator.physics.engine import discs, frame, pockets, sliding
from simulator.physics.engine.board import (
    DISC,
    FRAME,
    NEVER,
    NOTHING,
    POCKET,
    ROWS,
    STOP,
    STRIKER_ROW,
    Board,
    Floats,
)
from simulator.physics.engine.shortlist import shortlist
from simulator.physics.geometry import (
    COIN_RADIUS,
    DECELERATION,
    MAX_COINS,
    ON_BOARD,
    STRIKER_RADIUS,
    STRIKER_Y,
)

#: Far more than any strike is known to need. Past it, the discs stay where they are.
MAX_EVENTS = 20_000


@kernel
def begin(board: Board, coins: Floats, x: float, angle: float, speed: float) -> None:
    """Lay out the coins and let the striker go."""
    if len(coins) > MAX_COINS:
        raise ValueError("There are more coins than a board has.")
    board.now = 0.0
    board.moving = board.events = 0
    board.touched = False
    for disc in range(ROWS):
        board.speed[disc] = board.heading_x[disc] = board.heading_y[disc] = 0.0
        board.pocket[disc], board.due[disc] = 0, NEVER
    _lay(board, STRIKER_ROW, x, STRIKER_Y, STRIKER_RADIUS)
    for coin in range(len(coins)):
        _lay(board, coin + 1, coins[coin, 0], coins[coin, 1], COIN_RADIUS)
    heading_x, heading_y = sliding.heading(angle)
    sliding.launch(board, STRIKER_ROW, speed * heading_x, speed * heading_y)
    _look_ahead(board, STRIKER_ROW)


@kernel
def unfinished(board: Board) -> bool:
    return bool(board.moving > 0 and board.events < MAX_EVENTS)


@kernel
def step(board: Board) -> tuple[int, int, int, float]:
    """Play the next event. Returns its kind, its disc, what that met, and how hard."""
    disc = _soonest(board)
    event, target, impact = board.event[disc], board.target[disc], 0.0
    sliding.advance(board, board.due[disc])
    board.events += 1
    if event == STOP:
        sliding.halt(board, disc)
    elif event == FRAME:
        impact = frame.rebound(board, disc, target)
    elif event == POCKET:
        impact = pockets.drop(board, disc, target)
    elif board.changes[target] == board.target_changes[disc]:
        impact = discs.collide(board, disc, target)
        _look_ahead(board, target)
    else:
        event = NOTHING
    _look_ahead(board, disc)
    return event, disc, target, impact


@inlined
def _lay(board: Board, disc: int, x: float, y: float, radius: float) -> None:
    board.x[disc], board.y[disc], board.radius[disc] = x, y, radius
    board.pocket[disc] = ON_BOARD


@inlined
def _soonest(board: Board) -> int:
    soonest, time = 0, NEVER
    for disc in range(ROWS):
        if board.due[disc] < time:
            soonest, time = disc, board.due[disc]
    return soonest


@kernel
def _look_ahead(board: Board, disc: int) -> None:
    """Work out the disc's next event."""
    wait, event, target = _left_alone(board, disc)
    if board.moving and board.pocket[disc] == ON_BOARD:
        for place in range(shortlist(board, disc, wait)):
            other = board.shortlist[place]
            horizon = min(wait, board.due[other] - board.now)
            contact = discs.time_to_contact(board, disc, other, horizon)
            if contact < horizon:
                wait, event, target = contact, DISC, other
    board.due[disc] = board.now + wait
    board.event[disc], board.target[disc] = event, target
    board.target_changes[disc] = board.changes[target]


@inlined
def _left_alone(board: Board, disc: int) -> tuple[float, int, int]:
    """The wait for the disc's next event, its kind and its target, if no other is in the way."""
    if not sliding.is_moving(board, disc):
        return NEVER, NOTHING, 0
    speed = board.speed[disc]
    to_frame, where = frame.ahead(board, disc)
    to_pocket, pocket = pockets.ahead(board, disc, min(to_frame, sliding.stopping_distance(speed)))
    wait = sliding.time_to_slide(speed, min(to_frame, to_pocket))
    if wait == NEVER:
        return speed / DECELERATION, STOP, 0
    return (wait, POCKET, pocket) if to_pocket <= to_frame else (wait, FRAME, where)
