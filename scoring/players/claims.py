"""A player says that a record is theirs, and an organiser of its club answers."""

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.players.merging import held
from scoring.players.models import Claim, Identity, Player, User


@transaction.atomic
def claim(player: Player, user: User) -> None:
    _unclaimed(player).claims.get_or_create(user=user)


@transaction.atomic
def approve(request: Claim) -> None:
    """Everybody else's claim to the record lapses."""
    player = _unclaimed(request.player)
    player.claimed_by = Identity.objects.get_or_create(user=request.user)[0]
    player.save(update_fields=["claimed_by"])
    player.claims.all().delete()


def release(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(claimed_by=None)


def _unclaimed(player: Player) -> Player:
    [player] = held(player)
    if player.claimed_by_id:
        raise RefusedError("player", _("This record belongs to an account already."))
    return player
