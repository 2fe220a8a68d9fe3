"""Deleting an account. What was theirs alone goes; what others share stays, without their name."""

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.history import index
from scoring.laws import RefusedError
from scoring.laws.words import listed
from scoring.matches import log
from scoring.matches.models import DELETED_ACCOUNT, PUBLIC_KINDS, Capacity, Event, Match
from scoring.players import clubs, records
from scoring.players.accounts import personas
from scoring.players.models import Club, Identity, Membership, PrivateDetails, Role, User
from scoring.signals import account_closing
from scoring.signups import retention
from scoring.transfer.exports import signed_with
from scoring.transfer.guests import rename_on_cards
from scoring.web import languages
from scoring.web.tasks import WriteTurns


def clubs_in_the_way(user: User) -> list[Club]:
    """Those that would be left with no owner. An empty one can go with the account."""
    return [
        club
        for club in _owned_alone(user)
        if club.memberships.count() > 1 or not clubs.is_empty(club)
    ]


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
            clubs.close(club, user)
        for member in user.memberships.all():
            clubs.leave(member)
        _forget_name(identity, user.username)
        PrivateDetails.objects.filter(player__claimed_by=identity).delete()
        retention.forget(identity)
        identity.delete()
        user.delete()
    index.forget_words()


@languages.unread()
def _clear_games(identity: Identity) -> None:
    """A transaction for each, so that no umpire waits while thousands go."""
    account_closing.send(Identity, identity=identity)
    turns = WriteTurns()
    for match in identity.matches.exclude(kind__in=PUBLIC_KINDS).only("pk"):
        with turns.writing():
            match.delete()
    rename_on_cards(identity, str(DELETED_ACCOUNT), turns)


def _owned_alone(user: User) -> list[Club]:
    others = Membership.objects.filter(role=Role.OWNER).exclude(user=user)
    owned = Club.objects.filter(memberships__user=user, memberships__role=Role.OWNER)
    return list(owned.exclude(pk__in=others.values("club")))


def _require_no_club(user: User) -> None:
    if found := clubs_in_the_way(user):
        message = _("You are the only owner of {clubs}. Make somebody else an owner, or close it.")
        raise RefusedError("clubs", message.format(clubs=listed(found)))


@languages.unread()
def _forget_name(identity: Identity, username: str) -> None:
    """A club's records, and names typed on a card, are the club's or the card's, and stay."""
    nobody = str(DELETED_ACCOUNT)
    for player in personas.every(identity):
        records.amend(player, {"name": nobody})
    known_as = username, personas.as_guest(username)
    own = Event.objects.filter(author=identity)
    own.filter(author_text__in=known_as).update(author_text=nobody)
    for match in Match.umpired.filter(pk__in=own.exclude(author_number=None).values("match")):
        if username in match.author_names:
            _forget_author(log.lock(match), identity, username)
    signed_with(username).update(old_by=nobody)


def _forget_author(match: Match, identity: Identity, username: str) -> None:
    """They typed their username as their name. Somebody else may have typed it too."""
    number = match.author_number(username)
    so_named = match.events.filter(author_number=number)
    so_named.filter(author=identity).update(capacity=Capacity.MEMBER, author_number=None)
    if not so_named.exists():
        match.author_names[number] = ""
        match.save(update_fields=["author_names"])
