"""Standings and places of an event that SoL has run, where its ways are not ours."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from scoring.draws import ranking
from scoring.draws.ranking import Counting, Row, Scoring
from scoring.draws.results import Entrant, Outcome, Result


def standings(
    withdrawn: Mapping[int, bool], results: Sequence[Result], scoring: Scoring, counting: Counting
) -> list[Row]:
    """`withdrawn` has every entrant. One who has left has missed each round that they did not play.

    That includes any before they joined.
    """
    played = Counter(side for r in results if r.outcome != Outcome.UNPLAYED for side in (r.a, r.b))
    entrants = [Entrant(n, left_after=played[n] if gone else None) for n, gone in withdrawn.items()]
    return ranking.standings(entrants, results, scoring, counting)


def places(
    table: Sequence[tuple[int, int]],
    finals: Iterable[tuple[int, int]],
    prizes: Mapping[int, Decimal],
) -> dict[int, int]:
    """Each entrant's place, best first, from a table of (rank, id).

    Of each (winner, loser) in `finals`, the winner takes the better of their two places. A greater
    prize outranks all that.

    >>> places([(1, 7), (2, 8), (3, 9), (3, 6)], [(8, 7)], {})
    {8: 1, 7: 2, 9: 3, 6: 3}
    """
    # Those who share a rank have the same key, unless a final has parted them.
    keys = {entrant: (rank, 0) for rank, entrant in table}
    for winner, loser in finals:
        better, worse = sorted((keys[winner][0], keys[loser][0]))
        keys[winner], keys[loser] = (better, -2), (worse, -1)
    merit = {entrant: (-prizes.get(entrant, 0), key) for entrant, key in keys.items()}
    shared: dict[object, int] = {}
    return {
        entrant: shared.setdefault(merit[entrant], place)
        for place, entrant in enumerate(sorted(merit, key=merit.__getitem__), start=1)
    }
