"""A draw by lot around the seeds, with clubmates as far apart as the bracket or the groups allow.

Each function gives the whole field in seed order, which is what fills a bracket or the groups.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from random import Random

from scoring.draws.bracket import seeding
from scoring.draws.groups import split

#: What it costs to have clubmates at those two places in the seed order.
Closeness = Callable[[int, int], int]
#: By entrant. One with no club is nobody's clubmate.
Clubs = Mapping[int, str]
#: A larger field has too many triples to try.
MOST_FOR_RINGS = 32


def for_bracket(seeds: Sequence[int], others: Sequence[int], clubs: Clubs, lot: int) -> list[int]:
    """One pair of clubmates who can meet in a round outweighs any number who can meet later."""
    count = len(seeds) + len(others)
    line = {place: line for line, place in enumerate(seeding(count))}
    rounds = (count - 1).bit_length()
    costs = [(count * count) ** (rounds - meet) for meet in range(rounds + 1)]
    return _apart(seeds, others, clubs, lot, lambda a, b: costs[(line[a] ^ line[b]).bit_length()])


def for_groups(
    seeds: Sequence[int], others: Sequence[int], clubs: Clubs, lot: int, count: int
) -> list[int]:
    """As few pairs of clubmates share a group as can be."""
    places = range(len(seeds) + len(others))
    dealt = split(places, min(count, len(places))) if places else []
    group = {place: number for number, members in enumerate(dealt) for place in members}
    return _apart(seeds, others, clubs, lot, lambda a, b: group[a] == group[b])


def plain(seeds: Sequence[int], others: Sequence[int], lot: int) -> list[int]:
    """For a format in which the order keeps nobody apart."""
    return [*seeds, *Random(lot).sample(others, len(others))]


def _apart(
    seeds: Sequence[int], others: Sequence[int], clubs: Clubs, lot: int, closeness: Closeness
) -> list[int]:
    """Draw, and then have entrants change places for as long as that parts clubmates."""
    order = plain(seeds, others, lot)
    sizes = Counter(clubs.get(entrant, "") for entrant in order)
    club_at = [club if sizes[club := clubs.get(entrant, "")] > 1 else "" for entrant in order]
    free = list(range(len(seeds), len(order)))
    Random(lot).shuffle(free)  # or the early places, which have the byes, would be looked at first
    crowding = _Crowding(club_at, closeness)
    while ring := crowding.gainful_swap(free) or crowding.gainful_ring(free):
        moving = [order[place] for place in ring]
        crowding.rotate(ring)
        for entrant, place in zip(moving, [*ring[1:], ring[0]], strict=True):
            order[place] = entrant
    return order


class _Crowding:
    """For each club, what one more of its players would cost at each place."""

    def __init__(self, club_at: list[str], closeness: Closeness) -> None:
        self.club_at, self.closeness = club_at, closeness
        self.cost: dict[str, list[int]] = defaultdict(lambda: [0] * len(club_at))
        for place, club in enumerate(club_at):
            self._count(club, place, 1)

    def _count(self, club: str, place: int, sign: int) -> None:
        costs = self.cost[club]
        for other in range(len(costs) if club else 0):
            if other != place:
                costs[other] += sign * self.closeness(place, other)

    def _move(self, start: int, end: int) -> int:
        """What it adds to move the player at one place to the other, if nobody else were there."""
        club = self.club_at[start]
        costs = self.cost[club]
        return costs[end] - self.closeness(start, end) - costs[start] if club else 0

    def rotate(self, ring: Sequence[int]) -> None:
        """Each moves on to the next one's place."""
        clubs = [self.club_at[place] for place in ring]
        for club, start, end in zip(clubs, ring, [*ring[1:], ring[0]], strict=True):
            self._count(club, start, -1)
            self._count(club, end, 1)
            self.club_at[end] = club

    def gainful_swap(self, free: list[int]) -> tuple[int, ...]:
        """The search goes on from where it left off, by turning `free` round."""
        for _ in free:
            free.append(a := free.pop(0))
            rivals = (b for b in free if self.club_at[a] and self.club_at[b] != self.club_at[a])
            gain, b = min(
                ((self._move(a, b) + self._move(b, a), b) for b in rivals),
                key=lambda swap: swap[0],
                default=(0, a),
            )
            if gain < 0:
                return a, b
        return ()

    def gainful_ring(self, free: list[int]) -> tuple[int, ...]:
        """Three of different clubs may gain where no two can, if there is little room to spare."""
        for a, b, c in combinations(free, 3) if len(free) <= MOST_FOR_RINGS else ():
            if len({self.club_at[a], self.club_at[b], self.club_at[c]}) == 3:
                for x, y, z in ((a, b, c), (a, c, b)):
                    if self._move(x, y) + self._move(y, z) + self._move(z, x) < 0:
                        return x, y, z
        return ()
