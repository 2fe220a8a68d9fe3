"""What a busy player's older matches add up to, so that a page need only add the latest to it.

Nothing that writes the index has to think of these, and so no writer waits for one. A subtotal
holds the number and the sum of the ids of the parts that it covers. A part is never changed, but
for a merge: it is deleted, and written again under a new id. So a reader can tell from one database
index whether the subtotal still holds. If not, the page adds everything up, until the next sweep.
"""

from collections import Counter, defaultdict
from dataclasses import astuple, dataclass, field
from typing import TypeVar

import msgspec
from django.db.models import Count, Max, QuerySet, Sum

from scoring.history.listings import search
from scoring.history.models import COUNTED, Part, Subtotal, SubtotalsMark, Tally
from scoring.history.strokes import COUNTS, Counts
from scoring.players.models import Player

#: With fewer matches, adding them all up is quick enough.
BUSY = 300
#: The latest may still be played or corrected, and stay out. When there are more, it is made again.
LEFT_OUT, MOST_LEFT_OUT = 20, 50
#: The opponents whose record is kept, and the meetings from which their stroke counts are too.
RIVALS, OFTEN = 120, 50

Row = TypeVar("Row", Part, Tally)
#: By player, and by whether the board was simulated.
Strokes = dict[tuple[int, bool], Counts]
#: How often each verdict came, by opponent, or by whether the board was simulated.
Verdicts = dict[int, Counter[str]]


@dataclass(frozen=True, slots=True)
class CareerSoFar:
    """A player's matches up to the listing `through`. Without one, it covers none."""

    through: int | None = None
    records: dict[int, dict[str, int]] = field(default_factory=dict)
    #: Those met most often, in that order.
    rivals: list[tuple[int, dict[str, int]]] = field(default_factory=list)
    strokes: list[tuple[int, bool, Counts]] = field(default_factory=list)
    #: Both players' strokes in their meetings, by opponent.
    together: dict[int, list[tuple[int, bool, Counts]]] = field(default_factory=dict)

    def after(self, rows: QuerySet[Row]) -> QuerySet[Row]:
        return rows if self.through is None else rows.filter(listing__gt=self.through)


def earlier(player: Player) -> CareerSoFar:
    stored = Subtotal.objects.filter(player=player).first()
    if stored is None or not _holds(stored):
        return CareerSoFar()
    return msgspec.convert(stored.figures, CareerSoFar, str_keys=True)


def records(player: Player, had: CareerSoFar) -> Verdicts:
    found = _verdicts(had.after(search.parts(player)), "simulated")
    for simulated, verdicts in had.records.items():
        found[simulated].update(verdicts)
    return found


def rivals(player: Player, count: int, had: CareerSoFar) -> Verdicts:
    """The opponents whom they have played most often, in that order."""
    met, kept = _meetings(had.after(search.parts(player))), dict(had.rivals)
    for opponent, verdicts in kept.items():
        met[opponent].update(verdicts)
    if len(kept) == RIVALS:
        # Anybody else had been met no more often than the last of these. Few can have caught up.
        at_most = sum(had.rivals[-1][1].values())
        needed = min(verdicts.total() for verdicts in _most(met, count).values())
        if close := [pk for pk in met.keys() - kept if met[pk].total() + at_most >= needed]:
            met |= _meetings(search.parts(player), among=close)
    return _most(met, count)


def strokes(player: Player, had: CareerSoFar) -> Strokes:
    if had.through is None:
        return _added_up(Tally.objects.filter(player=player))
    return _plus(had.strokes, _strokes_in(had.after(search.parts(player))))


def strokes_together(player: Player, opponent: Player, had: CareerSoFar) -> Strokes:
    parts = search.parts(player, opponent)
    if opponent.pk not in had.together:
        return _strokes_in(parts)
    return _plus(had.together[opponent.pk], _strokes_in(had.after(parts)))


def _verdicts(parts: QuerySet[Part], column: str) -> Verdicts:
    found: Verdicts = defaultdict(Counter)
    for key, verdict, times in parts.values_list(column, "verdict").annotate(times=Count("*")):
        found[int(key)][verdict] = times
    return found


