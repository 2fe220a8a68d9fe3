"""Random events for a board, weighted so that boards finish and rare rulings still come up."""

import random
from contextlib import suppress

from scoring.laws import (
    ByColour,
    Colour,
    Decline,
    Forfeit,
    NoRoom,
    Piece,
    Position,
    Queen,
    RefusedError,
    Stroke,
    Violation,
    Void,
    Waive,
    offences,
    rule,
)


def random_stroke(rng, position):
    """A stroke that is possible in the position."""
    striker, improper = rng.random() < 0.12, rng.random() < 0.08
    if rng.random() < (0.03 if position.broken else 0.4):
        return Stroke(striker=striker, improper=improper, touched=False)
    mover = position.turn
    own = min(rng.choice([0, 0, 1, 1, 1, 2, 3]), position.men[mover])
    theirs = min(rng.choice([0, 0, 0, 0, 1, 2]), position.men[mover.other])
    men = ByColour.of(mover, own, theirs)
    queen = position.queen is Queen.BOARD and rng.random() < 0.2
    left = [Piece(colour) for colour in Colour if position.men[colour] > men[colour]]
    left += [Piece.QUEEN] * (position.queen is Queen.BOARD and not queen)
    return Stroke(
        men.white,
        men.black,
        queen,
        striker,
        improper,
        jumped=tuple(piece for piece in left if rng.random() < 0.04),
        striker_jumped=not striker and rng.random() < 0.02,
    )


def random_board_event(rng, position):
    """Any kind of event. Waiving and finding no room are often refused."""
    colour = rng.choice(list(Colour))
    weights = {
        random_stroke(rng, position): 80,
        Violation(colour): 4,
        Violation(colour, rng.choice(list(offences.VIOLATIONS))): 3,
        Waive(colour): 6,
        NoRoom(colour): 6,
        Decline(): 300 if position.declines > 1 else 3,
        Forfeit(colour, rng.choice([None, *offences.FORFEITS])): 0.4,
        Void(rng.choice(list(offences.VOIDS))): 0.2,
    }
    return rng.choices(list(weights), list(weights.values()))[0]


def random_board(seed):
    """Each position, event and ruling of one board, from the break to its end."""
    rng = random.Random(seed)
    score = ByColour(rng.choice([0, 21, 22]), rng.choice([0, 21, 22]))
    before, steps = Position(broken=False, score=score), []
    while True:
        event = random_board_event(rng, before)
        with suppress(RefusedError):
            ruling = rule(before, event)
            steps.append((before, event, ruling))
            if ruling.result or ruling.void:
                return steps
            before = ruling.after
