"""The order in which a first stage takes its entries: by seed, by rating or by lot."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from heapq import nlargest
from random import Random

from scoring.draws import lot
from scoring.glicko import Rating
from scoring.players.name_search import words
from scoring.tournaments import ratings
from scoring.tournaments.models import Entry, Stage, Tournament
from scoring.tournaments.plans import Format, Plan, Seeding


@dataclass
class SeedOrder:
    tournament: Tournament
    entries: dict[int, Entry]

    def of(self, stage: Stage, present: set[int]) -> list[Entry]:
        entries = list(self.entries.values())
        if stage.plan.seeding is Seeding.LOT:
            Random(stage.lot).shuffle(entries)
        elif stage.plan.seeding is Seeding.RATING:
            entries.sort(key=self._strength, reverse=True)
        else:
            entries.sort(key=lambda entry: (entry.seed is None, entry.seed or 0))
        if stage.plan.seeding is Seeding.SEEDS_THEN_LOT:
            field = tuple(
                (e.pk, e.seed is not None, _club_key(e)) for e in entries if e.pk in present
            )
            entries = [self.entries[pk] for pk in _by_lot(field, stage.plan, stage.lot)]
        return entries

    def _strength(self, entry: Entry) -> int:
        """A team's is that of its best players, as many as a tie takes."""
        rated = [self._ratings[p.pk].value for p in entry.players if p.pk in self._ratings]
        tie = self.tournament.tie_format
        return sum(nlargest(tie.players_needed, rated) if tie else rated)

    @cached_property
    def _ratings(self) -> dict[int, Rating]:
        return ratings.for_seeding(self.tournament)


def _club_key(entry: Entry) -> str:
    """A pair is of its first player's club, as in a Swiss."""
    return " ".join(words(entry.player.plays_for))


@lru_cache(maxsize=16)  # Each page of the desk asks whether its preview is stale.
def _by_lot(field: tuple[tuple[int, bool, str], ...], plan: Plan, number: int) -> tuple[int, ...]:
    """`field` has each entry's id, whether it is a seed, and its club."""
    seeds = [pk for pk, seeded, _club in field if seeded]
    others = [pk for pk, seeded, _club in field if not seeded]
    clubs = {pk: club for pk, _seeded, club in field}
    if plan.is_bracket:
        return tuple(lot.for_bracket(seeds, others, clubs, number))
    if plan.format is Format.GROUPS:
        return tuple(lot.for_groups(seeds, others, clubs, number, plan.groups))
    return tuple(lot.plain(seeds, others, number))
