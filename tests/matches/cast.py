"""The players, and short ways to start a match and to record on it."""

from uuid import uuid4

from scoring.laws.match import BoardResult
from scoring.matches import log, serializers
from scoring.matches.setup import Setup, start_match

SINGLES = (("Asha",), ("Ben",))
DOUBLES = (("Asha", "Bala"), ("Chitra", "Dev"))
UMPIRE = log.Author("Uma")

#: Twelve points to side 0, or nine once the queen has stopped counting.
BEST_BOARD = BoardResult(winner=0, men=9, queen=0)

TYPES = {getattr(fields, "event", None): name for name, fields in serializers.TYPES.items()}
TYPES |= {
    log.laws.SetPosition: "position",
    log.laws.CorrectBoard: "correct_board",
    Setup: "setup",
}


def start(sides=SINGLES, owner=None, **setup):
    return start_match(Setup(sides, **setup), owner)


def entry(match, action):
    return log.NewEvent(uuid4(), match.seq + 1, TYPES[type(action)], action)


def enter(match, *actions, author=UMPIRE):
    """Record the actions in turn, and return the match as it then stands."""
    for action in actions:
        match = log.record(match, entry(match, action), author).match
    return match
