"""What the preview and the command say about a matched list."""

from collections.abc import Sequence

from django.utils import timezone
from django.utils.formats import date_format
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


def records(namesakes: Sequence[Player]) -> list[str]:
    """Each record as an organiser would know it. They are of one name, and the oldest is first."""
    told = [details(record) or _("no club or country given") for record in namesakes]
    for place, record in _alike(namesakes, told):
        day = date_format(timezone.localdate(record.created), "j M Y")
        told[place] = _("{details}, added {day}").format(details=told[place], day=day)
    for count, (place, _record) in enumerate(_alike(namesakes, told), 1):
        told[place] = f"{told[place]} ({count})"
    return told


def _alike(namesakes: Sequence[Player], told: list[str]) -> list[tuple[int, Player]]:
    return [(place, one) for place, one in enumerate(namesakes) if told.count(told[place]) > 1]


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
