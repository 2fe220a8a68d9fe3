"""What the pages and the API both need to know of whoever is asking."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from scoring.players.accounts.identity import current_identity, ensure_identity
from scoring.players.accounts.personas import existing, persona
from scoring.players.models import Identity
from scoring.ratings.online import rating_of
from scoring.web import addresses, limits
from simulator.online import changing, invites, meeting, moves
from simulator.online.models import Duel, Invite
from simulator.online.terms import Terms, played_on

MOST_LISTED = 50


@dataclass(frozen=True, slots=True)
class Listed:
    """One of a visitor's games in play."""

    id: str
    opponent: str
    terms: str
    your_turn: bool

    @classmethod
    def of(cls, duel: Duel, viewer: Identity) -> "Listed":
        side, seat = duel.side_of(viewer) or 0, duel.to_act
        yours = seat is not None and seat.side == side and duel.seated
        return cls(duel.match.slug, duel.match.lineup.sides[1 - side], played_on(duel), yours)


@dataclass(frozen=True, slots=True)
class Invitation:
    id: str
    url: str
    code: str | None
    host: str
    host_rating: str
    terms: Terms
    #: Whoever is asking sent it.
    yours: bool
    #: The id of its game, once it has been accepted.
    game: str | None

    @classmethod
    def of(cls, request: HttpRequest, sent: Invite) -> "Invitation":
        host = existing(sent.host)
        return cls(
            sent.slug,
            addresses.public_url(request, sent.get_absolute_url()),
            sent.code,
            host.name if host else str(sent.host),
            str(rating_of(host)),
            Terms.of(sent),
            yours=sent.host == current_identity(request),
            game=sent.duel.match.slug if sent.duel else None,
        )


def games_of(identity: Identity | None) -> list[Listed]:
    if identity is None:
        return []
    duels = meeting.in_play(identity).prefetch_related("seats", "match__participants")
    return [Listed.of(duel, identity) for duel in duels[:MOST_LISTED]]


def arrive(request: HttpRequest, name: str = "") -> Identity:
    """The visitor as somebody who plays online, under that name if they are a guest."""
    if current_identity(request) is None:
        limits.per_visitor("1200/10 minutes", "online guests", request)
    identity = ensure_identity(request)
    persona(identity, name)
    return identity


def invite(request: HttpRequest, terms: Terms, name: str) -> Invite:
    limits.per_visitor("600/10 minutes", "invitations", request)
    return invites.create(arrive(request, name), terms)


def withdraw(request: HttpRequest, sent: Invite) -> None:
    if sent.host != current_identity(request):
        raise PermissionDenied(_("Only whoever sent an invitation can withdraw it."))
    invites.withdraw(sent)


def find_invite(slug: str) -> Invite:
    if found := invites.standing().select_related("duel__match").filter(slug=slug).first():
        return found
    raise Http404(_("This invitation has been withdrawn, or has run out."))


def find_duel(slug: str) -> Duel:
    if duel := changing.duels().filter(match__slug=slug).first():
        return duel
    raise Http404(_("There is no such game."))


def look_at(slug: str, viewer: Identity | None) -> Duel:
    """The game as it is now. A player who looks at it is at the board."""
    duel = changing.current(find_duel(slug))
    side = duel.side_of(viewer)
    if viewer is None or side is None:
        return duel
    if duel.sides[side].wants_rematch:
        moves.renew_offer(duel.sides[side])
    if not duel.sides[side].taken:
        moves.come_back(duel.match, viewer)
        return find_duel(slug)
    return duel
