"""One check-in for each person, however many events they are in."""

from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.tournaments.changes import Hall, changing_hall
from scoring.tournaments.models import Entry, Meet
from scoring.tournaments.trail import By


def present(meet: Meet) -> set[int]:
    """Those checked in by name, or with an entry. A team's tick says nothing of its squad."""
    entries = Entry.objects.filter(tournament__meet=meet, checked_in=True, team=None)
    seats = entries.values_list("player", "partner")
    by_name = meet.present.values_list("pk", flat=True)
    return {*by_name, *(pk for pair in seats for pk in pair if pk)}


def entries_of(meet: Meet, players: Collection[int] | None = None) -> list[Entry]:
    """In the events that are not over."""
    entries = Entry.objects.filter(tournament__meet=meet, tournament__finished=False)
    if players is not None:
        among = Q(player__in=players) | Q(partner__in=players) | Q(members__player__in=players)
        entries = entries.filter(among).distinct()
    return list(entries.filter(withdrawn=False).select_related("tournament", *Entry.NAMED_BY))


def spread(hall: Hall, arrived: Collection[int]) -> None:
    """Check in their entries: a pair once both are here, and a team once it could play a tie."""
    waiting = [
        entry
        for entry in entries_of(hall.meet, arrived)
        if not (entry.checked_in or entry.sits_out)
    ]
    here = present(hall.meet) if waiting else set()

    def complete(entry: Entry) -> bool:
        tie = entry.tournament and entry.tournament.tie_format
        needed = min(tie.players_needed, len(entry.players)) if tie else len(entry.players)
        return len(here.intersection(entry.player_ids)) >= needed

    Entry.objects.filter(pk__in=[e.pk for e in waiting if complete(e)]).update(checked_in=True)


def check_in(meet: Meet, by: By, players: Collection[int], here: bool) -> None:
    """One who leaves takes their singles and their pairs out of the next draws, not their team."""
    with changing_hall(meet, by) as hall:
        entries = entries_of(hall.meet, players)
        if missing := set(players) - {pk for entry in entries for pk in entry.player_ids}:
            message = _("Player {id} has no entry in an event that is still to be played.")
            raise RefusedError("players", message.format(id=min(missing)))
        if here:
            arrived = set(players) - present(hall.meet)
            own = [entry.pk for entry in entries if not arrived.isdisjoint(entry.player_ids)]
            Entry.objects.filter(pk__in=own, team=None).update(sits_out=False)
            hall.meet.present.add(*players)
            spread(hall, players)
            return
        theirs = Q(player__in=players) | Q(partner__in=players)
        ticked = Entry.objects.filter(
            theirs, tournament__meet=hall.meet, team=None, checked_in=True
        )
        partners = {pk for entry in ticked for pk in entry.player_ids}
        hall.meet.present.add(*partners)
        hall.meet.present.remove(*players)
        ticked.update(checked_in=False)
