"""What is read on every tap and strike."""

from scoring.matches.models import Event, Match
from scoring.web.prepared import Prepared

by_id = Prepared(lambda pk: Match.objects.filter(pk=pk))
umpired = Prepared(lambda slug: Match.umpired.filter(slug=slug))
#: `no_key` lets others go on referring to the row; without it they would deadlock with us.
locked = Prepared(lambda pk: Match.objects.select_for_update(no_key=True).filter(pk=pk))

event_by_uuid = Prepared(lambda match, uuid: Event.objects.filter(match_id=match, uuid=uuid))
