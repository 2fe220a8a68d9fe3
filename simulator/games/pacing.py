"""How long a screen takes over a move. The times follow board.js and sitting.js."""

from datetime import timedelta

#: Before somebody else's strike, the striker is slid and aimed.
AIMING = timedelta(seconds=1.1)
#: The last coin drops, whatever comes back glides in, and the network has its share.
SETTLING = timedelta(seconds=1.2)
#: More, when there is a reason to read.
READING = timedelta(seconds=1.2)
#: A board's result stays in view.
BETWEEN_BOARDS = timedelta(seconds=4)


def showing(motion: float, *, to_read: bool) -> timedelta:
    """For a move whose discs run for that many seconds, without any aiming."""
    return timedelta(seconds=motion) + SETTLING + READING * to_read
