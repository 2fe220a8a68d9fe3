"""The first release stored rulings as sentences, so a name in them has to be found in the text."""

from typing import Any

from scoring.matches.models import Event, Match, Participant
from scoring.players.models import Identity
from scoring.web import text


def rename(match: Match, seat: Participant, identity: Identity, name: str) -> None:
    """Give that seat's player another name in a locked match's worded rulings."""
    match.events.filter(author=identity, author_text=seat.name).update(author_text=name)
    # Where two people had one name, the words do not say which of them is meant.
    others = match.participants.exclude(pk=seat.pk).exclude(player__claimed_by=identity)
    if others.filter(name=seat.name).exists():
        return

    def reworded(part: dict[str, Any], *keys: str) -> dict[str, Any]:
        # The opponent's name is looked for too, since it may have this one in it.
        return part | {
            key: text.rewrite(part[key], match.names, lambda was: name if was == seat.name else was)
            for key in keys
        }

    events = [event for event in match.events.only("match", "ruling") if event.verdict is None]
    for event in events:
        notices = [reworded(notice, "text") for notice in event.ruling["notices"]]
        event.ruling = reworded(event.ruling, "happened", "do") | {"notices": notices}
    Event.objects.bulk_update(events, ["ruling"], batch_size=200)
