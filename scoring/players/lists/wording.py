"""What the preview and the command say about a matched list."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from scoring.players.lists.matching import Listed, Mention
from scoring.players.lists.rows import Person
from scoring.players.lists.storing import people_in
from scoring.players.models import Player


def details(who: Person | Player) -> str:
    parts = [who.plays_for, who.country]
    if who.seed is not None:
        parts.append(_("seed {seed}").format(seed=who.seed))
    if who.rating is not None:
        parts.append(_("rating {rating}").format(rating=who.rating))
    return " · ".join(filter(None, parts))


def changes(listed: Listed) -> str:
    """What storing would overwrite in a record. Filling a blank needs no remark."""
    return ", ".join(
        _("{detail} changes from {old} to {new}").format(
            detail=getattr(Player, detail).field.verbose_name, old=old, new=new
        )
        for detail, new in listed.changes().items()
        if (old := getattr(listed.record, detail, None)) not in (None, "")
    )


def tally(mentions: Sequence[Mention]) -> str:
    people = people_in(mentions)
    known = [listed for listed in people if listed.record]
    updated = sum(bool(listed.changes()) for listed in known)
    counts = [
        (_("{count} new"), len(people) - len(known)),
        (_("{count} on record"), len(known) - updated),
        (_("{count} on record with new details"), updated),
        (_("{count} repeated"), len(mentions) - len(people)),
    ]
    said = ", ".join(words.format(count=count) for words, count in counts if count)
    return f"{said}." if said else _("No players.")
