"""A guest who signs up or logs in: their games become the account's, and go by its name."""

from typing import Any

from django.db.models import F, Q, QuerySet
from django.http import HttpRequest

from scoring.history import index
from scoring.matches import log
from scoring.matches.models import Event, Kind, Match, Participant
from scoring.players import records
from scoring.players.accounts import personas
from scoring.players.accounts.identity import adopt_guest
from scoring.players.models import Identity, User
from scoring.web import text
from scoring.web.tasks import WriteTurns


def take_over(request: HttpRequest, user: User) -> None:
    adopt_guest(request, user)
    if account := Identity.objects.filter(user=user).first():
        name_after_account(account, WriteTurns())


def name_after_account(account: Identity, turns: WriteTurns) -> None:
    """Safe to repeat. If it is cut short, the sweep finishes it."""
    assert account.user
    for player in personas.every(account).exclude(name=account.user.username):
        records.amend(player, {"name": account.user.username})
    rename_on_cards(account, account.user.username, turns)


def named_as_guests() -> QuerySet[Identity]:
    """Accounts with an online game that still bears a guest's name."""
    online = Participant.objects.filter(player__club=None, player__claimed_by__user__isnull=False)
    stale = online.exclude(name=F("player__claimed_by__user__username"))
    return Identity.objects.filter(pk__in=stale.values("player__claimed_by")).select_related("user")


def rename_on_cards(identity: Identity, name: str, turns: WriteTurns) -> None:
    """Wherever they played as themselves. A transaction for each, so that no umpire waits."""
    online = Q(player__in=personas.every(identity))
    # Asked for the kind too, SQLite would look through everybody's attempts.
    own = identity.matches.values_list("pk", "kind")
    daily = Q(match__in=[pk for pk, kind in own if kind == Kind.DAILY])
    for seat in Participant.objects.filter(online | daily).exclude(name=name):
        with turns.writing():
            _rename(seat, identity, name)


def _rename(seat: Participant, identity: Identity, name: str) -> None:
    match = log.lock(seat.match)
    _rename_in_worded_rulings(match, seat, identity, name)
    Participant.objects.filter(pk=seat.pk).update(name=name)
    index.match(match)


def _rename_in_worded_rulings(
    match: Match, seat: Participant, identity: Identity, name: str
) -> None:
    """The first release stored rulings as sentences, so the name has to be found in the text."""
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
