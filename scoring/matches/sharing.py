"""Letting others see a match that is its owner's alone."""

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.matches import log
from scoring.matches.models import PUBLIC_KINDS, Match

#: Sent with `match`, to ask whether it may be shared. To object, raise `RefusedError`.
checking_share = Signal()
#: Sent with `match` under its lock, once it has been shared or made private.
share_changed = Signal()


@transaction.atomic
def share(match: Match, shared: bool) -> Match:
    """The caller has made sure that its owner is asking."""
    match = log.lock(match)
    if match.kind in PUBLIC_KINDS:
        raise RefusedError("shared", _("A match of this kind is always public."))
    if shared:
        checking_share.send(Match, match=match)
    match.shared = shared
    match.save(update_fields=["shared"])
    share_changed.send(Match, match=match)
    return match


def objection(match: Match) -> str:
    """Why it cannot be shared yet, if it cannot."""
    try:
        checking_share.send(Match, match=match)
    except RefusedError as refusal:
        return refusal.message
    return ""
