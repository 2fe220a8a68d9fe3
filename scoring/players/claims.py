"""A player says that a record is theirs, and an organiser of its club answers."""

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.players.merging import close_claims, held
from scoring.players.models import Claim, Identity, Player, User


@transaction.atomic
def claim(player: Player, user: User) -> None:
    if player.club and player.club.closed:
        raise RefusedError("player", _("The club has closed, so nobody could answer a claim."))
    _unclaimed(player).claims.update_or_create(user=user, defaults={"declined": False})


@transaction.atomic
def approve(request: Claim) -> None:
    """Everybody else's claim to the record is declined."""
    player = _unclaimed(request.player)
    player.claimed_by = Identity.objects.get_or_create(user=request.user)[0]
    player.save(update_fields=["claimed_by"])
    close_claims(player)


def decline(request: Claim) -> None:
    Claim.objects.filter(pk=request.pk).update(declined=True)


def release(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(claimed_by=None)


def _unclaimed(player: Player) -> Player:
    [player] = held(player)
    if player.claimed_by_id:
        raise RefusedError("player", _("This record belongs to an account already."))
    return player
