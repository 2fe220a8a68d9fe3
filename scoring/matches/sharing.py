"""Letting others see a match that is its owner's alone."""

from django.db import transaction
from django.utils.translation import gettext as _

from scoring.laws import RefusedError
from scoring.matches import log
from scoring.matches.models import PUBLIC_KINDS, Kind, Match
from scoring.signals import match_changed


@transaction.atomic
def share(match: Match, shared: bool) -> Match:
    """The caller has made sure that its owner is asking."""
    match = log.lock(match)
    if match.kind in PUBLIC_KINDS:
        raise RefusedError("shared", _("A match of this kind is always public."))
    if shared and (reason := objection(match)):
        raise RefusedError("shared", reason)
    match.shared = shared
    match.save(update_fields=["shared"])
    match_changed.send(Match, match=match)
    return match


def objection(match: Match) -> str:
    """Why it cannot be shared yet, if it cannot."""
    attempt = getattr(match.simulated, "attempt", None) if match.kind == Kind.DAILY else None
    if attempt and not attempt.challenge.closed:
        # It would show the way to those who have yet to make theirs.
        return _("It can be shared once this board’s day is over.")
    return ""
