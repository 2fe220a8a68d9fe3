"""What an organiser should know before publishing a draw. It is worked out when it is read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.laws import words
from scoring.tournaments.facts import Wording
from scoring.tournaments.models import Draw, Entry
from scoring.tournaments.plans import Seeding
from scoring.tournaments.programme import Programme


def on_draw(programme: Programme, draw: Draw) -> list[str]:
    """The notes made when it was drawn and, for a draft, what the set-up does to it."""
    notes = Wording(programme.tournament, programme.entries.values()).each(draw.notes)
    if draw == programme.draft:
        if (draw.stage, draw.number, draw.plan.seeding) == (programme.stages[0], 1, Seeding.HAND):
            notes += shared_seeds(programme.entries[pk] for pk in draw.seats)
        notes += _lifted_limit(programme, draw)
    return notes


def shared_seeds(entries: Iterable[Entry]) -> list[str]:
    holders: dict[int, list[str]] = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.pk):
        if entry.seed is not None and not entry.withdrawn:
            holders[entry.seed].append(str(entry))
    text = _("{entries} share seed {seed}, so they are seeded in the order of entry.")
    return [
        text.format(entries=words.listed(names), seed=seed)
        for seed, names in sorted(holders.items())
        if len(names) > 1
    ]


def _lifted_limit(programme: Programme, draw: Draw) -> Iterator[str]:
    boards = draw.plan.options.boards
    lifted = [
        str(part)
        for part in programme.rounds
        if part.draw == draw and not part.own_options and part.options.boards is None
    ]
    if boards and lifted:
        text = ngettext(
            "No limit on boards in: {rounds}. To keep the limit of {count} board, change the stage "
            "under Set-up.",
            "No limit on boards in: {rounds}. To keep the limit of {count} boards, change the "
            "stage under Set-up.",
            boards,
        )
        yield text.format(rounds="; ".join(lifted), count=boards)