def _meetings(parts: QuerySet[Part], among: list[int] | None = None) -> Verdicts:
    met: Verdicts = defaultdict(Counter)
    for seat in ("opponent", "second_opponent"):
        whom = {f"{seat}__in": among} if among else {f"{seat}__gt": 0}
        counted = parts.filter(**whom, verdict__in=COUNTED)
        for opponent, verdicts in _verdicts(counted, seat).items():
            met[opponent].update(verdicts)
    return met


def _most(met: Verdicts, count: int) -> Verdicts:
    return {pk: met[pk] for pk in sorted(met, key=lambda pk: (-met[pk].total(), pk))[:count]}


def _strokes_in(parts: QuerySet[Part]) -> Strokes:
    return _added_up(Tally.objects.filter(listing__in=parts.values("listing")))


def _added_up(tallies: QuerySet[Tally]) -> Strokes:
    totals = [Max(name) if name == "longest_run" else Sum(name) for name in COUNTS]
    rows = tallies.values_list("player", "simulated").annotate(*totals)
    return {(player, simulated): Counts(*counts) for player, simulated, *counts in rows}


def _plus(kept: list[tuple[int, bool, Counts]], found: Strokes) -> Strokes:
    for player, simulated, old in kept:
        new = found.get((player, simulated), Counts())
        both = found[player, simulated] = Counts(
            *map(sum, zip(astuple(old), astuple(new), strict=True))
        )
        both.longest_run = max(old.longest_run, new.longest_run)
    return found


def _seal(player_id: int, through: int) -> str:
    covered = Part.objects.filter(player=player_id, listing__lte=through)
    return "{parts} {ids}".format(**covered.aggregate(parts=Count("*"), ids=Sum("id")))


def _holds(subtotal: Subtotal) -> bool:
    return subtotal.seal == _seal(subtotal.player_id, subtotal.through)


def catch_up() -> None:
    """Look at each player who has had a part written since the last time."""
    seen = SubtotalsMark.objects.values_list("part", flat=True).first() or 0
    newest = Part.objects.aggregate(newest=Max("id"))["newest"] or 0
    if newest <= seen:
        return
    written = Part.objects.filter(pk__gt=seen).values("player")
    counted = Part.objects.filter(player__in=written).values("player").annotate(parts=Count("*"))
    for pk in counted.filter(parts__gte=BUSY).values_list("player", flat=True):
        _renew(Player(pk=pk))
    SubtotalsMark.objects.update_or_create(pk=1, defaults={"part": newest})


def _renew(player: Player) -> None:
    """It takes no lock. The seal is read first, so whatever changes meanwhile breaks it."""
    listings = search.parts(player).order_by("-listing_id").values_list("listing", flat=True)
    latest = list(listings[: MOST_LEFT_OUT + 1])
    stored = Subtotal.objects.filter(player=player).first()
    if len(latest) <= LEFT_OUT or (stored and stored.through >= latest[-1] and _holds(stored)):
        return
    through = latest[LEFT_OUT]
    seal = _seal(player.pk, through)
    figures = msgspec.to_builtins(_add_up(player, through), str_keys=True)
    Subtotal.objects.update_or_create(
        player=player, defaults={"through": through, "seal": seal, "figures": figures}
    )


def _add_up(player: Player, through: int) -> CareerSoFar:
    def listed(found: Strokes) -> list[tuple[int, bool, Counts]]:
        return [(*key, counts) for key, counts in found.items()]

    def parts(opponent: Player | None = None) -> QuerySet[Part]:
        return search.parts(player, opponent).filter(listing__lte=through)

    most = _most(_meetings(parts()), RIVALS)
    return CareerSoFar(
        through,
        {key: dict(verdicts) for key, verdicts in _verdicts(parts(), "simulated").items()},
        [(pk, dict(verdicts)) for pk, verdicts in most.items()],
        listed(_added_up(Tally.objects.filter(player=player, listing__lte=through))),
        {
            pk: listed(_strokes_in(parts(Player(pk=pk))))
            for pk, verdicts in most.items()
            if verdicts.total() >= OFTEN
        },
    )
