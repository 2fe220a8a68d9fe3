"""One lock for a whole hall. It is taken after a club's and a match's, and never before."""

from scoring.matches.models import Match
from scoring.tournaments.models import Fixture, Meet, Tournament


def hold(of: Meet | Tournament) -> tuple[Meet, dict[int, Tournament]]:
    """Lock a meet, or a tournament's, and then its events. Returns them as they now are."""
    meets = Meet.objects.select_for_update(no_key=True)
    while True:
        if isinstance(of, Meet):
            meet: Meet | None = meets.get(pk=of.pk)
        else:
            meet = meets.filter(pk__in=Tournament.objects.filter(pk=of.pk).values("meet")).first()
        # In the order in which a merge of players takes them.
        held = meet.events.select_for_update(no_key=True).order_by("pk") if meet else []
        events = {event.pk: event for event in held}
        if meet and (isinstance(of, Meet) or of.pk in events):
            return meet, events
        Tournament.objects.get(pk=of.pk)  # It has gone, or has moved to another meet meanwhile.


def hold_meet_of(card: Match) -> None:
    """Keep out every change to its hall, without reading the events."""
    its_meet = Fixture.objects.filter(match=card).values_list("tournament__meet")
    held = Meet.objects.select_for_update(no_key=True).filter(pk__in=its_meet).values_list("pk")
    while list(held.all()) != list(its_meet.all()):
        continue  # Its event has moved to another meet meanwhile.
