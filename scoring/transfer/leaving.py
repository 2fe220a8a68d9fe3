"""Deleting an account. What was theirs alone goes; what others share stays, without their name."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.history import index
from scoring.laws import RefusedError
from scoring.matches import names
from scoring.matches.models import PUBLIC_KINDS, Event, Participant
from scoring.players import clubs, personas, records
from scoring.players.models import Club, Identity, Membership, Role, User
from scoring.tournaments.models import Change
from scoring.transfer import hooks
from scoring.web.turns import Turns

NOBODY = gettext_lazy("Deleted account")


def clubs_in_the_way(user: User) -> list[Club]:
    """Those that would be left with no owner. An empty one can go with the account."""
    return [club for club in _owned_alone(user) if not _is_empty(club)]


def delete_account(user: User) -> None:
    """The caller has checked the password. Raises `RefusedError` for a club's last owner."""
    _require_no_club(user)
    identity = Identity.objects.get_or_create(user=user)[0]
    _clear_games(identity)
    with transaction.atomic():
        for club in Club.objects.filter(memberships__user=user).order_by("pk"):
            clubs.hold(club)
        _require_no_club(user)
        _clear_games(identity)  # only those begun meanwhile
        for club in _owned_alone(user):
            club.delete()
        _forget_name(identity, user.username)
        identity.delete()
        user.delete()
    index.forget_words()


def _clear_games(identity: Identity) -> None:
    """A transaction for each, so that no umpire waits while thousands go."""
    hooks.leaving.send(Identity, identity=identity)
    turns = Turns()
    for match in identity.matches.exclude(kind__in=PUBLIC_KINDS).only("pk"):
        with turns.writing():
            match.delete()
    seats = Participant.objects.filter(player__in=personas.every(identity))
    for seat in seats.exclude(name=NOBODY):
        with turns.writing():
            _rename(seat, str(NOBODY))


def _owned_alone(user: User) -> list[Club]:
    others = Membership.objects.filter(role=Role.OWNER).exclude(user=user)
    owned = Club.objects.filter(memberships__user=user, memberships__role=Role.OWNER)
    return list(owned.exclude(pk__in=others.values("club")))


def _is_empty(club: Club) -> bool:
    kept = club.players, club.tournaments, club.matches
    return club.memberships.count() == 1 and not any(rows.exists() for rows in kept)


def _require_no_club(user: User) -> None:
    if found := clubs_in_the_way(user):
        message = _("You are the only owner of {clubs}. Make somebody else an owner first.")
        raise RefusedError("clubs", message.format(clubs=", ".join(map(str, found))))


def _forget_name(identity: Identity, username: str) -> None:
    """A club's records, and names typed on a card, are the club's or the card's, and stay."""
    nobody = str(NOBODY)
    for player in personas.every(identity):
        records.amend(player, {"name": nobody})
    Event.objects.filter(author=identity, author_name=username).update(author_name=nobody)
    Change.objects.filter(by=username).update(by=nobody)


def _rename(seat: Participant, name: str) -> None:
    """On the card, and in the words of its rulings."""
    old, players = seat.name, seat.match.lineup.players

    def reworded(part: dict[str, Any], *keys: str) -> dict[str, Any]:
        # The opponent's name is looked for too, since it may have this one in it.
        return part | {
            key: names.rewrite(part[key], players, lambda found: name if found == old else found)
            for key in keys
        }

    events = list(seat.match.events.only("match", "ruling", "author_name"))
    for event in events:
        notices = [reworded(notice, "text") for notice in event.ruling["notices"]]
        event.ruling = reworded(event.ruling, "happened", "do") | {"notices": notices}
        event.author_name = name if event.author_name == old else event.author_name
    Event.objects.bulk_update(events, ["ruling", "author_name"], batch_size=200)
    Participant.objects.filter(pk=seat.pk).update(name=name)
