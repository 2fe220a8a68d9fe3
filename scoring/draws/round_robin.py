"""Everyone plays everyone, by the circle method."""

from collections.abc import Sequence

Round = list[tuple[int, int | None]]


def schedule(ids: Sequence[int], double: bool = False) -> list[Round]:
    """The top two seeds meet last, and each entrant is named first about half of the time.

    In an odd field one entrant rests in each round, and is listed last with None. The second
    half of a double round robin repeats the first with the sides changed.
    """
    if len(ids) < 2:
        raise ValueError("A round robin needs at least two entrants.")
    hub, circle = (None, ids) if len(ids) % 2 else (ids[0], ids[1:])
    size = len(circle)
    rounds = []
    for turn in range(size, 0, -1):
        # Seats on either side of the pivot face each other, and the pivot faces the hub.
        pivot = (turn - 1 if hub is not None else turn + size // 2) % size
        pairs: Round = [
            facing(circle[(pivot + step) % size], circle[(pivot - step) % size], step)
            for step in range(1, size // 2 + 1)
        ]
        rounds.append(
            [*pairs, (circle[pivot], None)]
            if hub is None
            else [facing(hub, circle[pivot], turn), *pairs]
        )
    if double:
        rounds += [[(a, b) if b is None else (b, a) for a, b in pairs] for pairs in rounds]
    return rounds


def facing(a: int, b: int, count: int) -> tuple[int, int]:
    return (a, b) if count % 2 else (b, a)
